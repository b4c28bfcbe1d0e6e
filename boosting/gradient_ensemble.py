"""The sum of trees that gradient boosting builds, and the record of its losses."""

import math
from dataclasses import dataclass, field

from boosting.arrays import Floats, weighted_sum
from boosting.errors import InputError
from boosting.grow import Grown
from boosting.losses import Loss
from boosting.model import ModelBuilder, OnRound, Term
from boosting.stop import Stop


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
        self.model, self.validation = model, validation
        self.y, self._shares, self._on_round = y, w / w.sum(), on_round
        self.loss_functions: list[Loss] = []
        self.losses: list[float] = []
        self.stop: Stop | None = None
        self._measure(loss)

    @property
    def scores(self) -> Floats:
        return self.model.scores

    def add(self, eta: float, grown: list[Grown], loss: Loss) -> None:
        trees, leaves = zip(*grown, strict=True)
        term = Term(trees, tuple([eta * tree.value for tree in trees]))
        self.model.add(term, leaves)
        self._measure(loss)
        if self.validation:
            self.stop = self.validation.add(term)
        if self._on_round:
            self._on_round(len(self.model.terms))

    def _measure(self, loss: Loss) -> None:
        self.loss_functions.append(loss)
        self.losses.append(weighted_sum(loss.value(self.y, self.scores), self._shares))
        if not math.isfinite(self.losses[-1]):
            raise InputError("diverged", round=len(self.model.terms))
