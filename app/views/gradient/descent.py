"""Gradient descent in function space, seen along two of its N axes. For squared loss."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

import htpy as h
import numpy as np
import param

from boosting.arrays import Floats

from ... import digits
from ...axis import Axis
from ...chart import Chart
from ...gradient_lab import GradientPlace, GradientStudy
from ...lesson import Pointer
from ...scene import Card, Scene
from ...settings import STEPS
from ..legend import legend, marker, stroke
from ..steps import said
from .fitted import FIT
from .regression import regression_picture
from .worked import figure

_CONTOURS = 7
_MOST_DOTS = 40


class DescentPlace(GradientPlace):
    of_data: ClassVar[tuple[str, ...]] = (*GradientPlace.of_data, "other")

    other = param.Integer(0, bounds=(0, 100_000))  # the second point, counted as `point` is


DescentScene = Scene[GradientStudy, DescentPlace]


def pair(scene: DescentScene) -> list[int]:
    """Rows A and B. Until they are picked, a high point and a low one."""
    order = np.argsort(scene.study.data.y, kind="stable").tolist()
    a = order[-1] if scene.point is None else scene.point
    wishes = (scene.place.other - 1, order[len(order) // 5], order[-1])
    return [a, next(row for row in wishes if 0 <= row < len(order) and row != a)]


def pick(scene: DescentScene, pointer: Pointer) -> Mapping[str, object]:
    """The point clicked becomes A, and the old A becomes B."""
    a = pair(scene)[0]
    return {} if pointer.point in (None, a) else {"point": (pointer.point or 0) + 1, "other": a + 1}


def pair_picture(scene: DescentScene) -> Card:
    a, b = pair(scene)
    picks = [(a, "A", "yours"), (b, "B", "good")]
    return regression_picture(scene, picks, legend(scene.t("gradient.descent.how")), "pick")


def _arrow(chart: Chart, start: Floats, move: Floats, colour: str, width: float) -> None:
    length = float(np.hypot(*move))
    head = move * min(0.035 * (chart.x.end - chart.x.start) / (length or 1), 0.6)
    neck, across = start + move - head, 0.45 * head[::-1] * [1, -1]
    chart.sticks(start[0], start[1], neck[0], neck[1], colour, width=width)
    corners = np.array([start + move, neck + across, neck - across])
    chart.area(corners[:, 0], corners[:, 1], colour, 1)


def _landscape(scene: DescentScene, path: Floats, target: Floats) -> Chart:
    """Square, and large enough for the whole path and the first tree's arrow."""
    t, first_tree = scene.t, path[0] + (path[1] - path[0]) / scene.study.run.learning_rate
    seen = np.vstack([path, target, first_tree])
    middle, half = (seen.min(axis=0) + seen.max(axis=0)) / 2, 0.68 * np.ptp(seen, axis=0).max() or 1
    x, y = (
        Axis(centre - half, centre + half, t.plain("gradient.descent.axis", name=name))
        for centre, name in zip(middle, "AB", strict=True)
    )
    chart = Chart(x, y, t.plain("gradient.descent.summary"), grid=False)
    turn = np.linspace(0, 2 * np.pi, 73)
    for radius in 2.1 * half * np.arange(1, _CONTOURS + 1) / _CONTOURS:
        ring = target[0] + radius * np.cos(turn), target[1] + radius * np.sin(turn)
        chart.area(*ring, "class-1", 0.035)
        chart.line(*ring, "rule", width=1.2)
    chart.points(target[0], target[1], "ink", size=17, shape="diamond")
    return chart


def _sentence(scene: DescentScene, path: Floats, target: Floats) -> h.Node:
    t, m = scene.t, scene.round
    if not m or scene.step < STEPS:
        return t(f"gradient.descent.{'start' if not m else 'gradient' if scene.step < 3 else 'tree'}", m=m)
    before, after = ((path[m - 1 : m + 1] - target) ** 2).sum(axis=1) / 2
    old, new = (digits.fixed(it, 4 if before < 100 else 0) for it in (before, after))
    change = "stays" if old == new else "falls" if after < before else "climbs"
    return t(f"gradient.descent.{change}", m=m, old=old, new=new, count=len(scene.study.data.y))


def descent(scene: DescentScene) -> Card:
    study, t, m, rows = scene.study, scene.t, scene.round, pair(scene)
    run, until = study.run, scene.reached(4)
    path, target = np.array(list(run.staged_scores(run.X[rows]))), run.y[rows]
    chart, state = _landscape(scene, path, target), run.at(m)

    def vector(values: Floats) -> h.Node:
        return [" ", h.b[f"({figure(study, values[0])}, {figure(study, values[1])})"]]

    start, gradient = path[max(m - 1, 0)], state.residuals_before[rows]
    _arrow(chart, start, gradient, "ink", 3.5)
    step = state.tree.predict(run.X[rows]) if state.tree and scene.step >= 3 else None
    if step is not None:
        _arrow(chart, start, step, "stump", 9)
    chart.line(path[: until + 1, 0], path[: until + 1, 1], FIT, width=3.5)
    dots = path[: until + 1 if until <= _MOST_DOTS else 1]
    chart.points(dots[:, 0], dots[:, 1], FIT, size=9)
    chart.points(path[until, 0], path[until, 1], FIT, size=19, id="here")

    keys = [
        legend(
            [stroke("ink"), t("gradient.descent.true"), vector(gradient)],
            [marker("ink", "diamond"), t("gradient.descent.target")],
        ),
        legend(
            [stroke("stump"), t("gradient.descent.copy"), step is not None and vector(step)],
            [stroke(FIT), t("gradient.descent.path")],
        ),
    ]
    return Card(body=said(_sentence(scene, path, target)), charts=(chart,), foot=keys, style="working square")
