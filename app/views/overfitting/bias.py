"""One method's fits to many fresh samples, and the bias and variance measured from them."""

from __future__ import annotations

import numpy as np

from ...axis import Axis
from ...chart import Chart
from ...scene import Card
from ..curves import Curve, by_round
from ..legend import legend, readings, stroke
from .studies import COLOURS, SAMPLES, ResampledScene


def many_fits(scene: ResampledScene, name: str) -> Card:
    study, t, colour = scene.study, scene.t, COLOURS[name]
    x, fits = study.probes.round(3), study.spreads[name].fits[scene.round].astype(float)
    up = Axis.around(np.append(study.truth, study.data.y), "y", pad=0.15)
    chart = Chart(Axis.around(x, "x", pad=0.01), up, t.plain("overfitting.bias.summary"), grid=False)
    for sample, fit in enumerate(fits):
        chart.line(x, fit.round(3), colour, width=1.5, alpha=0.35, id=f"fit {sample}")
    chart.line(x, fits.mean(axis=0), colour, width=6, id="mean")
    chart.line(x, study.truth, "ink", width=3, dash=8)
    keys = legend(
        [stroke(colour), t("overfitting.bias.mean")], [stroke("ink", dashed=True), t("overfitting.truth")]
    )
    title = t("overfitting.bias.title", name=t(f"overfitting.models.{name}.name"), count=SAMPLES)
    return Card(title, charts=(chart,), foot=keys, grow=1.35)


def bias_and_variance(scene: ResampledScene, name: str) -> Card:
    t, spreads = scene.t, scene.study.spreads
    first = int(name == "bagging")  # Its round 0 is only a stand-in for an average of no trees.
    curves = [
        Curve(t("overfitting.bias.bias"), spreads[name].bias, "class-0", first=first),
        Curve(t("overfitting.bias.variance"), spreads[name].variance, "class-1", first=first),
    ]
    top = max(spreads[name].bias[first:].max(), spreads[name].variance[first:].max())
    chart, keys = by_round(
        scene, curves, Axis.from_zero(top), t.plain("overfitting.bias.curves"), scene.round
    )
    if not scene.round:
        chart.hint(t.plain("bounds.empty"))
    return Card(
        t("overfitting.bias.curves"),
        readings(*keys),
        charts=(chart,),
        foot=legend(t(f"overfitting.bias.{name}")),
    )
