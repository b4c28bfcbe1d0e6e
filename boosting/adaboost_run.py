"""A finished AdaBoost fit, and its state at a round."""

import sys
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np

from boosting import sampling
from boosting import scores as reading
from boosting.arrays import Floats, Ints, Labels, Mask, bounded_exp, frozen
from boosting.run import Run, State


@dataclass(frozen=True, eq=False, repr=False)
class AdaBoostRun(Run):
    classes: Labels
    codes: Ints
    """Each row's index in `classes`."""
    prior: Floats
    """The weights of round 0: 1/N, or the sample weights normalised."""
    learning_rate: float
    resample: bool
    errors: Floats
    alphas: Floats
    zs: Floats
    training_errors: Floats
    """From round 0, so one longer than `errors`, `alphas` and `zs`."""
    discarded: tuple[tuple[float, ...], ...]
    chosen: frozenset[int]
    """The rounds that kept the caller's stump."""

    @cached_property
    def bounds(self) -> Floats:
        """∏Z, from round 0. Past two classes Z can exceed 1, so the product is kept from overflowing."""
        products = accumulate(self.zs.tolist(), lambda b, z: min(b * z, sys.float_info.max), initial=1.0)
        return frozen(np.array(list(products)))

    def at(self, m: int) -> "AdaBoostState":
        return AdaBoostState(self, self._checked(m))

    def _say(self, index: int) -> float:
        return self.alphas.item(index)

    def _probabilities(self, scores: Floats) -> Floats:
        return reading.probabilities(2 * scores)


class AdaBoostState(State[AdaBoostRun]):
    """`error`, `alpha` and `z` are None at round 0."""

    @property
    def error(self) -> float | None:
        return self._this_round(self.run.errors)

    @property
    def alpha(self) -> float | None:
        return self._this_round(self.run.alphas)

    @property
    def z(self) -> float | None:
        return self._this_round(self.run.zs)

    @property
    def bound(self) -> float:
        return self.run.bounds.item(self.round)

    @property
    def training_error(self) -> float:
        return self.run.training_errors.item(self.round)

    @property
    def chosen(self) -> bool:
        """Whether this round's learner is the caller's stump."""
        return self.round in self.run.chosen

    @property
    def discarded(self) -> tuple[float, ...]:
        """The errors of this round's draws that did not beat chance."""
        return self.run.discarded[self.round - 1] if self.round else ()

    @cached_property
    def weights(self) -> Floats:
        return self._weights(self.scores)

    @cached_property
    def weights_before(self) -> Floats:
        return self._weights(self.scores_before)

    @cached_property
    def residuals(self) -> Floats:
        """The negative gradient of exponential loss: y exp(-y f), or one column a class."""
        return self._residuals(self.scores)

    @cached_property
    def residuals_before(self) -> Floats:
        return self._residuals(self.scores_before)

    @cached_property
    def mistakes(self) -> Mask:
        """The rows that this round's learner gets wrong."""
        codes = self.run.codes
        return frozen(np.not_equal(self.tree.predict(self.run.X) if self.tree else codes, codes))

    @cached_property
    def undecided(self) -> Mask:
        """The rows on which the ensemble's vote is tied."""
        return frozen(reading.undecided(self.scores))

    @cached_property
    def draws(self) -> Ints | None:
        """How often each row was drawn for this round's learner; None unless it was fitted to a draw."""
        run = self.run
        if not run.resample or not self.round or self.chosen:
            return None
        n = int(np.count_nonzero(run.prior))
        return frozen(sampling.draw_counts(self.weights_before, n, run.seed, self.round, len(self.discarded)))

    def _this_round(self, by_round: Floats) -> float | None:
        return by_round.item(self.round - 1) if self.round else None

    def _margins(self, scores: Floats) -> Floats:
        """y f; past two classes, twice the true class's lead over the mean vote, which is the same thing."""
        if scores.ndim == 1:
            return (2 * self.run.codes - 1) * scores
        mean: Floats = scores.mean(axis=1)
        return 2 * (reading.of_true_class(scores, self.run.codes) - mean)

    def _weights(self, scores: Floats) -> Floats:
        with np.errstate(divide="ignore"):
            return frozen(reading.softmax(np.log(self.run.prior) - self._margins(scores)))

    def _residuals(self, scores: Floats) -> Floats:
        loss, K = bounded_exp(-self._margins(scores)), len(self.run.classes)
        directions = 2 * (reading.one_hot(self.run.codes, K) - 1 / K)
        return frozen(directions[:, 1] * loss if K == 2 else directions * loss[:, None])

    def _figures(self) -> dict[str, float | None]:
        return {name: getattr(self, name) for name in ("error", "alpha", "z", "training_error", "bound")}
