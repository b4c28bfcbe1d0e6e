"""Any algorithm and setting, on built-in, drawn or uploaded data."""

from __future__ import annotations

import htpy as h

from boosting.algorithms import adaboost, bagging, gradient

from .. import url
from ..lesson import Lesson, Screen
from ..playground import panels
from ..playground.canvas import canvas, draw, missing_file, tools
from ..playground.drawing import BLANKS
from ..playground.fields import PlayPlace, PlaySettings
from ..playground.picture import picture
from ..playground.study import PlayScene, fit
from ..questions import any_run as ask
from ..views.follow import follow
from ..widgets import button, pressed

_UNFITTED = Screen(((canvas,), (tools,)), widths=(60, 40))
_NO_FILE = Screen(((missing_file,),), widths=(1,))


def _nothing_to_learn(scene: PlayScene) -> Screen | None:
    if not scene.study.blank:
        return None
    return _NO_FILE if scene.study.settings.data == "file" else _UNFITTED


def _upload_button(scene: PlayScene) -> h.Node:
    is_open = scene.place.drawer == "upload"
    sets = url.query(drawer="none" if is_open else "upload")
    return not scene.t.offline and button(scene.t("drawer.upload"), sets, aria_expanded=pressed(is_open))


LESSON = Lesson(
    name="playground",
    number=8,
    settings=PlaySettings,
    place=PlayPlace,
    fit=fit,
    screens={
        "model": Screen(
            ((picture,), (panels.steps, panels.errors_or_point)), (52, 48), strip=panels.model_sum
        ),
        "draw": Screen(((canvas,), (tools, panels.errors)), widths=(60, 40), live=True),
        "features": Screen(((picture,), (panels.importances, panels.errors)), strip=panels.model_sum),
        "table": Screen(((picture,), (panels.table,)), widths=(48, 52), strip=panels.model_sum),
    },
    presets={
        "penguins": "algorithm=gradient&depth=2&rate=0.3&round=20&view=features",
        "xor": "data=xor&size=200&rounds=100&round=100",
        "blank": url.query(data="drawn", points=BLANKS["plane"].text(), view="draw"),
    },
    sources=(adaboost.boost, gradient.boost, bagging.bag),
    questions={
        "first_split": ask.first_split,
        "error_moves": ask.error_moves,
        "top_feature": ask.top_feature,
    },
    gestures={"follow": follow, "draw": draw},
    buttons=(_upload_button,),
    detour=_nothing_to_learn,
)
