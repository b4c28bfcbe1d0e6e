"""The additive model f = f₀ + Σ terms that every algorithm builds."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from boosting.arrays import Floats, Frozen, Ints
from boosting.router import Router
from boosting.tree import Tree

OnRound = Callable[[int], None] | None


class Term(NamedTuple):
    """What a round adds to the scores: one tree, or one a class, each with what its nodes add."""

    trees: tuple[Tree, ...]
    tables: tuple[Floats, ...]

    def classes(self) -> list[Ints]:
        """Where each class has a score, which one each node adds to: the one it votes for, or its tree's."""
        if len(self.trees) == 1:
            return [self.trees[0].value]
        return [np.full(len(table), k) for k, table in enumerate(self.tables)]

    def added_to(self, scores: Floats, leaves: Sequence[Ints]) -> Floats:
        """New scores, given the leaf that each row reaches in each tree."""
        if scores.ndim == 1:
            return scores + self.tables[0][leaves[0]]
        scores = scores.copy()
        for classes, table, reached in zip(self.classes(), self.tables, leaves, strict=True):
            _add_by_class(scores, classes.take(reached), table.take(reached))
        return scores


def _add_by_class(scores: Floats, classes: Ints, steps: Floats) -> None:
    """Add each row's step to the score of its class; in turn, if the steps are (trees, rows)."""
    cells = classes + np.arange(0, scores.size, scores.shape[1])
    np.add.at(scores.ravel(), cells.ravel(), steps.ravel())


def vote(tree: Tree, n_classes: int, weight: float) -> Term:
    """A classification tree's vote: ±weight for two classes, else weight for the class that it names."""
    if n_classes == 2:
        return Term((tree,), (np.array([-weight, weight]).take(tree.value),))
    return Term((tree,), (np.full(len(tree.nodes), weight),))


def constant(start: float | Floats, n_rows: int) -> Floats:
    return np.full((n_rows, *np.shape(start)), start, dtype=np.float64)


@dataclass(frozen=True, eq=False)
class Model(Frozen):
    """A finished model. It keeps the training scores of every `stride`-th round and replays the rest."""

    X: Floats
    start: float | Floats
    terms: tuple[Term, ...]
    snapshots: tuple[Floats, ...]
    stride: int

    def training_scores(self, m: int) -> tuple[Floats, Floats]:
        """The scores before round m and after it; at round 0 these are the same."""
        previous = max(m - 1, 0)
        kept = previous // self.stride
        before = self._replayed(self.snapshots[kept], self.X, kept * self.stride, previous)
        if m % self.stride:
            return before, self._replayed(before, self.X, previous, m)
        return before, self.snapshots[m // self.stride]

    def scores(self, X: Floats, rounds: int) -> Floats:
        return self._replayed(constant(self.start, len(X)), X, 0, rounds)

    def staged(self, X: Floats) -> Iterator[Floats]:
        scores = constant(self.start, len(X))
        yield scores.copy()
        trees = chain.from_iterable(self._leaves(X, 0, len(self.terms)))
        for term in self.terms:
            for leaves in islice(trees, len(term.trees)):
                self._add(scores, leaves[None])
            yield scores.copy()

    def _replayed(self, start: Floats, X: Floats, first: int, last: int) -> Floats:
        """`start` plus the terms first to last - 1."""
        scores = start.copy()
        for leaves in self._leaves(X, first, last):
            self._add(scores, leaves)
        return scores

    def _leaves(self, X: Floats, first: int, last: int) -> Iterator[Ints]:
        if first < last:
            trees_a_term = len(self.terms[0].trees)
            yield from self._router.leaves(X, first * trees_a_term, last * trees_a_term)

    def _add(self, scores: Floats, leaves: Ints) -> None:
        """Add some trees, one by one as in the fit, so that the two agree to the bit."""
        steps = self._table.take(leaves)
        if scores.ndim == 1:
            for step in steps:
                scores += step
        else:
            _add_by_class(scores, self._classes.take(leaves), steps)

    @cached_property
    def _router(self) -> Router:
        return Router([tree.nodes for term in self.terms for tree in term.trees])

    @cached_property
    def _table(self) -> Floats:
        return np.concatenate([table for term in self.terms for table in term.tables])

    @cached_property
    def _classes(self) -> Ints:
        return np.concatenate([classes for term in self.terms for classes in term.classes()])


class ModelBuilder:
    """A model in the making, with its current training scores."""

    def __init__(self, X: Floats, start: float | Floats, rounds: int) -> None:
        self.X, self.start = X, start
        self.scores = constant(start, len(X))
        self.terms: list[Term] = []
        # Snapshots may fill 2 MB. Past that they are few and far between: at most 32, in at most 64 MB.
        size = self.scores.nbytes
        self._stride = rounds // max(2**21 // size, min(32, rounds // 4, 2**26 // size), 1) + 1
        self._snapshots = [self.scores]

    def add(self, term: Term, leaves: Sequence[Ints]) -> None:
        """Add a term. `scores` becomes a new array, so that the old one can be kept."""
        self.scores = term.added_to(self.scores, leaves)
        self.terms.append(term)
        if not len(self.terms) % self._stride:
            self._snapshots.append(self.scores)

    def finish(self) -> Model:
        return Model(self.X, self.start, tuple(self.terms), tuple(self._snapshots), self._stride)
