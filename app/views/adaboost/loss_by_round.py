"""The exponential loss that each stage lowers, above the training error."""

from __future__ import annotations

from ...axis import Axis
from ...scene import Card
from ..curves import Curve, by_round
from ..legend import readings
from .vote import AdaBoostScene


def loss_by_round(scene: AdaBoostScene) -> Card:
    run, t = scene.study.run, scene.t
    curves = [
        Curve(t("search.mean_loss"), run.bounds, "bound", positive=True),
        Curve(t("training_error"), run.training_errors, "ink", first=1),
    ]
    chart, keys = by_round(scene, curves, Axis.from_zero(1), t.plain("search.losses"), scene.reached(4))
    if scene.round == 0 < run.rounds:
        chart.hint(t.plain("bounds.empty"))
    return Card(t("search.losses"), readings(*keys), charts=(chart,))
