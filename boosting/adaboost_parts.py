"""What the AdaBoost loop works with: a source of weak learners, and the committee that they join."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Literal

import numpy as np

from boosting import data, sampling
from boosting.arrays import TOLERANCE, Floats, Ints, Mask, sums_by, weighted_sum
from boosting.criteria import Impurity
from boosting.draft import Draft
from boosting.grow import Grower, Grown
from boosting.model import ModelBuilder, OnRound, vote
from boosting.stop import Stop
from boosting.tree import Stump

MAX_DRAWS = 20
_BATCH = 2**14

Source = Literal["chosen", "weights", "draw"]


def outvoting_alpha(earlier: float, weights: Floats) -> float:
    """A perfect learner's α. The formula's is infinite; this outvotes the `earlier` α put together."""
    return earlier + math.log(2 * np.count_nonzero(weights))


@dataclass(slots=True)
class Attempt:
    """A weak learner, offered for a round."""

    grown: Grown
    wrong: Mask
    source: Source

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
        self._criterion = self.impurity(self.codes, self.n_classes, self.prior)

    def attempts(self, m: int, w: Floats) -> Iterable[Attempt]:
        """Round m's learners to try: the caller's if any, then one fitted to w or to each draw from it."""
        fitted = self._drawn(m, w) if self.resample else [self._fitted(w, self._rows, "weights")]
        if m in self.chosen:
            return chain([self._judged(self._planted(self.chosen[m], w), "chosen")], fitted)
        return fitted

    def _drawn(self, m: int, w: Floats) -> Iterator[Attempt]:
        n = int(np.count_nonzero(self.prior))
        for attempt in range(MAX_DRAWS):
            counts = sampling.draw_counts(w, n, self.seed, m, attempt)
            yield self._fitted(counts / n, np.flatnonzero(counts), "draw")

    def _fitted(self, w: Floats, rows: Ints | None, source: Source) -> Attempt:
        return self._judged(self.grower.grow(self._criterion.reweigh(w), rows), source)

    def _judged(self, grown: Grown, source: Source) -> Attempt:
        tree, leaves = grown
        wrong = tree.value.take(leaves) != self.codes
        return Attempt(grown, wrong if self._rows is None else wrong & (self.prior > 0), source)

    def _planted(self, stump: Stump, w: Floats) -> Grown:
        """The caller's stump as a tree. Its gain is the fall in weighted error; missing values go right."""
        active, labels = self.prior > 0, [stump.left]
        draft = Draft(len(active), int(active.sum()))
        if stump.feature is not None and stump.threshold is not None:
            left = self.grower.X[:, stump.feature] <= stump.threshold
            correct = weighted_sum(np.where(left, stump.left, stump.right) == self.codes, w)
            gain = max(correct - sums_by(self.codes, w, self.n_classes).max(), 0.0)
            draft.splits[0] = stump.feature, stump.threshold, False, gain, 1
            draft.counts += int((active & left).sum()), int((active & ~left).sum())
            draft.leaves[:] = np.where(left, 1, 2)
            labels += stump.left, stump.right
        tree, leaves = self.grower.finish(draft, self._criterion.reweigh(w), self._rows)
        return tree.with_leaf_values(labels), leaves


class TrainingErrors:
    """By round, the share of the prior on rows whose true class does not win outright.

    Rounds wait to be judged together, which on a small table is far quicker than one by one.
    """

    def __init__(self, codes: Ints, prior: Floats) -> None:
        self._codes, self._prior, self._uniform = codes, prior, prior.min() == prior.max()
        self._signs = 2.0 * codes - 1
        self._errors = [1.0]  # With no votes yet, every row is undecided.
        self._waiting: list[Floats] = []

    def add(self, f: Floats) -> None:
        self._waiting.append(f)
        if len(self._waiting) * f.size >= _BATCH:
            self._judge()

    def finish(self) -> Floats:
        if self._waiting:
            self._judge()
        return np.array(self._errors)

    def _judge(self) -> None:
        f = np.array(self._waiting)
        self._waiting.clear()
        if f.ndim == 2:
            f *= self._signs
            wrong = f <= TOLERANCE
        else:
            own = np.take_along_axis(f, self._codes[None, :, None], 2)
            wrong = np.count_nonzero(f >= own - TOLERANCE, axis=2) > 1
        if self._uniform:
            self._errors += [int(count) / len(self._codes) for count in map(np.count_nonzero, wrong)]
        else:
            self._errors += [min(weighted_sum(row, self._prior), 1.0) for row in wrong]


class Committee:
    """The weighted vote f = Σ α G, and the record of its rounds."""

    def __init__(
        self, X: Floats, codes: Ints, n_classes: int, prior: Floats, rounds: int, on_round: OnRound
    ) -> None:
        self.n_classes, self.prior, self._on_round = n_classes, prior, on_round
        self.model = ModelBuilder(X, 0.0 if n_classes == 2 else np.zeros(n_classes), rounds)
        self.errors: list[float] = []
        self.alphas: list[float] = []
        self.zs: list[float] = []
        self.training_errors = TrainingErrors(codes, prior)
        self.discarded: list[tuple[float, ...]] = []
        self.chosen: set[int] = set()
        self._failures: list[tuple[Source, float]] = []

    def log_prior(self) -> Floats:
        with np.errstate(divide="ignore"):
            return np.log(self.prior)

    def add(self, G: Attempt, error: float, alpha: float, z: float) -> None:
        tree, leaves = G.grown
        self.model.add(vote(tree, self.n_classes, alpha), [leaves])
        self.errors.append(error)
        self.alphas.append(alpha)
        self.zs.append(z)
        self.training_errors.add(self.model.scores)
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

    def _failed_draws(self) -> tuple[float, ...]:
        return tuple(error for source, error in self._failures if source == "draw")
