"""Features as small whole numbers, which is all that a split search needs of them.

A value's code is its rank among the feature's distinct values, or the number of its bin.
A feature with missing values becomes two columns, one with them last and one with them first,
so the search sends them the way that gains most without knowing that they exist.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from boosting.arrays import Floats, Ints, Mask, distinct, sums_by
from boosting.quick import lookup

_NO_ROWS = np.empty(0, np.intp)


def midpoint(low: float, high: float) -> float:
    """A threshold t with low <= t < high, halfway if floating point allows."""
    middle = 0.5 * low + 0.5 * high
    return middle if middle < high else low


def bin_edges(values: Floats, mass: Floats, max_bins: int) -> Floats:
    """Thresholds that part sorted distinct `values` into at most `max_bins` bins of about equal `mass`."""
    values, mass = values[mass > 0], mass[mass > 0]
    last = np.arange(len(values) - 1)
    if len(values) > max_bins:
        mass = mass / mass.max()  # Sums of weights near the smallest float would round too coarsely.
        # A value heavier than a bin would use up several quantiles, so it counts for just one bin.
        heaviest = np.sort(mass)[::-1][:max_bins]
        shares = (mass.sum() - np.cumsum(heaviest) + heaviest) / np.arange(max_bins, 0, -1)
        mass = np.minimum(mass, shares[np.argmax(heaviest <= shares * (1 + 1e-9))])
        running = np.cumsum(mass)
        bins = np.floor((running - mass / 2) * (max_bins / running[-1]) + 1e-9).clip(max=max_bins - 1)
        last = np.flatnonzero(np.diff(bins))
    return np.array(list(map(midpoint, values[last].tolist(), values[last + 1].tolist())))


def bins(x: Floats, weights: Floats, max_bins: int) -> Floats:
    """The edges that `encode` gives a feature."""
    present = ~np.isnan(x)
    values, ranks = distinct(x[present])
    return bin_edges(values, sums_by(ranks, weights[present], len(values)), max_bins)


Test = tuple[int, float, bool]
"""A feature, a threshold, and whether missing values go left."""


@dataclass(frozen=True)
class Column:
    feature: int
    marks: Sequence[float]
    """The distinct values, or the edges between the bins."""
    binned: bool

    @property
    def n_codes(self) -> int:
        return len(self.marks) + self.binned

    def test(self, low: int, high: int, left: Ints, right: Ints) -> Test:
        """The test that parts these rows, between code `low` and the next code in their node, `high`.

        Having met no missing values, it sends them the way of most rows.
        """
        threshold = self.marks[low]
        if not self.binned:
            threshold = midpoint(threshold, self.marks[high])
        return self.feature, threshold, len(left) > len(right)

    def threshold(self, low: int, high: int) -> float:
        """The test's threshold alone, which takes no look at the rows."""
        return self.test(low, high, _NO_ROWS, _NO_ROWS)[1]


@dataclass(frozen=True)
class ColumnWithGaps(Column):
    missing: Mask
    missing_left: bool
    """Whether missing values have the first code or the last."""

    @property
    def n_codes(self) -> int:
        return super().n_codes + 1

    def test(self, low: int, high: int, left: Ints, right: Ints) -> Test:
        if self.missing_left and low == 0:
            return self.feature, -math.inf, True
        if not self.missing_left and high == self.n_codes - 1:
            return self.feature, math.inf, False
        feature, threshold, most_left = super().test(
            low - self.missing_left, high - self.missing_left, left, right
        )
        met = self.missing[left if self.missing_left else right].any()
        return feature, threshold, self.missing_left if met else most_left


def encode(X: Floats, weights: Floats, max_bins: int | None) -> tuple[list[Column], Ints]:
    """The columns of X, and their codes as (columns, rows)."""
    columns: list[Column] = []
    codes = []
    for feature, x in enumerate(X.T):
        marks, code = distinct(x)
        gaps, binned = bool(np.isnan(marks[-1])), max_bins is not None
        marks = marks[: len(marks) - gaps]
        if max_bins is not None:
            edges = bin_edges(marks, sums_by(code, weights, len(marks) + gaps)[: len(marks)], max_bins)
            marks, code = edges, np.append(np.searchsorted(edges, marks), len(edges) + 1)[code]
        column = Column(feature, lookup(marks, X.size), binned)
        if gaps:
            column = ColumnWithGaps(feature, column.marks, binned, np.isnan(x), False)
        small = np.min_scalar_type(column.n_codes - 1)
        columns.append(column)
        codes.append(code.astype(small, copy=False))
        if isinstance(column, ColumnWithGaps):
            columns.append(replace(column, missing_left=True))
            codes.append(((code + 1) % column.n_codes).astype(small))
    return columns, np.array(codes)
