"""Overfitting: one tree, bagging and boosting, and the brakes on boosting."""

from __future__ import annotations

from functools import partial

from boosting.algorithms.bagging import bag
from boosting.algorithms.gradient import boost

from ..gradient_lab import ComparisonScene
from ..lesson import Lesson, Screen
from ..questions import overfitting as ask
from ..questions.gradient import new_score
from ..scene import Card
from ..views.gradient.flipped import loss_picture, shares_by_round
from ..views.overfitting import studies
from ..views.overfitting.bias import bias_and_variance, many_fits
from ..views.overfitting.models import errors_by_round, model_card
from ..views.overfitting.rates import held_out_curves, own_rate_picture, stopping_table
from ..widgets import control


def _shares(scene: ComparisonScene) -> Card:
    return shares_by_round(scene, control(scene.t, scene.study.settings, "flips"))


LESSON = Lesson(
    name="overfitting",
    number=7,
    settings=studies.OverfittingSettings,
    place=studies.OverfittingPlace,
    fit=studies.three_models,
    screens={
        "compare": Screen(
            tuple((partial(model_card, name=it),) for it in studies.COLOURS),
            widths=(1, 1, 1),
            strip=errors_by_round,
        ),
        "bias": Screen(
            tuple(
                (partial(many_fits, name=it), partial(bias_and_variance, name=it))
                for it in ("bagging", "boosting")
            ),
            widths=(50, 50),
            fit=studies.on_fresh_samples,
            unused=("task", "classes", "flips"),
        ),
        "rates": Screen(
            ((held_out_curves,), (stopping_table, own_rate_picture)), fit=studies.at_several_rates
        ),
        "noise": Screen(
            tuple((partial(loss_picture, loss=it),) for it in ("log", "exponential")),
            widths=(50, 50),
            strip=_shares,
            fit=studies.with_flipped_labels,
            unused=("task", "data"),
        ),
    },
    presets={
        "tree": "test=1&round=40",
        "shrinkage": "view=rates&rounds=150&round=150",
        "subsample": "view=rates&depth=4&subsample=0.5&rounds=100&round=100",
        "flips": "view=noise&classes=blobs&size=100&noise=0&depth=1&rate=0.3&round=40",
    },
    sources=(bag, boost),
    questions={
        "new_average": ask.new_average,
        "new_score": new_score,
        "lowest_test_error": ask.lowest_test_error,
    },
)
