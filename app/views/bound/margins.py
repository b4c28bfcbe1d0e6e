"""The distribution of margins under its bound, and what happens on fresh points meanwhile."""

from __future__ import annotations

import htpy as h
import numpy as np

from boosting import TOLERANCE, theory

from ...axis import Axis
from ...chart import Chart
from ...scene import Card
from ..curves import Curve, by_round
from ..legend import legend, readings, stroke
from ..regions import staircase
from .study import TEST_SIZE, BoundScene


def _draw_distribution(scene: BoundScene, chart: Chart, m: int, colour: str, id: str) -> None:
    margins = np.sort(theory.margins(scene.study.run, m))
    edges = np.concatenate([[-1], margins, [1]])
    chart.line(*staircase(edges, np.linspace(0, 1, len(margins) + 1)), colour, id=id)


def margin_distribution(scene: BoundScene) -> Card:
    run, t, m = scene.study.run, scene.t, scene.reached(4)
    across, up = (
        Axis(-1.02, 1.02, t.plain("bound.margins.theta")),
        Axis.from_zero(1, t.plain("bound.margins.share")),
    )
    chart = Chart(across, up, t.plain("bound.margins.title"))
    chart.bars(across.start, 0, up.start, up.end, "bad", 0.05)
    chart.labels(
        [-0.5, 0.5], 1.02, [t.plain("bound.margins.wrong"), t.plain("bound.margins.right")], "muted", dy=30
    )

    keys: list[h.Node] = [
        [stroke("ink"), t("bound.margins.now", m=m)],
        [stroke("bound", dashed=True), t("bound.margins.bound")],
    ]
    faultless = np.flatnonzero(run.training_errors[:m] == 0)
    if len(faultless):
        _draw_distribution(scene, chart, int(faultless[0]), "rule", "first")
        keys.append([stroke("rule"), t("bound.margins.first", m=faultless[0])])
    thetas = np.linspace(-1, 1, 801)
    chart.line(
        thetas, np.minimum(theory.margin_bound(run, m, thetas), 1), "bound", dash=8, width=3, id="bound"
    )
    _draw_distribution(scene, chart, m, "ink", "now")
    return Card(
        t("bound.margins.title"), readings(*keys), charts=(chart,), foot=h.p[t("bound.margins.meaning")]
    )


def errors_by_round(scene: BoundScene) -> Card:
    study, t = scene.study, scene.t
    curves = [Curve(t("training_error"), study.run.training_errors, "ink", first=1)]
    if study.test_errors is not None:
        curves.append(Curve(t("bound.margins.test_error"), study.test_errors, "class-0", first=1))
    top = max(curve.values[1:].max(initial=0.1) for curve in curves)
    title = "bound.margins.errors" if study.test_errors is not None else "bound.margins.no_test"
    chart, keys = by_round(
        scene, curves, Axis.from_zero(top), t.plain(title, count=TEST_SIZE), scene.reached(4)
    )
    if scene.round == 0 < study.rounds:
        chart.hint(t.plain("bounds.empty"))
    return Card(t(title, count=TEST_SIZE), readings(*keys), charts=(chart,))


def least_margin(scene: BoundScene) -> Card:
    t, least = scene.t, scene.study.least_margins
    curve = Curve(t("bound.margins.least"), np.where(abs(least) < TOLERANCE, 0, least), "good", first=1)
    up = Axis(-1.05, max(0.3, 1.1 * least.max()))
    chart, keys = by_round(scene, [curve], up, t.plain("bound.margins.least_title"), scene.reached(4))
    chart.rule("muted", y=0, width=1.5)
    return Card(t("bound.margins.least_title"), legend(*keys), charts=(chart,))
