"""The one tree grower, which serves every algorithm. It grows a whole level at a time."""

from dataclasses import dataclass
from itertools import count
from typing import NamedTuple, cast

import numpy as np

from boosting import columns as coding
from boosting import options
from boosting.arrays import Floats, Ints
from boosting.criteria import Criterion
from boosting.draft import Draft
from boosting.errors import InputError
from boosting.histogram_level import BinnedRows, HistogramLevel, next_code
from boosting.level import Chosen, Level
from boosting.sorted_level import SortedRows
from boosting.splits import best_splits, shared_split
from boosting.tree import Tree

GROWTHS = ("depthwise", "leafwise", "symmetric")
_MAX_SYMMETRIC_DEPTH = 12
_MAX_SYMMETRIC_CELLS = 2**24
_MAX_HISTOGRAM_CELLS = 2**20


@dataclass(frozen=True)
class Shape:
    """The options that shape a tree."""

    max_depth: int | None = 1
    max_bins: int | None = None
    growth: str = "depthwise"
    max_leaves: int | None = None
    min_gain: float = 0.0

    def __post_init__(self) -> None:
        options.keep(
            self,
            max_depth=options.optional_integer("max_depth", self.max_depth, 1),
            max_bins=options.optional_integer("max_bins", self.max_bins, 2),
            max_leaves=options.optional_integer("max_leaves", self.max_leaves, 2),
            growth=options.choice("growth", self.growth, GROWTHS),
            min_gain=options.non_negative("min_gain", self.min_gain),
        )
        if self.growth == "symmetric":
            options.integer("max_depth", self.max_depth, 1, _MAX_SYMMETRIC_DEPTH)
        if self.max_leaves is not None and self.growth != "leafwise":
            raise InputError("needs", option="max_leaves", requirement='growth="leafwise"')

    @property
    def widest_level(self) -> int:
        """The most nodes that a level can have to search."""
        widest: int = 2 ** (min(self.max_depth or 32, 32) - 1)
        return min(widest, self.max_leaves or widest)


Grown = tuple[Tree, Ints]
"""A tree, and the leaf of every row of X, whether or not the tree was grown on it."""


class Candidates(NamedTuple):
    """The cuts open to a node, in rising order. With missing values, each has its better direction's gain."""

    thresholds: Floats
    gains: Floats


class Grower:
    """Sorts or bins X once, then grows any number of trees on it."""

    def __init__(self, X: Floats, weights: Floats, shape: Shape) -> None:
        self.X, self.shape = X, shape
        self.columns, codes = coding.encode(X, weights, shape.max_bins)
        n_codes = max(column.n_codes for column in self.columns)
        positions, symmetric = n_codes * shape.widest_level, shape.growth == "symmetric"
        cells = positions * len(codes)
        if symmetric and cells > max(_MAX_SYMMETRIC_CELLS, codes.size):
            raise InputError("needs", option="A symmetric tree this large", requirement="a lower max_bins")
        # The two layouts give the very same trees. Histograms win when they are much shorter than the data.
        histograms = symmetric or (len(X) >= 4 * positions + 1000 and cells <= _MAX_HISTOGRAM_CELLS)
        self.layout = BinnedRows(codes, n_codes) if histograms else SortedRows(codes)

    def grow(self, criterion: Criterion, rows: Ints | None = None, features: Ints | None = None) -> Grown:
        """Grow a tree on some rows and features of X, or on all."""
        columns, picked = self.columns, None
        if features is not None:
            picked = np.flatnonzero(np.isin([column.feature for column in columns], features))
            columns = [columns[index] for index in picked]
        root = self.layout.root(criterion, rows, picked)
        return self.finish(self._draft(root, criterion, columns), criterion, rows)

    def finish(self, draft: Draft, criterion: Criterion, rows: Ints | None) -> Grown:
        tree = draft.finish(criterion, rows)
        return tree, draft.leaves if rows is None else tree.apply(self.X)

    def candidates(self, criterion: Criterion, rows: Ints) -> Candidates:
        """The cuts of a one-feature X that the search weighs for a node with these rows."""
        best: dict[float, float] = {}
        if len(rows):
            level = self.layout.root(criterion, rows, None)
            [gains] = level.gains(criterion)
            for candidate in np.flatnonzero(gains > -np.inf).tolist():
                column, low, high, _, _ = level.cut(0, candidate)
                threshold = self.columns[column].threshold(low, high)
                best[threshold] = max(gains.item(candidate) * criterion.unit, best.get(threshold, -np.inf))
        best.pop(-np.inf, None)  # "Missing or not" is there twice, once at each infinity.
        return Candidates(*np.array(sorted(best.items())).reshape(-1, 2).T)

    def _draft(self, level: Level, criterion: Criterion, columns: list[coding.Column]) -> Draft:
        shape, symmetric = self.shape, self.shape.growth == "symmetric"
        draft = Draft(len(self.X), len(level.rows[0]))
        for depth in count(1):
            if symmetric:
                chosen = shared_split(cast(HistogramLevel, level), criterion)
            else:
                chosen = best_splits(level, criterion)
            if shape.max_leaves:
                chosen = draft.within_budget(level, chosen, shape.max_leaves)
            children = draft.split(level, chosen, columns)
            if symmetric and chosen:
                draft.share(_shared_test(cast(HistogramLevel, level), chosen, children, columns), len(chosen))
            if depth == shape.max_depth or not chosen:
                break
            level = level.descend(criterion, chosen, children)
        draft.close(children)
        if shape.max_leaves:
            draft.prune(draft.best_first(shape.max_leaves, {}))
        if shape.min_gain:
            draft.prune(draft.strong(shape.min_gain, by_level=symmetric))
        return draft


def _shared_test(
    level: HistogramLevel, chosen: Chosen, children: list[Ints], columns: list[coding.Column]
) -> coding.Test:
    """The test of a symmetric tree's level, as if all its rows were one node."""
    column, low = divmod(chosen[0][1], level.source.n_codes)
    high = next_code(level.sums[-1, :, column].sum(axis=0), low)
    return columns[column].test(low, high, np.concatenate(children[::2]), np.concatenate(children[1::2]))
