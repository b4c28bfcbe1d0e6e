"""Add Stump: AdaBoost, one round at a time."""

from __future__ import annotations

import param

from boosting.algorithms.adaboost import boost

from ..adaboost_lab import AdaBoostSettings, fit
from ..lesson import Lesson, Screen
from ..scene import Card
from ..settings import Place, choice
from ..views.adaboost_steps import adaboost_steps
from ..views.decision import decision
from ..views.ensemble import ensemble
from ..views.error_bound import error_bound
from ..views.follow import follow, followed
from ..views.vote import AdaBoostScene
from ..views.weight_table import weight_table


class LessonSettings(AdaBoostSettings):
    # On these points both axes get cut, and the error reaches 0 late in the eight rounds.
    seed = param.Integer(279)


class LessonPlace(Place):
    view = choice("picture", "table")


def _error_or_point(scene: AdaBoostScene) -> Card:
    return error_bound(scene) if scene.point is None else followed(scene, scene.point)


LESSON = Lesson(
    name="adaboost",
    number=1,
    settings=LessonSettings,
    place=LessonPlace,
    fit=fit,
    screens={
        "picture": Screen(((decision,), (adaboost_steps, _error_or_point)), strip=ensemble),
        "table": Screen(((decision,), (weight_table,)), widths=(45, 55), strip=ensemble),
    },
    presets={
        "textbook": "data=lihang&rounds=3",
        "diagonal": "data=diagonal&size=200&noise=0&rounds=100&round=100",
        "resample": "sampling=resample&round=2",
        "xor": "data=corners",
    },
    sources=(boost,),
    gestures={"follow": follow},
)
