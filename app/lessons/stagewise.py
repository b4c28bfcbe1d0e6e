"""AdaBoost as forward stagewise fitting of the exponential loss."""

from __future__ import annotations

from functools import partial

import param

from boosting.algorithms.adaboost import boost

from ..adaboost_lab import TWO_CLASS_DATA, AdaBoostSettings, fit
from ..lesson import Lesson, Screen
from ..questions import adaboost as ask
from ..scene import Card
from ..settings import choice
from ..trial import place_cut
from ..views.adaboost.decision import decision
from ..views.adaboost.ensemble import ensemble
from ..views.adaboost.line_search import (
    LineSearchPlace,
    SearchScene,
    drag_alpha,
    dragged_alpha,
    loss_along_alpha,
    search_steps,
)
from ..views.adaboost.loss_by_round import loss_by_round
from ..views.adaboost.threshold_errors import threshold_errors, trial_on_profiles
from ..views.adaboost.you_try import try_button, you_try
from ..views.follow import follow


class StagewiseSettings(AdaBoostSettings):
    data = choice(*TWO_CLASS_DATA)
    # Only a full search among stumps is an exact minimum.
    depth = param.Integer(1, bounds=(1, 1), precedence=-1)
    sampling = choice("reweight", precedence=-1)


class StagewisePlace(LineSearchPlace):
    view = choice("alpha", "stumps")


def _picture(scene: SearchScene) -> Card:
    return decision(scene, dragged_alpha(scene))


def _sum(scene: SearchScene) -> Card:
    return ensemble(scene, dragged_alpha(scene))


LESSON = Lesson(
    name="stagewise",
    number=3,
    settings=StagewiseSettings,
    place=StagewisePlace,
    fit=fit,
    screens={
        "alpha": Screen(((_picture,), (search_steps, loss_along_alpha)), widths=(52, 48), strip=_sum),
        "stumps": Screen(
            ((threshold_errors,), (partial(search_steps, of_stump=True), loss_by_round)), strip=ensemble
        ),
    },
    presets={
        "textbook": "data=lihang&rounds=3&round=1",
        "timid": "round=2&alpha=0.49",
        "bold": "round=2&alpha=2.2",
        "tie": "data=lihang&rounds=3&round=1&view=stumps",
    },
    sources=(boost,),
    questions={"loss_at": ask.loss_at, "alpha": ask.alpha, "new_weight": ask.new_weight},
    gestures={"alpha": drag_alpha, "follow": follow, "cut": place_cut},
    buttons=(try_button,),
    detour=you_try(trial_on_profiles),
)
