"""What the bagging loop works with: a source of trees, and the crowd that they join."""

import math
from dataclasses import dataclass

import numpy as np

from boosting import data, sampling, scores
from boosting.arrays import Floats, Ints, Labels, Mask, weighted_sum
from boosting.criteria import Criterion, Impurity, SquaredError
from boosting.grow import Grower, Grown
from boosting.model import ModelBuilder, OnRound, Term, vote


def bootstrap_counts(weights: Floats, bootstrap: bool, seed: int, m: int) -> Ints:
    """How often round m draws each row. All rows with weight have equal chances."""
    chances = np.sign(weights)
    return (
        sampling.draw_counts(chances, int(chances.sum()), seed, m) if bootstrap else chances.astype(np.intp)
    )


@dataclass
class TreeLearner:
    grower: Grower
    y: Labels
    """Numbers, or class indices."""
    n_classes: int
    impurity: type[Impurity] | None
    """None in regression."""
    weights: Floats
    bootstrap: bool
    colsample: float
    seed: int

    def draw(self, m: int) -> Ints:
        return bootstrap_counts(self.weights, self.bootstrap, self.seed, m)

    def fit(self, m: int, counts: Ints) -> Grown:
        w = self.weights * counts
        features = sampling.feature_subset(self.grower.X.shape[1], self.colsample, self.seed, m)
        return self.grower.grow(self._criterion(w), data.active_rows(w), features)

    def _criterion(self, w: Floats) -> Criterion:
        if self.impurity is None:
            return SquaredError(self.y, w)
        return self.impurity(self.y, self.n_classes, w / w.sum())


class Crowd:
    """The trees' equal vote or average, and the record of its errors. `n_classes` is 0 in regression."""

    def __init__(
        self, X: Floats, y: Labels, n_classes: int, weights: Floats, rounds: int, on_round: OnRound
    ) -> None:
        self.model = ModelBuilder(X, np.zeros(n_classes) if n_classes > 2 else 0.0, rounds)
        self._y, self._n_classes, self._weights, self._on_round = y, n_classes, weights, on_round
        self._unseen_total, self._unseen_by = np.zeros_like(self.model.scores), np.zeros(len(y))
        self.baseline = 0.0 if n_classes else float(np.average(y, weights=weights))
        self.training_errors = [self._error(self.model.scores + self.baseline, weights)]
        self.oob_errors = [math.nan]

    def add(self, grown: Grown) -> None:
        tree, leaves = grown
        term = vote(tree, self._n_classes, 1.0) if self._n_classes else Term((tree,), (tree.value.copy(),))
        self.model.add(term, [leaves])
        self.training_errors.append(self._error(self.model.scores / len(self.model.terms), self._weights))

    def test_out_of_bag(self, grown: Grown, unseen: Mask) -> None:
        """Judge each row by those trees alone that were not grown on it. This ends the round."""
        (_, leaves), term = grown, self.model.terms[-1]
        self._unseen_total[unseen] = term.added_to(self._unseen_total[unseen], [leaves[unseen]])
        self._unseen_by += unseen
        average = (self._unseen_total.T / np.maximum(self._unseen_by, 1)).T
        self.oob_errors.append(self._error(average, self._weights * (self._unseen_by > 0)))
        if self._on_round:
            self._on_round(len(self.model.terms))

    def _error(self, f: Floats, w: Floats) -> float:
        """The share of wrong predictions, or the mean squared error."""
        errors = scores.winners(f) != self._y if self._n_classes else (f - self._y) ** 2
        return weighted_sum(errors, w / w.sum()) if w.any() else math.nan
