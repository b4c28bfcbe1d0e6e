"""Add Stump: AdaBoost, one round at a time."""

from __future__ import annotations

from boosting.algorithms.adaboost import boost

from ..adaboost_lab import AdaBoostPlace, AdaBoostSettings, fit
from ..lesson import Lesson, Screen
from ..questions import adaboost as ask
from ..scene import Card
from ..settings import choice
from ..trial import place_cut
from ..views.adaboost.decision import decision
from ..views.adaboost.ensemble import ensemble
from ..views.adaboost.error_bound import error_bound
from ..views.adaboost.followed import followed
from ..views.adaboost.steps import adaboost_steps
from ..views.adaboost.vote import AdaBoostScene
from ..views.adaboost.weight_table import weight_table
from ..views.adaboost.you_try import try_button, you_try
from ..views.follow import follow


class LessonPlace(AdaBoostPlace):
    view = choice("picture", "table")


def _error_or_point(scene: AdaBoostScene) -> Card:
    return error_bound(scene) if scene.point is None else followed(scene, scene.point)


LESSON = Lesson(
    name="adaboost",
    number=1,
    settings=AdaBoostSettings,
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
    questions={"heaviest": ask.heaviest, "alpha": ask.alpha, "next_cut": ask.next_cut},
    gestures={"follow": follow, "cut": place_cut},
    buttons=(try_button,),
    detour=you_try(),
)
