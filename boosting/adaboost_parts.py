"""What the AdaBoost loop works with: a source of weak learners, and the committee that they join."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from boosting import data, sampling, scores
from boosting.arrays import TOLERANCE, Floats, Ints, Mask, sums_by, weighted_sum
from boosting.criteria import Impurity
from boosting.draft import Node
from boosting.grow import Grower, Grown
from boosting.model import ModelBuilder, OnRound, vote
from boosting.stop import Stop
from boosting.tree import Stump

MAX_DRAWS = 20


def outvoting_alpha(earlier: float, weights: Floats) -> float:
    """A perfect learner's α. The formula's is infinite; this outvotes the `earlier` α put together."""
    return earlier + math.log(2 * np.count_nonzero(weights))


class Attempt(NamedTuple):
    """A weak learner, offered for a round."""

    grown: Grown
    wrong: Mask
    source: Literal["chosen", "weights", "draw"]

    def by_outcome(self, right: float, wrong: float) -> Floats:
        """For each row, one number if the learner gets it right and the other if not."""
        return np.array([right, wrong]).take(self.wrong)


@dataclass
class WeakLearner:
    grower: Grower
    impurity: type[Impurity]
    codes: Ints
    n_classes: int
    prior: Floats
    resample: bool
    seed: int
    chosen: Mapping[int, Stump]
    """The caller's stumps by round, with class indices for labels."""

    def __post_init__(self) -> None:
        self._rows = data.active_rows(self.prior)

    def attempts(self, m: int, w: Floats) -> Iterator[Attempt]:
        """Round m's learners to try: the caller's if any, then one fitted to w or to each draw from it."""
        if m in self.chosen:
            yield self._judged(self._planted(self.chosen[m], w), "chosen")
        if not self.resample:
            yield self._judged(self._fitted(w, self._rows), "weights")
            return
        n = int(np.count_nonzero(self.prior))
        for attempt in range(MAX_DRAWS):
            counts = sampling.draw_counts(w, n, self.seed, m, attempt)
            yield self._judged(self._fitted(counts / n, np.flatnonzero(counts)), "draw")

    def _fitted(self, w: Floats, rows: Ints | None) -> Grown:
        return self.grower.grow(self.impurity(self.codes, self.n_classes, w), rows)

    def _judged(self, grown: Grown, source: Literal["chosen", "weights", "draw"]) -> Attempt:
        wrong = grown.tree.value[grown.leaves] != self.codes
        return Attempt(grown, wrong if self._rows is None else wrong & (self.prior > 0), source)

    def _planted(self, stump: Stump, w: Floats) -> Grown:
        """The caller's stump as a tree. Its gain is the fall in weighted error; missing values go right."""
        rows = np.flatnonzero(self.prior)
        root, labels = Node(rows), [stump.left]
        if stump.feature is not None and stump.threshold is not None:
            left = self.grower.X[:, stump.feature] <= stump.threshold
            correct = weighted_sum(np.where(left, stump.left, stump.right) == self.codes, w)
            gain = max(correct - sums_by(self.codes, w).max(), 0.0)
            root.split((stump.feature, stump.threshold, False), gain, rows[left[rows]], rows[~left[rows]])
            labels += stump.left, stump.right
        tree, leaves = self.grower.finish(root, self.impurity(self.codes, self.n_classes, w), self._rows)
        return Grown(tree.with_leaf_values(labels), leaves)


class Committee:
    """The weighted vote f = Σ α G, and the record of its rounds."""

    def __init__(
        self, X: Floats, codes: Ints, n_classes: int, prior: Floats, rounds: int, on_round: OnRound
    ) -> None:
        self.codes, self.n_classes, self.prior, self._on_round = codes, n_classes, prior, on_round
        self.model = ModelBuilder(X, 0.0 if n_classes == 2 else np.zeros(n_classes), rounds)
        self._signs, self._uniform = 2.0 * codes - 1, prior.min() == prior.max()
        self.errors: list[float] = []
        self.alphas: list[float] = []
        self.zs: list[float] = []
        self.training_errors = [1.0]  # With no votes yet, every row is undecided.
        self.discarded: list[tuple[float, ...]] = []
        self.chosen: set[int] = set()
        self._failures: list[tuple[str, float]] = []

    def log_prior(self) -> Floats:
        with np.errstate(divide="ignore"):
            return np.log(self.prior)

    def add(self, G: Attempt, error: float, alpha: float, z: float) -> None:
        self.model.add(vote(G.grown.tree, self.n_classes, alpha), [G.grown.leaves])
        self.errors.append(error)
        self.alphas.append(alpha)
        self.zs.append(z)
        self.training_errors.append(self._training_error())
        self.discarded.append(self._failed_draws() if self._failures else ())
        self._failures.clear()
        if G.source == "chosen":
            self.chosen.add(len(self.alphas))
        if self._on_round:
            self._on_round(len(self.alphas))

    def discard(self, G: Attempt, error: float) -> None:
        self._failures.append((G.source, error))

    def give_up(self) -> Stop:
        """End the fit because nothing beat chance."""
        best = min(error for _, error in self._failures)
        return Stop("chance", len(self.alphas) + 1, best, self._failed_draws())

    def finish_with(self, G: Attempt) -> Stop:
        """End the fit with a perfect learner."""
        alpha = outvoting_alpha(math.fsum(self.alphas), self.prior)
        self.add(G, 0.0, alpha, math.exp(-alpha))
        return Stop("perfect", len(self.alphas))

    def _training_error(self) -> float:
        """The share of the prior on rows whose true class does not win outright."""
        f = self.model.scores
        if f.ndim == 1:
            wrong = f * self._signs <= TOLERANCE
        else:
            wrong = scores.undecided(f) | (scores.winners(f) != self.codes)
        return (
            int(np.count_nonzero(wrong)) / len(f)
            if self._uniform
            else min(weighted_sum(wrong, self.prior), 1.0)
        )

    def _failed_draws(self) -> tuple[float, ...]:
        return tuple(error for source, error in self._failures if source == "draw")
