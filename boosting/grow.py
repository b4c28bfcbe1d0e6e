"""The one tree grower, which serves every algorithm. It grows a whole level at a time."""

from dataclasses import dataclass
from typing import NamedTuple, cast

import numpy as np

from boosting import columns as coding
from boosting import draft, options
from boosting.arrays import Floats, Ints
from boosting.criteria import Criterion
from boosting.errors import InputError
from boosting.histogram_level import BinnedRows, HistogramLevel
from boosting.level import Level
from boosting.sorted_level import SortedRows
from boosting.splits import Split, best_splits, shared_split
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


class Grown(NamedTuple):
    tree: Tree
    leaves: Ints
    """The leaf of every row of X, whether or not the tree was grown on it."""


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
        return self.finish(self._draft(self.layout.root(criterion, rows, picked), columns), criterion, rows)

    def finish(self, root: draft.Node, criterion: Criterion, rows: Ints | None) -> Grown:
        tree, leaves = draft.flatten(root, criterion, len(self.X), rows)
        return Grown(tree, leaves if rows is None else tree.apply(self.X))

    def candidates(self, criterion: Criterion, rows: Ints) -> Candidates:
        """The cuts of a one-feature X that the search weighs for a node with these rows."""
        best: dict[float, float] = {}
        if len(rows):
            level = self.layout.root(criterion, rows, None)
            gains = level.gains()
            for column, offset in np.argwhere(gains > -np.inf).tolist():
                _, low, high = level.cut(0, column, offset)
                threshold = self.columns[column].threshold(low, high)
                best[threshold] = max(
                    gains.item(column, offset) * criterion.unit, best.get(threshold, -np.inf)
                )
        best.pop(-np.inf, None)  # "Missing or not" is there twice, once at each infinity.
        return Candidates(*np.array(sorted(best.items())).reshape(-1, 2).T)

    def _draft(self, level: Level, columns: list[coding.Column]) -> draft.Node:
        shape, symmetric = self.shape, self.shape.growth == "symmetric"
        root = draft.Node(level.rows[0])
        nodes, depth = [root], 1
        while splits := shared_split(cast(HistogramLevel, level)) if symmetric else best_splits(level):
            shared = self._shared_test(columns, splits) if symmetric else None
            for index, (column, gain, (left, right), low, high) in splits.items():
                test = shared or self._test(columns[column], low, high, left, right)
                nodes[index].split(test, gain, left, right)
            if shape.max_leaves:
                draft.keep_best_first(root, shape.max_leaves)
            if depth == shape.max_depth:
                break
            cut = {index: split[2] for index, split in splits.items() if nodes[index].children}
            if not cut:
                break
            for node in nodes if len(cut) < len(nodes) else ():
                node.rows = node.rows.copy()  # Leaves need their rows after the level has gone.
            nodes = [nodes[index].children[side] for side in (0, 1) for index in cut]
            level, depth = level.descend(cut), depth + 1
        if shape.min_gain:
            draft.drop_weak_splits(root, shape.min_gain, by_level=symmetric)
        return root

    def _test(self, column: coding.Column, low: int, high: int, left: Ints, right: Ints) -> draft.Test:
        """Missing values go the way that gained most or, where there were none, the way of most rows."""
        missing_left = column.missing_left
        if (
            missing_left is None
            or not np.isnan(self.X[left if missing_left else right, column.feature]).any()
        ):
            missing_left = len(left) > len(right)
        return column.feature, column.threshold(low, high), missing_left

    def _shared_test(self, columns: list[coding.Column], splits: dict[int, Split]) -> draft.Test:
        column, _, _, low, high = splits[0]
        left, right = map(np.concatenate, zip(*(split[2] for split in splits.values()), strict=True))
        return self._test(columns[column], low, high, left, right)
