"""Weak to strong: what one fixed edge, met in every round, would guarantee."""

from __future__ import annotations

import htpy as h
import numpy as np

from boosting import theory

from ... import digits
from ...axis import Axis, LogScale
from ...chart import Chart
from ...maths import tex
from ...scene import Card
from ...widgets import control
from ..legend import readings, stroke
from ..steps import line
from .chain import one_point_line
from .edges import edge_bars
from .study import BoundScene


def _needed(scene: BoundScene, gamma: float) -> int:
    return theory.rounds_to_zero(gamma, len(scene.study.data.y))


def guarantee(scene: BoundScene) -> Card:
    t, gamma, size = scene.t, scene.place.gamma, len(scene.study.data.y)
    needed, log = _needed(scene, gamma), LogScale.down_to(0.3 / size, with_zero=False)
    # The axis grows in jumps, so that moving γ is seen to move the line.
    last = next(it for it in (10, 50, 250, 1000, 5000, 25_000, 100_000) if it > 1.1 * needed)
    chart = Chart(Axis.rounds(last, t.plain("bound.weak.rounds")), log.axis(), t.plain("bound.weak.title"))
    slope, level = np.log10(1 - 4 * gamma**2) / 2, -np.log10(size)
    chart.line([0, last], [0, slope * last], "bound", width=5, id="guarantee")
    one_point_line(chart, level, size)
    chart.sticks(needed, chart.y.start, needed, level, "good", dash=6, id="needed")
    chart.points(needed, level, "good", size=20, id="needed")
    chart.labels(needed, level, f"M = {needed}", "good", font=24, align="left", dx=12, dy=-22)
    keys = readings([stroke("bound"), t("bound.weak.legend")])
    slider = control(t, scene.place, "gamma", words="bound.gamma")
    return Card(t("bound.weak.title"), keys, charts=(chart,), foot=slider)


def guarantee_working(scene: BoundScene) -> Card:
    t, gamma, size = scene.t, scene.place.gamma, len(scene.study.data.y)
    values = {"gamma": digits.short(gamma), "size": size, "count": _needed(scene, gamma)}
    body = [
        h.p(".sentence")[
            h.span[t("bound.weak.say", accuracy=digits.short(100 * (0.5 + gamma)) + "%", **values)]
        ],
        line(
            tex(
                r"Z \le \sqrt{1 - 4 \times @gamma^2} = @z",
                z=digits.apart(np.sqrt(1 - 4 * gamma**2), 1, 4),
                **values,
            )
        ),
        line(
            tex(
                r"(1 - 4\gamma^2)^{M/2} < \dfrac{1}{@size} \quad \Leftrightarrow \quad M \ge @count", **values
            )
        ),
    ]
    return Card(body=body, grow=0, style="working")


def edges_against_gamma(scene: BoundScene) -> Card:
    run, t, gamma = scene.study.run, scene.t, scene.place.gamma
    chart = edge_bars(scene, t.plain("bound.weak.edges"))
    chart.rule("bound", y=gamma, width=3, dash=8, id="gamma")
    edges = theory.edges(run)[: scene.reached(2)]
    short = int((edges < gamma - 1e-12).sum())
    if not theory.bounds_apply(run):
        verdict = "shrunk"
    elif not len(edges):
        verdict = "none"
    else:
        verdict = "short" if short else "kept"
    return Card(t("bound.weak.edges"), charts=(chart,), foot=h.p[t(f"bound.weak.{verdict}", count=short)])
