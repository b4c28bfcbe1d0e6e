"""Wrong labels under log loss and under exponential loss: how hard each makes them pull."""

from __future__ import annotations

import htpy as h
import numpy as np

from boosting.arrays import Floats
from boosting.datasets import Dataset

from ... import digits
from ...axis import Axis
from ...gradient_lab import Comparison, ComparisonScene, GradientSettings, GradientStudy, side, variants
from ...lesson import Progress
from ...scene import Card, per_study
from ..curves import Curve, by_round
from ..legend import legend
from .classes import area_keys, flipped_mask, pull_shares, pulled_board, pulls

_COLOURS = {"log": "class-2", "exponential": "bound"}


@per_study
def flipped_shares(study: GradientStudy) -> Floats:
    """Of Σ|r|, from round 0."""
    run, flipped = study.run, flipped_mask(study)
    return np.array([pull_shares(run, f)[flipped].sum() for f in run.staged_scores(run.X)])


def under_both_losses(settings: GradientSettings, data: Dataset, progress: Progress) -> Comparison:
    study = variants(settings, data, None, progress, {loss: {"loss": loss} for loss in _COLOURS})
    for it in study.sides.values():
        flipped_shares(it)
    return study


def loss_picture(scene: ComparisonScene, loss: str, tap: str = "") -> Card:
    t, mine = scene.t, side(scene, loss)
    board, sizes = pulled_board(mine, tap=tap)
    largest = digits.apart(pulls(mine.study, mine.reached(4)).max(), 1)
    ceiling = t("gradient.flipped.ceiling" if loss == "log" else "gradient.flipped.no_ceiling")
    return Card(
        t(f"gradient.flipped.{loss}"),
        legend(t("gradient.flipped.largest", value=largest), ceiling),
        charts=(board.chart,),
        foot=legend(*area_keys(mine, sizes)),
    )


def shares_by_round(scene: ComparisonScene, how: h.Node = None) -> Card:
    study, t = scene.study, scene.t
    curves = [
        Curve(t(f"gradient.loss.{loss}"), flipped_shares(study.sides[loss]), colour, places=2)
        for loss, colour in _COLOURS.items()
    ]
    fair = np.full(study.rounds + 1, flipped_mask(study).mean())
    curves.append(Curve(t("gradient.flipped.points"), fair, "muted", dashed=True, places=2))
    up = Axis.from_zero(max(it.values.max() for it in curves))
    chart, keys = by_round(scene, curves, up, t.plain("gradient.flipped.title"), scene.reached(4))
    if not study.data.flipped:
        chart.hint(t.plain("gradient.flipped.none"))
    elif not scene.reached(4):
        chart.hint(t.plain("bounds.empty"))
    return Card(t("gradient.flipped.title"), legend(*keys), charts=(chart,), foot=how, grow=0.6)
