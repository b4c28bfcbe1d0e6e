"""What the AdaBoost loop works with: a source of weak learners, and the committee that they join."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from boosting import data, sampling, scores
from boosting.arrays import Floats, Ints, Mask, weighted_mean
from boosting.criteria import Impurity
from boosting.grow import Grower, Grown
from boosting.model import ModelBuilder, OnRound, vote
from boosting.stop import Stop
from boosting.tree import CLASS_NODE, LEAF, NO_QUESTION, Stump, Tree

MAX_DRAWS = 20


def outvoting_alpha(earlier: float, weights: Floats) -> float:
    """A perfect learner's α. The formula's is infinite; this outvotes the `earlier` α put together."""
    return earlier + math.log(2 * np.count_nonzero(weights))


class Attempt(NamedTuple):
    """A weak learner, offered for a round."""

    grown: Grown
    wrong: Mask
    source: Literal["chosen", "weights", "draw"]

    @property
    def agreement(self) -> Floats:
        """y G(x): +1 where the learner is right, and -1 where it is wrong."""
        return 1.0 - 2.0 * self.wrong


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
        wrong = grown.tree.value.take(grown.leaves) != self.codes
        return Attempt(grown, wrong if self._rows is None else wrong & (self.prior > 0), source)

    def _planted(self, stump: Stump, w: Floats) -> Grown:
        """The caller's stump as a tree. Its gain is the fall in weighted error; missing values go right."""
        by_class = np.bincount(self.codes, w)
        questions, values = [NO_QUESTION], [stump.left]
        leaves = np.zeros(len(w), np.intp)
        if stump.feature is not None and stump.threshold is not None:
            leaves = np.where(self.grower.X[:, stump.feature] <= stump.threshold, 1, 2)
            values = [by_class.argmax(), stump.left, stump.right]
            gain = max(w[np.take(values, leaves) == self.codes].sum() - by_class.max(), 0.0)
            questions = [(stump.feature, stump.threshold, False, gain, 1, 2), NO_QUESTION, NO_QUESTION]
        reach = [(self.prior > 0) & ((leaves == node) | (q[0] != LEAF)) for node, q in enumerate(questions)]
        nodes = zip(questions, reach, values, strict=True)
        records = [(*question, rows.sum(), value, 0.0, w[rows].sum()) for question, rows, value in nodes]
        return Grown(Tree.of(records, CLASS_NODE), leaves)


class Committee:
    """The weighted vote f = Σ α G, and the record of its rounds."""

    def __init__(
        self, X: Floats, codes: Ints, n_classes: int, prior: Floats, rounds: int, on_round: OnRound
    ) -> None:
        self.codes, self.n_classes, self.prior, self._on_round = codes, n_classes, prior, on_round
        self.model = ModelBuilder(X, 0.0 if n_classes == 2 else np.zeros(n_classes), rounds)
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
        self.training_errors.append(
            min(weighted_mean(scores.wrong(self.model.scores, self.codes), self.prior), 1.0)
        )
        self.discarded.append(self._failed_draws())
        self._failures.clear()
        if G.source == "chosen":
            self.chosen.add(len(self.alphas))
        if self._on_round:
            self._on_round(len(self.alphas))

    def discard(self, G: Attempt, error: float) -> None:
        self._failures.append((G.source, float(error)))

    def give_up(self) -> Stop:
        """End the fit because nothing beat chance."""
        best = min(error for _, error in self._failures)
        return Stop("chance", len(self.alphas) + 1, best, self._failed_draws())

    def finish_with(self, G: Attempt) -> Stop:
        """End the fit with a perfect learner."""
        alpha = outvoting_alpha(sum(self.alphas), self.prior)
        self.add(G, 0.0, alpha, math.exp(-alpha))
        return Stop("perfect", len(self.alphas))

    def _failed_draws(self) -> tuple[float, ...]:
        return tuple(error for source, error in self._failures if source == "draw")
