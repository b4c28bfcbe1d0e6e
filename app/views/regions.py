"""The geometry of trees: the box of each node, and a sum of trees as a grid of rectangles."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boosting import Tree
from boosting.arrays import Floats, Ints, Mask

from ..axis import Axis

_MOST_EDGES = 400  # past this a cell is under three pixels wide on a projector
_ROOM_FOR_HEAVY_POINTS = 0.11


@dataclass(frozen=True)
class Plane:
    """The part of feature space that is drawn. With one feature, y spans 0 to 1 and is never cut."""

    x: tuple[float, float]
    y: tuple[float, float]
    axes: tuple[int, ...] = (0, 1)  # the features along x and y
    rest: tuple[float, ...] = ()  # a value for every feature, where some are on no axis

    @classmethod
    def around(cls, X: Floats, pad: float = _ROOM_FOR_HEAVY_POINTS) -> Plane:
        x, *rest = (Axis.around(column, pad=pad) for column in X.T)
        return cls((x.start, x.end), (rest[0].start, rest[0].end) if rest else (0, 1), (0, 1)[: X.shape[1]])

    def splits(self, feature: Ints, threshold: Floats, missing_left: Mask) -> tuple[Ints, Floats]:
        """Splits by axis. One on another feature sends the whole plane one way, as a cut at infinity does."""
        if not self.rest:
            return feature, threshold
        on_axis = np.isin(feature, self.axes)
        held = np.take(self.rest, feature)
        side = np.where(np.where(np.isnan(held), missing_left, held <= threshold), np.inf, -np.inf)
        axis = np.where(feature < 0, feature, on_axis & (feature != self.axes[0]))
        return axis, np.where(on_axis, threshold, side)


@dataclass(frozen=True)
class Boxes:
    """The nodes of some trees, each with the rectangle that it covers."""

    limits: Floats  # (nodes, x or y, low or high)
    tree: Ints  # the index of the node's tree
    feature: Ints  # negative at a leaf
    threshold: Floats
    value: NDArray[Any]

    def __getitem__(self, keep: Mask) -> Boxes:
        return Boxes(*(column[keep] for column in vars(self).values()))

    @property
    def leaves(self) -> Boxes:
        return self[self.feature < 0]

    @property
    def in_view(self) -> Boxes:
        """Without the nodes that cover none of the plane, or whose split does not cross it."""
        return self[
            (np.diff(self.limits) > 0).all(axis=(1, 2)) & ((self.feature < 0) | np.isfinite(self.threshold))
        ]

    def cuts(self) -> Floats:
        """Each split as a segment: rows of x0, y0, x1, y1."""
        inner = self[self.feature >= 0]
        ends = inner.limits.copy()
        ends[np.arange(len(ends)), inner.feature] = inner.threshold[:, None]
        return ends.transpose(0, 2, 1).reshape(-1, 4)


def boxes_of(trees: Sequence[Tree], plane: Plane) -> Boxes:
    """All the trees descend together, a level at a time."""
    sizes = np.array([len(tree.feature) for tree in trees], dtype=np.intp)
    roots, owner = np.cumsum(sizes) - sizes, np.repeat(np.arange(len(trees)), sizes)
    feature, threshold, missing_left, left, right, value = (
        np.concatenate([getattr(tree, name) for tree in trees] or [sizes])
        for name in ("feature", "threshold", "missing_left", "left", "right", "value")
    )
    feature, threshold = plane.splits(feature, threshold, missing_left)
    limits = np.empty((len(owner), 2, 2))
    limits[roots] = [plane.x, plane.y]
    nodes = roots
    while len(nodes := nodes[feature[nodes] >= 0]):
        lows, highs = (roots[owner[nodes]] + child[nodes] for child in (left, right))
        cut = np.clip(threshold[nodes], *limits[nodes, feature[nodes]].T)
        limits[lows] = limits[highs] = limits[nodes]
        limits[lows, feature[nodes], 1] = limits[highs, feature[nodes], 0] = cut
        nodes = np.concatenate([lows, highs])
    return Boxes(limits, owner, feature, threshold, value)


@dataclass(frozen=True)
class Grid:
    x_edges: Floats
    y_edges: Floats
    sums: Floats  # (rows, columns, layers)


def _edges(limits: Floats, span: tuple[float, float], most: int) -> Floats:
    edges = np.unique(np.append(limits, span))
    return edges if len(edges) <= most else np.linspace(*span, most)


def add_up(leaves: Boxes, amounts: Floats, plane: Plane) -> Grid:
    """Add `amounts[leaf]`, one number a layer, over each leaf's box.

    Only the corners of a box are written; two running sums then fill it in.
    """
    x_edges = _edges(leaves.limits[:, 0], plane.x, _MOST_EDGES if len(plane.axes) == 2 else 10 * _MOST_EDGES)
    y_edges = _edges(leaves.limits[:, 1], plane.y, _MOST_EDGES)
    columns, rows = (
        np.searchsorted(edges[:-1] / 2 + edges[1:] / 2, leaves.limits[:, axis])
        for axis, edges in enumerate((x_edges, y_edges))
    )
    corners = (rows[:, :, None] * len(x_edges) + columns[:, None, :]).ravel()
    layers = [
        np.bincount(corners, np.outer(layer, [1, -1, -1, 1]).ravel(), len(y_edges) * len(x_edges))
        for layer in amounts.T
    ]
    steps = np.stack(layers, axis=-1).reshape(len(y_edges), len(x_edges), -1).astype(float)
    return Grid(x_edges, y_edges, steps.cumsum(axis=0).cumsum(axis=1)[:-1, :-1])


def staircase(edges: Floats, heights: Floats) -> tuple[Floats, Floats]:
    """The line of a step function."""
    return np.repeat(edges, 2)[1:-1], np.repeat(heights, 2)
