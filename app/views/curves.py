"""Curves by round, drawn as far as the round on screen, with their values in the legend."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import htpy as h
import numpy as np

from boosting.arrays import Floats

from .. import digits
from ..axis import Axis
from ..chart import Chart
from ..scene import AnyScene
from .legend import stroke

_MOST_DOTS = 30


@dataclass(frozen=True)
class Curve:
    name: h.Node
    values: Floats  # one a round, from round 0
    colour: str
    dashed: bool = False
    first: int = 0  # the first round that means anything
    places: int = 3
    positive: bool = False  # never truly zero, though it may underflow


def by_round(
    scene: AnyScene,
    curves: Sequence[Curve],
    up: Axis,
    summary: str,
    until: int,
    height: Callable[[Floats], Floats] = np.asarray,
) -> tuple[Chart, list[h.Node]]:
    """The chart and its legend's entries. The first curve is on top; `height` maps values to the axis."""
    chart = Chart(Axis.rounds(scene.study.rounds, scene.t.plain("round")), up, summary)
    for curve in reversed(curves):
        rounds = np.arange(curve.first, min(until + 1, len(curve.values)))
        heights = height(np.maximum(curve.values[rounds], digits.TINIEST if curve.positive else -np.inf))
        chart.line(rounds, heights, curve.colour, dash=8 if curve.dashed else 0, width=3.5)
        dots = slice(None) if scene.study.rounds <= _MOST_DOTS and not curve.dashed else slice(-1, None)
        chart.points(rounds[dots], heights[dots], curve.colour, size=11)

    return chart, [reading(curve, until) for curve in curves]


def reading(curve: Curve, m: int, mark: h.Node = None) -> h.Node:
    """A legend's entry, with the curve's value at round m."""
    value = curve.values[min(m, len(curve.values) - 1)]
    shown: h.Node = [" = ", h.b[digits.fixed(value, curve.places)]]
    if curve.positive and value < digits.TINIEST:
        shown = [" < ", h.b[digits.power_of_ten(-300)]]
    return [mark or stroke(curve.colour, dashed=curve.dashed), curve.name, m >= curve.first and shown]
