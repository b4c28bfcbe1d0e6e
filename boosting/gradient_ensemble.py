"""The sum of trees that gradient boosting builds, and the record of its losses."""

import math
from dataclasses import dataclass, field

import numpy as np

from boosting.arrays import Floats, weighted_sum
from boosting.errors import InputError
from boosting.grow import Grown
from boosting.losses import Loss, Squared
from boosting.model import ModelBuilder, OnRound, Term
from boosting.stop import Stop

_SMALL, _MOST_WAITING = 500, 64  # Rows, and rounds.


@dataclass
class Validation:
    """Held-out rows. They are judged by one fixed loss, so that rounds can be compared."""

    X: Floats
    y: Floats
    scores: Floats
    loss: Loss
    patience: int | None
    losses: list[float] = field(default_factory=list)
    best_round: int = 0

    def __post_init__(self) -> None:
        self._measure()

    def add(self, term: Term) -> Stop | None:
        """Follow a round, and call a stop once `patience` rounds have brought no new best."""
        self.scores = term.added_to(self.scores, [tree.apply(self.X) for tree in term.trees])
        m = self._measure()
        if self.losses[m] < self.losses[self.best_round]:
            self.best_round = m
        return Stop("early", m, best_round=self.best_round) if m - self.best_round == self.patience else None

    def _measure(self) -> int:
        self.losses.append(float(self.loss.value(self.y, self.scores).mean()))
        return len(self.losses) - 1


class TrainingLosses:
    """By round, the loss function and its weighted mean.

    Squared loss cannot diverge, so on a small table its rounds wait and are measured together.
    """

    def __init__(self, y: Floats, w: Floats) -> None:
        self.functions: list[Loss] = []
        self._y, self._shares = y, w / w.sum()
        self._means: list[float] = []
        self._waiting: list[Floats] = []

    def add(self, loss: Loss, f: Floats) -> None:
        self.functions.append(loss)
        if type(loss) is Squared and f.size <= _SMALL:
            self._waiting.append(f)
            if len(self._waiting) == _MOST_WAITING:
                self._catch_up()
            return
        self._catch_up()
        self._means.append(weighted_sum(loss.value(self._y, f), self._shares))
        if not math.isfinite(self._means[-1]):
            raise InputError("diverged", round=len(self._means) - 1)

    def finish(self) -> Floats:
        self._catch_up()
        return np.array(self._means)

    def _catch_up(self) -> None:
        if self._waiting:
            values = Squared().value(self._y, np.array(self._waiting))
            self._means += np.add.reduce(values * self._shares, 1).tolist()
            self._waiting.clear()


class Ensemble:
    """f = f₀ + η Σ T."""

    def __init__(
        self,
        model: ModelBuilder,
        y: Floats,
        w: Floats,
        loss: Loss,
        validation: Validation | None,
        on_round: OnRound,
    ) -> None:
        self.model, self.scores, self.validation = model, model.scores, validation
        self.y, self._on_round, self.losses = y, on_round, TrainingLosses(y, w)
        self.stop: Stop | None = None
        self.losses.add(loss, self.scores)

    def add(self, eta: float, grown: list[Grown], loss: Loss) -> None:
        trees, tables, reached = [], [], []
        for tree, leaves in grown:
            trees.append(tree)
            tables.append(tree.value * eta)
            reached.append(leaves)
        term = Term(tuple(trees), tuple(tables))
        self.model.add(term, reached)
        self.scores = self.model.scores
        self.losses.add(loss, self.scores)
        if self.validation:
            self.stop = self.validation.add(term)
        if self._on_round:
            self._on_round(len(self.model.terms))
