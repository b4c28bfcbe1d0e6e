"""The mean training and test loss by round."""

from __future__ import annotations

import htpy as h

from ...axis import Axis
from ...gradient_lab import GradientScene
from ...scene import Card
from ..curves import Curve, by_round
from ..legend import readings
from .worked import loss_name

TEST = "class-2"


def loss_curves(scene: GradientScene) -> Card:
    study, t, until = scene.study, scene.t, scene.reached(4)
    places = 4 if study.run.losses[-1] < 100 else 0
    curves = [Curve(t("gradient.training"), study.run.losses, "ink", places=places)]
    if study.test_losses is not None:
        curves.append(Curve(t("gradient.test"), study.test_losses, TEST, places=places))
    # A start far from the data must not flatten all that follows.
    top = max(min(it.values.max(), 3 * it.values[1:].max(initial=0)) for it in curves)
    up = Axis.from_zero(top if top > 1e-9 * study.run.losses[0] else study.run.losses[0])
    chart, keys = by_round(scene, curves, up, t.plain("gradient.curves.summary"), until)
    if until == 0:
        chart.hint(t.plain("bounds.empty"))
    name = loss_name(study.run)
    title = t("gradient.curves.title", formula=t(f"gradient.formula.{name}"))
    foot = h.span(".muted")[t("gradient.curves.no_test")] if study.test is None else None
    return Card(title, readings(*keys), charts=(chart,), foot=foot)
