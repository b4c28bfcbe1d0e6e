"""The additive model f = f₀ + Σ terms that every algorithm builds."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from boosting.arrays import Floats, Frozen, Ints, frozen
from boosting.router import Router
from boosting.tree import Tree

OnRound = Callable[[int], None] | None


class Term(NamedTuple):
    """What a round adds to the scores: one tree, or one a class, each with what its nodes add."""

    trees: tuple[Tree, ...]
    tables: tuple[Floats, ...]

    def at_leaves(self, leaves: Sequence[Ints]) -> Floats:
        if len(leaves) == 1:
            return self.tables[0].take(leaves[0], 0)
        return np.column_stack([table.take(leaf) for table, leaf in zip(self.tables, leaves, strict=True)])

    def at(self, X: Floats) -> Floats:
        return self.at_leaves([tree.apply(X) for tree in self.trees])


def vote(tree: Tree, n_classes: int, weight: float) -> Term:
    """A classification tree's vote: ±weight for two classes, else weight for the class that it names."""
    ballots = np.array([-weight, weight]) if n_classes == 2 else weight * np.eye(n_classes)
    return Term((tree,), (ballots.take(tree.value, 0),))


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

    def training_scores(self, rounds: int) -> Floats:
        kept, since = divmod(rounds, self.stride)
        return frozen(self._added(self.snapshots[kept].copy(), self.X, rounds - since, rounds))

    def scores(self, X: Floats, rounds: int) -> Floats:
        return self._added(constant(self.start, len(X)), X, 0, rounds)

    def staged(self, X: Floats) -> Iterator[Floats]:
        scores = constant(self.start, len(X))
        for step in self._steps(X, 0, len(self.terms)):
            yield scores.copy()
            scores += step
        yield scores

    def _added(self, scores: Floats, X: Floats, first: int, last: int) -> Floats:
        for step in self._steps(X, first, last):
            scores += step  # One by one, as in the fit, so that the two agree to the bit.
        return scores

    def _steps(self, X: Floats, first: int, last: int) -> Iterator[Floats]:
        """What each of the terms first to last - 1 adds to the scores of X."""
        if first == last:
            return
        (router, table), K = self._forest, len(self.terms[0].trees)
        for leaves in router.leaves(X, first * K, last * K, together=K):
            steps = table.take(leaves, axis=0)
            yield from steps if K == 1 else steps.reshape(len(steps) // K, K, len(X)).transpose(0, 2, 1)

    @cached_property
    def _forest(self) -> tuple[Router, Floats]:
        router = Router([tree.nodes for term in self.terms for tree in term.trees])
        return router, np.concatenate([table for term in self.terms for table in term.tables])


class ModelBuilder:
    """A model in the making, with its current training scores."""

    def __init__(self, X: Floats, start: float | Floats, rounds: int) -> None:
        self.X, self.start = X, start
        self.scores = constant(start, len(X))
        self.terms: list[Term] = []
        # Snapshots may fill 2 MB; past that there are 32 of them, for as long as those fit in 64 MB.
        size = self.scores.nbytes
        self._stride = rounds // max(2**21 // size, min(32, rounds // 4, 2**26 // size), 1) + 1
        self._snapshots = [self.scores]

    def add(self, term: Term, leaves: Sequence[Ints]) -> None:
        """Add a term. `scores` becomes a new array, so that the old one can be kept."""
        step = term.at_leaves(leaves)
        step += self.scores
        self.scores = step
        self.terms.append(term)
        if not len(self.terms) % self._stride:
            self._snapshots.append(step)

    def finish(self) -> Model:
        return Model(self.X, self.start, tuple(self.terms), tuple(self._snapshots), self._stride)
