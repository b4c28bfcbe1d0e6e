"""The picture of labelled points on a classifier's regions, which several lessons draw on.

Two features span the plane. One feature leaves the height free, so the score is drawn there, under
a lane of points.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from boosting.arrays import Floats, Ints, Mask

from ..axis import Axis, nice_ticks
from ..chart import Chart
from ..text import Text
from .names import class_colour, class_shape, column_name
from .regions import Boxes, Grid, Plane, staircase

SHADES = 12  # for 20 classes, all fit in a byte
SMALLEST_POINT = 8
_LARGEST_POINT = 120
_MOST_TAGS_IN_A_ROW = 6
_ROUNDING = 1e-11  # of a grid's running sums, as a share of the vote


def point_scale(count: int, heaviest: float) -> float:
    """The diameter of a weight of 1. One scale serves a whole run, so that rounds can be compared."""
    return float(min(max(190, 13 * np.sqrt(count)), _LARGEST_POINT / np.sqrt(heaviest)))


class Board:
    def __init__(
        self,
        t: Text,
        X: Floats,
        features: Sequence[str],
        summary: str,
        top_score: float = 1,
        plane: Plane | None = None,
        **gestures: Any,
    ) -> None:
        """`top_score` is the largest score, either side of zero, that a one-feature picture must hold."""
        self.plane = plane or Plane.around(X)
        self.flat = X.shape[1] == 1
        self.x = X[:, 0]
        across = Axis(*self.plane.x, column_name(t, features[0]))
        if self.flat:
            self.y = top_score * (1.9 + 0.7 * _stack_heights(self.x))
            up = Axis(-1.15 * top_score, 2.8 * top_score, "f(x)", nice_ticks(-top_score, top_score, most=4))
            if np.all(self.x == np.round(self.x)):
                across = Axis(*self.plane.x, across.label, nice_ticks(*self.plane.x, most=12, whole=True))
        else:
            self.y = X[:, 1]
            up = Axis(*self.plane.y, column_name(t, features[1]))
        self.chart = Chart(across, up, summary, grid=False, **gestures)

    def regions(self, grid: Grid, winners: Ints, sureness: Floats, tied: Mask) -> None:
        """Each cell in its winner's colour, deeper as `sureness` goes from 0 to 1; grey where tied."""
        palette = [
            (class_colour(code), 0.09 + 0.33 * shade / (SHADES - 1))
            for code in range(int(winners.max()) + 1)
            for shade in range(SHADES)
        ]
        cells = np.where(tied, len(palette), winners * SHADES + np.round(sureness * (SHADES - 1)))
        y_edges = [self.chart.y.start, self.chart.y.end] if self.flat else grid.y_edges
        self.chart.heat(grid.x_edges, y_edges, cells, [*palette, ("rule", 0.45)])

    def vote(self, grid: Grid, shares: Floats) -> bool:
        """Shade each cell by its leading class's lead in `shares`, a layer a class. Tells if any is tied."""
        if np.abs(grid.sums).max() < _ROUNDING:
            self.blank()
            return False
        ranked = np.sort(shares, axis=-1)
        lead = ranked[..., -1] - ranked[..., -2]
        self.regions(grid, shares.argmax(axis=-1), np.minimum(lead, 1), lead < _ROUNDING)
        return bool(lead.min() < _ROUNDING)

    def blank(self) -> None:
        up = self.chart.y
        self.chart.heat(self.plane.x, [up.start, up.end], np.zeros((1, 1)), [("paper", 1)])
        self.zero_line()

    def zero_line(self) -> None:
        if self.flat:
            self.chart.rule("muted", y=0, width=1)

    def score_line(self, grid: Grid, scores: Floats) -> None:
        if self.flat and scores.any():
            self.zero_line()
            self.chart.line(*staircase(grid.x_edges, scores[0]), "ink")

    def cuts(self, boxes: Boxes, colour: str = "stump", on: str = "night") -> None:
        """A tree's splits as dashed lines."""
        for x0, y0, x1, y1 in boxes.cuts():
            ys = [self.chart.y.start, self.chart.y.end] if self.flat else [y0, y1]
            self.chart.line([x0, x1], ys, on, width=7, alpha=0.8)
            self.chart.line([x0, x1], ys, colour, width=4.5, dash=15)

    def points(
        self,
        codes: Ints,
        sizes: Floats,
        ringed: Mask,
        tips: Sequence[str],
        faded: Mask | None = None,
        ids: Ints | None = None,
    ) -> None:
        """Large points go behind small ones. Those too small to draw to scale are hollow.

        A ring takes the place of a hollow point's coloured outline, so it gets a tint instead.
        """
        order = np.argsort(-sizes, kind="stable")
        codes, sizes, ringed = codes[order], sizes[order], ringed[order]
        hollow = sizes < SMALLEST_POINT
        colours = np.array([class_colour(code) for code in range(codes.max(initial=0) + 1)])[codes]
        self.chart.points(
            self.x[order],
            self.y[order],
            np.where(hollow & ~ringed, "card", colours),
            size=np.maximum(sizes, SMALLEST_POINT),
            shape=[class_shape(code) for code in codes.tolist()],
            alpha=np.where((hollow & ringed) | (faded is not None and faded[order]), 0.3, 0.85),
            ring=np.where(ringed, "ink", np.where(hollow, colours, "card")),
            width=np.where(ringed, np.clip(sizes / 6, 1.5, 4), np.where(hollow, 1.8, 1.2)),
            tip=[tips[row] for row in order.tolist()],
            id=order if ids is None else ids[order],
        )

    def halo(self, row: int, size: float) -> None:
        """Pick out one point."""
        self.chart.ring(self.x[row], self.y[row], 1.3 * max(size, SMALLEST_POINT) + 16, id="halo")

    def tags(self, rows: Ints, texts: Sequence[str], sizes: Floats, below: bool = False) -> None:
        """A few characters just above, or below, each of the `rows`."""
        gap = 0.63 * np.maximum(sizes[rows], SMALLEST_POINT) + 15
        # The top point of a stack has no room beneath it.
        under = below & ((_stack_heights(self.x)[rows] <= 0) | (not self.flat))
        if below and self.flat and len(rows) > _MOST_TAGS_IN_A_ROW:
            gap = gap.max() + 23 * (np.argsort(np.argsort(self.x[rows])) % 2)
        self.chart.labels(self.x[rows], self.y[rows], list(texts), dy=np.where(under, gap, -gap))


def _stack_heights(x: Floats) -> Floats:
    """Offsets in [-½, ½] that part points with the same x."""
    order = np.argsort(x, kind="stable")
    _, first, group, counts = np.unique(x[order], return_index=True, return_inverse=True, return_counts=True)
    heights = np.empty(len(x))
    heights[order] = (np.arange(len(x)) - first[group] - (counts[group] - 1) / 2) / max(
        counts.max(initial=0) - 1, 1
    )
    return heights
