"""A finished bagging fit, and its state at a round."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from boosting.arrays import Floats, Ints, frozen
from boosting.bagging_parts import bootstrap_counts
from boosting.run import Run, State


@dataclass(frozen=True, eq=False, repr=False)
class BaggingRun(Run):
    """Scores are averages: of the trees' values, or of ±1 votes, or past two classes each class's share."""

    y: Floats
    """Numbers, or class indices."""
    codes: Ints | None
    """Each row's index in `classes`."""
    bootstrap: bool
    baseline: float
    """The score of round 0, before there is anything to average: the mean of y, or 0 for classes."""
    training_errors: Floats
    """The share of wrong predictions, or the mean squared error, from round 0."""
    oob_errors: Floats
    """The same, with each row judged only by trees that never saw it; NaN while there are none."""

    def at(self, m: int) -> "BaggingState":
        return BaggingState(self, self._checked(m))

    def _scaled(self, total: Floats, rounds: int) -> Floats:
        return total / rounds if rounds else total + self.baseline

    def _probabilities(self, scores: Floats) -> Floats:
        if scores.ndim == 1:
            return np.column_stack([1 - scores, 1 + scores]) / 2
        return np.where(scores.any(axis=1, keepdims=True), scores, 1 / scores.shape[1])


class BaggingState(State[BaggingRun]):
    @property
    def training_error(self) -> float:
        return self.run.training_errors.item(self.round)

    @property
    def oob_error(self) -> float | None:
        error = self.run.oob_errors.item(self.round)
        return None if math.isnan(error) else error

    @cached_property
    def draws(self) -> Ints | None:
        """How often each row was drawn for this round's tree; None at round 0."""
        run = self.run
        if not self.round:
            return None
        return frozen(bootstrap_counts(run.sample_weight, run.bootstrap, run.seed, self.round))

    def _figures(self) -> dict[str, float | None]:
        return {"training_error": self.training_error, "oob_error": self.oob_error}
