"""A chart as plain data: two axes and marks for the layers of `plot.py`.

Colours are the names of the stylesheet's variables. Lengths are pixels on a 1920 x 1080 screen.
Any argument of a mark is one value or one for each mark. Marks with an `id` glide from frame to
frame; a point's integer `id` is also what a pointer reports.
"""

from __future__ import annotations

import base64
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .axis import Axis

LAYERS = ("heat", "areas", "sticks", "lines", "points", "labels")
_GUTTER, _DIGIT = 84, 12

# Bokeh's marker, its angle, and the size at which its area is that of a circle of diameter 1.
_SQUARE, _TRIANGLE = math.sqrt(math.pi / 4), math.sqrt(math.pi / math.sqrt(3))
SHAPES = {
    "circle": ("circle", 0.0, 1.0),
    "diamond": ("square", math.pi / 4, _SQUARE),
    "triangle": ("triangle", 0.0, _TRIANGLE),
    "square": ("square", 0.0, _SQUARE),
    "wedge": ("triangle", math.pi, _TRIANGLE),
}


def _plain(value: object) -> Any:
    return value if isinstance(value, str | None) else np.asarray(value).tolist()


def _column(values: ArrayLike) -> Any:
    return np.atleast_1d(values).tolist()


class Chart:
    def __init__(
        self, x: Axis, y: Axis, summary: str, *, grid: bool = True, tap: str = "", drag: str = ""
    ) -> None:
        """`summary` is read to those who cannot see it. `tap` and `drag` name gestures of the lesson."""
        self.x, self.y, self.summary, self.grid, self.tap, self.drag = x, y, summary, grid, tap, drag
        self.gutter = _GUTTER  # the room left of the y axis
        self.marks: dict[str, list[dict[str, Any]]] = {layer: [] for layer in LAYERS}

    def axes(self) -> dict[str, object]:
        return {"x": self.x.spec(), "y": self.y.spec(), "grid": self.grid, "gutter": self.gutter}

    def _add(self, layer: str, **columns: object) -> None:
        self.marks[layer].append({name: _plain(column) for name, column in columns.items()})

    def heat(
        self,
        x_edges: ArrayLike,
        y_edges: ArrayLike,
        cells: NDArray[Any],
        palette: Sequence[tuple[str, float]],
    ) -> None:
        """Fill the chart with rectangles. `cells[row, column]` indexes a palette of (colour, opacity)."""
        packed = base64.b64encode(cells.astype(np.uint8).tobytes()).decode()
        self.marks["heat"] = [
            {"x": _plain(x_edges), "y": _plain(y_edges), "cells": packed, "palette": palette}
        ]

    def area(
        self, x: ArrayLike, y: ArrayLike, colour: str, alpha: float = 0.2, id: str | None = None
    ) -> None:
        """A filled polygon."""
        self._add("areas", xs=[x], ys=[y], colour=colour, alpha=alpha, id=id)

    def bars(
        self,
        left: ArrayLike,
        right: ArrayLike,
        bottom: ArrayLike,
        top: ArrayLike,
        colour: Any,
        alpha: Any = 1,
    ) -> None:
        left, right, bottom, top = np.broadcast_arrays(np.atleast_1d(left), right, bottom, top)
        xs, ys = np.column_stack([left, right, right, left]), np.column_stack([bottom, bottom, top, top])
        self._add("areas", xs=xs, ys=ys, colour=colour, alpha=alpha, id=None)

    def sticks(
        self,
        x: ArrayLike,
        y: ArrayLike,
        x1: ArrayLike,
        y1: ArrayLike,
        colour: Any,
        *,
        width: Any = 2,
        alpha: Any = 1,
        dash: float = 0,
        id: Any = None,
    ) -> None:
        self._add(
            "sticks",
            x=_column(x),
            y=y,
            x1=x1,
            y1=y1,
            colour=colour,
            width=width,
            alpha=alpha,
            dash=dash,
            id=id,
        )

    def line(
        self,
        x: ArrayLike,
        y: ArrayLike,
        colour: str,
        *,
        width: float = 4,
        dash: float = 0,
        alpha: float = 1,
        id: str | None = None,
    ) -> None:
        self._add("lines", xs=[x], ys=[y], colour=colour, width=width, alpha=alpha, dash=dash, id=id)

    def rule(self, colour: str, *, x: float | None = None, y: float | None = None, **style: Any) -> None:
        """A line right across the chart, at one `x` or one `y`."""
        xs = [self.x.start, self.x.end] if x is None else [x, x]
        ys = [self.y.start, self.y.end] if y is None else [y, y]
        self.line(xs, ys, colour, **{"width": 2, **style})

    def points(
        self,
        x: ArrayLike,
        y: ArrayLike,
        colour: Any,
        *,
        size: ArrayLike = 12,
        shape: Any = "circle",
        alpha: Any = 1,
        ring: Any = "card",
        width: Any = 1.5,
        tip: Any = None,
        id: Any = None,
    ) -> None:
        """`size` is the diameter of a circle; other shapes get the same area."""
        if np.size(x) == 0:
            return
        marker, angle, stretch = (
            SHAPES[shape] if isinstance(shape, str) else zip(*(SHAPES[name] for name in shape), strict=True)
        )
        drawn = np.round(np.multiply(size, stretch), 2)
        look = {"colour": colour, "alpha": alpha, "ring": ring, "width": width}
        self._add("points", x=_column(x), y=y, size=drawn, marker=marker, angle=angle, tip=tip, id=id, **look)

    def ring(
        self, x: ArrayLike, y: ArrayLike, size: float, colour: str = "yours", width: float = 4, id: Any = None
    ) -> None:
        """Empty circles, through which the marks behind them show."""
        self.points(x, y, "card", size=size, alpha=0, ring=colour, width=width, id=id)

    def labels(
        self,
        x: ArrayLike,
        y: ArrayLike,
        text: Any,
        colour: Any = "ink",
        *,
        font: float = 19,
        align: Any = "center",
        baseline: Any = "middle",
        dx: Any = 0,
        dy: Any = 0,
        backed: bool = False,
    ) -> None:
        """`dx` and `dy` shift the text to the right and down. A `backed` label fades what runs behind it."""
        look = {"colour": colour, "font": font, "align": align, "baseline": baseline}
        self._add("labels", x=_column(x), y=y, text=text, dx=dx, dy=dy, cover=0.85 * backed, **look)

    def hint(self, text: str) -> None:
        """Say, in the middle of a chart that is still empty, what will appear there."""
        self.labels(self.x.at(0.5), self.y.at(0.5), text, "muted", font=21, backed=True)


def align(*charts: Chart) -> None:
    """Give stacked charts one gutter, wide enough for all their tick labels, so that they share an x axis."""
    longest = max((len(text) for chart in charts for text in chart.y.shown_ticks.values()), default=0)
    for chart in charts:
        chart.gutter = _GUTTER + _DIGIT * max(longest - 3, 0)
