"""A band between two quantiles' fits, their tilted losses, and how many points the band holds."""

from __future__ import annotations

import htpy as h
import numpy as np

from ... import digits
from ...axis import Axis
from ...chart import Chart
from ...gradient_lab import ComparisonScene
from ...scene import Card
from ...widgets import control
from ..curves import Curve, by_round
from ..gradient.fitted import dot_size, feature_axis, fit_line, tips
from ..gradient.loss_curves import TEST
from ..gradient.steps import under_way
from ..legend import legend, marker, readings, stroke
from ..names import data_title
from ..steps import said
from .studies import coverage, settings_of

_EDGES = {"high": "class-1", "low": "class-0"}


def _level(scene: ComparisonScene, edge: str) -> str:
    return f"q = {digits.short(scene.study.sides[edge].run.loss.q)}"


def band(scene: ComparisonScene) -> Card:
    study, t, m = scene.study, scene.t, scene.reached(4)
    x, y = study.data.X[:, 0], study.data.y
    chart = Chart(feature_axis(scene), Axis.around(y, "y"), t.plain("losses.band.summary"), grid=False)
    high, low = (fit_line(study.sides[edge], m) for edge in _EDGES)
    chart.area(np.append(high[0], low[0][::-1]), np.append(high[1], low[1][::-1]), "stump", 0.25, id="band")
    for (edge, colour), (xs, ys) in zip(_EDGES.items(), (high, low), strict=True):
        chart.line(xs, ys, colour, id=edge)
    top, bottom = (study.sides[edge].run.at(m).scores for edge in _EDGES)
    colours = np.where((bottom <= y) & (y <= top), "ink", "card")
    chart.points(x, y, colours, size=0.9 * dot_size(len(y)), ring="ink", tip=tips(scene))
    keys: list[h.Node] = [[stroke(colour), _level(scene, edge)] for edge, colour in _EDGES.items()]
    outside: h.Node = [marker("card", ring="ink"), t("losses.band.outside")]
    return Card(data_title(scene), legend(*keys, outside), charts=(chart,))


def tilted_losses(scene: ComparisonScene) -> Card:
    study, t, settings = scene.study, scene.t, settings_of(scene.study)
    chart = Chart(
        Axis(-1, 1, "y − f"), Axis.from_zero(1, t.plain("losses.shape.loss")), t.plain("losses.band.losses")
    )
    corners = np.array([-1.0, 0, 1])
    for edge, colour in _EDGES.items():
        chart.line(corners, study.sides[edge].run.loss.value(corners, np.zeros(3)), colour)
        chart.labels(0.55 if edge == "high" else -0.55, 0.85, _level(scene, edge), colour)
    ratio = digits.short(settings.quantile / (1 - settings.quantile), 3)
    sentence = under_way(scene) or t("losses.band.tilt", m=scene.round, ratio=ratio)
    return Card(
        body=[said(sentence), control(t, settings, "quantile")], charts=(chart,), grow=1.1, style="working"
    )


def band_coverage(scene: ComparisonScene) -> Card:
    study, t = scene.study, scene.t
    aim = np.full(study.rounds + 1, 2 * settings_of(study).quantile - 1)
    curves = [
        Curve(t("gradient.training"), coverage(study, False), "ink", places=2),
        Curve(t("gradient.test"), coverage(study, True), TEST, places=2),
        Curve(t("losses.band.aim"), aim, "muted", dashed=True, places=2),
    ]
    chart, keys = by_round(scene, curves, Axis.from_zero(1), t.plain("losses.band.inside"), scene.reached(4))
    return Card(t("losses.band.inside"), readings(*keys), charts=(chart,))
