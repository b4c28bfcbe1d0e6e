"""The one tree grower, which serves every algorithm. It grows a whole level at a time."""

from dataclasses import dataclass
from typing import NamedTuple, cast

import numpy as np

from boosting import columns as coding
from boosting import options, pruning
from boosting.arrays import Floats, Ints
from boosting.criteria import Criterion
from boosting.errors import InputError
from boosting.histogram_level import BinnedRows, HistogramLevel
from boosting.level import Level
from boosting.sorted_level import SortedRows
from boosting.splits import Split, best_splits, shared_split
from boosting.tree import LEAF, NO_QUESTION, Question, Tree

GROWTHS = ("depthwise", "leafwise", "symmetric")
_MAX_SYMMETRIC_DEPTH = 12
_MAX_HISTOGRAM_CELLS = 2**24


@dataclass(frozen=True)
class Shape:
    """The options that shape a tree."""

    max_depth: int | None = 1
    max_bins: int | None = None
    growth: str = "depthwise"
    max_leaves: int | None = None
    min_gain: float = 0.0

    def __post_init__(self) -> None:
        options.optional_integer("max_depth", self.max_depth, 1)
        options.optional_integer("max_bins", self.max_bins, 2)
        options.optional_integer("max_leaves", self.max_leaves, 2)
        options.choice("growth", self.growth, GROWTHS)
        options.non_negative("min_gain", self.min_gain)
        if self.growth == "symmetric":
            options.integer("max_depth", self.max_depth, 1, _MAX_SYMMETRIC_DEPTH)
        if self.max_leaves is not None and self.growth != "leafwise":
            raise InputError("needs", option="max_leaves", requirement='growth="leafwise"')

    @property
    def widest_level(self) -> int:
        """The most nodes that a level can have to search."""
        widest: int = 2 ** (min(int(self.max_depth or 32), 32) - 1)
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
        cells = n_codes * shape.widest_level
        if shape.growth == "symmetric" and cells * len(codes) > max(_MAX_HISTOGRAM_CELLS, codes.size):
            raise InputError("needs", option="A symmetric tree this large", requirement="a lower max_bins")
        # The two layouts give the very same trees, so the cheaper one is taken.
        histograms = shape.growth == "symmetric" or len(X) >= 2 * cells + 1000
        self.layout = BinnedRows(codes, n_codes) if histograms else SortedRows(codes)

    def grow(self, criterion: Criterion, rows: Ints | None = None, features: Ints | None = None) -> Grown:
        """Grow a tree on some rows and features of X, or on all."""
        columns, picked = self.columns, None
        if features is not None:
            picked = np.flatnonzero(np.isin([column.feature for column in columns], features))
            columns = [columns[index] for index in picked]
        questions, counts, leaves = self._expand(self.layout.root(criterion, rows, picked), columns)
        inside = slice(None) if rows is None else rows
        family = [(node, *q[4:]) for node, q in enumerate(questions) if q[0] != LEAF]
        contents = criterion.contents(leaves[inside], inside, family)
        records = [(*q, n, *rest) for q, n, rest in zip(questions, counts, contents, strict=True)]
        tree = Tree.of(records, criterion.node_type)
        return Grown(tree, leaves if rows is None else tree.apply(self.X))

    def candidates(self, criterion: Criterion, rows: Ints) -> Candidates:
        """The cuts of a one-feature X that the search weighs for a node with these rows."""
        best: dict[float, float] = {}
        if len(rows):
            level = self.layout.root(criterion, rows, None)
            gains = level.gains()
            for column, offset in np.argwhere(gains > -np.inf).tolist():
                parts = level.cut(0, column, offset)
                threshold = self.columns[column].threshold(parts.low, parts.high)
                best[threshold] = max(
                    gains.item(column, offset) * criterion.unit, best.get(threshold, -np.inf)
                )
        best.pop(-np.inf, None)  # "Missing or not" is there twice, once at each infinity.
        return Candidates(*np.array(sorted(best.items())).reshape(-1, 2).T)

    def _expand(self, level: Level, columns: list[coding.Column]) -> tuple[list[Question], list[int], Ints]:
        """Each node's question and count of rows, and each row's leaf."""
        shape, symmetric = self.shape, self.shape.growth == "symmetric"
        questions, counts, leaves = [NO_QUESTION], [len(level.rows[0])], np.zeros(len(self.X), np.intp)
        asked: dict[int, Question] = {}
        ids, depth = [0], 0
        while True:
            splits = shared_split(cast(HistogramLevel, level)) if symmetric else best_splits(level)
            for node, split in splits.items():
                column, parts = columns[split.column], split.parts
                missing_left = self._missing_left(column, list(splits.values()) if symmetric else [split])
                test = column.feature, column.threshold(parts.low, parts.high), missing_left
                asked[ids[node]] = questions[ids[node]] = (*test, split.gain, len(counts), len(counts) + 1)
                questions += NO_QUESTION, NO_QUESTION
                counts += len(parts.left), len(parts.right)
            if shape.max_leaves:
                pruning.keep_best_first(questions, shape.max_leaves)
            cuts = {node: split.parts for node, split in splits.items() if questions[ids[node]][0] != LEAF}
            for node, rows in enumerate(level.rows):
                if node not in cuts:
                    leaves[rows] = ids[node]
            lefts = [questions[ids[node]][4] for node in cuts]
            ids, depth = lefts + [left + 1 for left in lefts], depth + 1
            if not cuts or depth == shape.max_depth:
                break
            level = level.descend(cuts)
        for left, parts in zip(lefts, cuts.values(), strict=True):
            leaves[parts.left], leaves[parts.right] = left, left + 1
        if shape.min_gain:
            (pruning.drop_weak_levels if symmetric else pruning.drop_weak_splits)(questions, shape.min_gain)
        if shape.min_gain or shape.max_leaves:
            before = [asked.get(node, NO_QUESTION) for node in range(len(questions))]
            kept, heirs = pruning.compact(questions, before)
            questions = [questions[node] for node in kept]
            questions = [q if q[0] == LEAF else (*q[:4], heirs[q[4]], heirs[q[5]]) for q in questions]
            counts, leaves = [counts[node] for node in kept], np.take(heirs, leaves)
        return questions, counts, leaves

    def _missing_left(self, column: coding.Column, splits: list[Split]) -> bool:
        """The way that gained most or, where no value was missing, the way that most rows went."""
        if column.missing_left is not None:
            x = self.X[:, column.feature]
            if any(np.isnan(x[rows]).any() for split in splits for rows in split.parts[:2]):
                return column.missing_left
        return sum(len(split.parts.left) - len(split.parts.right) for split in splits) > 0
