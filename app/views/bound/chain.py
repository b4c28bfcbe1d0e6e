"""The whole chain of bounds by round."""

from __future__ import annotations

import htpy as h
import numpy as np

from boosting import theory

from ...axis import Axis, LogScale
from ...chart import Chart
from ...maths import tex
from ...scene import Card
from ...widgets import control
from ..adaboost.error_bound import chain
from ..curves import Curve, by_round, reading
from ..legend import marker, readings
from .study import BoundScene

_MOST_RINGS = 40


def one_point_line(chart: Chart, level: float, size: int) -> None:
    """The error of one wrong point: a bound under this line leaves no room for any."""
    chart.rule("good", y=level)
    chart.labels(chart.x.end, level, f"1/N = 1/{size}", "good", align="right", dx=-6, dy=-16, backed=True)


def whole_chain(scene: BoundScene) -> Card:
    study, t, until = scene.study, scene.t, scene.reached(4)
    run, one_point = study.run, 1 / len(study.data.y)
    curves, missing = chain(scene)
    if theory.bounds_apply(run):
        name = tex(r"\exp(-2 m \gamma_{\min}^2)")
        curves.append(Curve(name, theory.least_edge_bounds(run), "class-5", dashed=True, positive=True))

    log = LogScale.down_to(min(run.bounds.min(), one_point)) if scene.place.scale == "log" else None
    height = log.height if log else np.asarray
    up = log.axis() if log else Axis.from_zero(1)
    chart, keys = by_round(scene, curves, up, t.plain("bound.chain.title"), until, height)
    if log:
        chart.bars(chart.x.start, chart.x.end, up.start, log.edge, "faint", 0.7)
        chart.labels(
            chart.x.end, log.zero, t.plain("bound.chain.zero"), "muted", align="right", dx=-6, dy=-15
        )

    rounds = np.arange(0, until + 1, -(-max(run.rounds, 1) // _MOST_RINGS))
    chart.ring(rounds, height(study.mean_losses[rounds]), 20, "bound", width=2)
    mean_loss = Curve(t("bound.chain.mean_loss"), study.mean_losses, "bound", positive=True)
    keys.insert(1, reading(mean_loss, until, marker("card", ring="bound")))

    level = float(height(np.array(one_point)))
    one_point_line(chart, level, len(study.data.y))
    under = np.flatnonzero(run.bounds[: until + 1] < one_point)
    if len(under):
        chart.sticks(under[0], up.start, under[0], level, "good", dash=6)
        chart.points(under[0], height(run.bounds[under[0]]), "good", size=18)
    promise = t("bound.chain.sure", m=under[0]) if len(under) else t("bound.chain.unsure")
    foot = [h.p[promise], h.p(".muted")[missing or t("bound.chain.loosened")]]
    scale = control(t, scene.place, "scale", words="bound.scale")
    return Card(t("bound.chain.title"), [scale, readings(*keys)], charts=(chart,), foot=foot)
