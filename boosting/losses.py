"""The losses of gradient boosting, one small class each. y is the target and f the score."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from boosting import options, scores, search
from boosting.arrays import Floats, bounded_exp, weighted_sum
from boosting.leaves import Leaves, quantile


class Loss(ABC):
    """A convex loss. A subclass needs only the three abstract methods, which work elementwise."""

    labels: ClassVar[tuple[float, float] | None] = None
    """What y is for each of two classes; None in regression."""
    curved: ClassVar[bool] = True
    """Whether the Hessian is positive everywhere, as Newton trees need."""

    @abstractmethod
    def value(self, y: Floats, f: Floats) -> Floats: ...

    @abstractmethod
    def negative_gradient(self, y: Floats, f: Floats) -> Floats:
        """The pseudo-residual, -∂L/∂f."""

    @abstractmethod
    def hessian(self, y: Floats, f: Floats) -> Floats:
        """∂²L/∂f²."""

    def best_constant(self, y: Floats, w: Floats) -> float | Floats:
        """f₀, the constant with least loss."""
        return self.best_step(y, np.zeros(len(y)), np.ones(len(y)), w)

    def best_step(self, y: Floats, f: Floats, direction: Floats, w: Floats) -> float:
        """The ρ for which f + ρ · direction has least loss."""

        def derivatives(rho: float) -> tuple[float, float]:
            moved = f + rho * direction
            slope = -(w * direction * self.negative_gradient(y, moved)).sum()
            return float(slope), float((w * direction**2 * self.hessian(y, moved)).sum())

        return search.minimum(derivatives)

    def leaf_values(self, leaves: Leaves) -> Floats:
        """A value for each leaf that lowers the loss: unless overridden, one Newton step, Σr / Σh."""
        return leaves.newton_step()

    def for_round(self, y: Floats, f: Floats, w: Floats) -> "Loss":
        """The loss to use in a round that starts from f."""
        return self

    def probabilities(self, f: Floats) -> Floats:
        """(rows, classes) probabilities, for a loss that has `labels`."""
        return scores.probabilities(f)


@dataclass(frozen=True)
class Squared(Loss):
    """½ (y - f)²."""

    def value(self, y: Floats, f: Floats) -> Floats:
        return 0.5 * (y - f) ** 2

    def negative_gradient(self, y: Floats, f: Floats) -> Floats:
        return y - f

    def hessian(self, y: Floats, f: Floats) -> Floats:
        return np.ones(np.broadcast(y, f).shape)

    def best_constant(self, y: Floats, w: Floats) -> float:
        return weighted_sum(y, w) / float(np.add.reduce(w))


@dataclass(frozen=True)
class Quantile(Loss):
    """q (y - f) where y is above f, and (1 - q) (f - y) where it is below."""

    q: float = 0.9
    curved = False

    def __post_init__(self) -> None:
        options.keep(self, q=options.number("quantile", self.q, 0, 1, "()"))

    def value(self, y: Floats, f: Floats) -> Floats:
        return (y - f) * self.negative_gradient(y, f)

    def negative_gradient(self, y: Floats, f: Floats) -> Floats:
        return np.where(y > f, self.q, np.where(y < f, self.q - 1, 0.0))

    def hessian(self, y: Floats, f: Floats) -> Floats:
        return np.zeros(np.broadcast(y, f).shape)

    def best_constant(self, y: Floats, w: Floats) -> float:
        return quantile(y, w, self.q)

    def leaf_values(self, leaves: Leaves) -> Floats:
        return leaves.shrunk(leaves.quantile(leaves.y - leaves.f, self.q))


class Absolute(Quantile):
    """|y - f|, which is twice the quantile loss at q = ½."""

    def __init__(self) -> None:
        super().__init__(0.5)

    def negative_gradient(self, y: Floats, f: Floats) -> Floats:
        return np.sign(y - f)

    def __repr__(self) -> str:
        return "Absolute()"


@dataclass(frozen=True)
class Huber(Loss):
    """Squared within δ of y, and linear beyond. Unless given, δ is a quantile of |y - f|, each round anew."""

    delta: float | None = None
    q: float = 0.9
    curved = False

    def __post_init__(self) -> None:
        options.keep(self, q=options.share("quantile", self.q))
        if self.delta is not None:
            options.keep(self, delta=options.non_negative("delta", self.delta))

    def value(self, y: Floats, f: Floats) -> Floats:
        clipped = self.negative_gradient(y, f)
        return clipped * (y - f - clipped / 2)

    def negative_gradient(self, y: Floats, f: Floats) -> Floats:
        delta = self._delta(y - f)
        return np.clip(y - f, -delta, delta)

    def hessian(self, y: Floats, f: Floats) -> Floats:
        return np.where(np.abs(y - f) <= self._delta(y - f), 1.0, 0.0)

    def best_constant(self, y: Floats, w: Floats) -> float | Floats:
        """With δ yet to be set, the median, as in Friedman (2001)."""
        return quantile(y, w, 0.5) if self.delta is None else super().best_constant(y, w)

    def leaf_values(self, leaves: Leaves) -> Floats:
        errors = leaves.y - leaves.f
        medians = leaves.quantile(errors, 0.5)
        return leaves.shrunk(medians + leaves.mean(self.negative_gradient(errors, medians[leaves.index])))

    def for_round(self, y: Floats, f: Floats, w: Floats) -> "Huber":
        return replace(self, delta=self._delta(y - f, w))

    def _delta(self, errors: Floats, w: Floats | None = None) -> float:
        if self.delta is not None:
            return self.delta
        return quantile(np.abs(errors).ravel(), np.ones(np.size(errors)) if w is None else w, self.q)


def _log_odds(y: Floats, w: Floats) -> float:
    return math.log(w[y > 0].sum()) - math.log(w[y <= 0].sum())


@dataclass(frozen=True)
class LogLoss(Loss):
    """ln(1 + exp(f)) - y f, for y = 0 or 1."""

    labels = (0.0, 1.0)

    def value(self, y: Floats, f: Floats) -> Floats:
        return np.log1p(np.exp(-np.abs(f))) + np.maximum((1 - 2 * y) * f, 0.0)

    def negative_gradient(self, y: Floats, f: Floats) -> Floats:
        sign = 2 * y - 1
        return sign * scores.sigmoid(-sign * f)  # y - σ(f), with no rounding of σ(f) to 1.

    def hessian(self, y: Floats, f: Floats) -> Floats:
        p = scores.sigmoid(-np.abs(f))  # The smaller of σ(f) and 1 - σ(f).
        return p * (1 - p)

    def best_constant(self, y: Floats, w: Floats) -> float:
        return _log_odds(y, w)


@dataclass(frozen=True)
class Exponential(Loss):
    """exp(-y f), for y = ±1."""

    labels = (-1.0, 1.0)

    def value(self, y: Floats, f: Floats) -> Floats:
        return bounded_exp(-y * f)

    def negative_gradient(self, y: Floats, f: Floats) -> Floats:
        return y * self.value(y, f)

    def hessian(self, y: Floats, f: Floats) -> Floats:
        return self.value(y, f)

    def best_constant(self, y: Floats, w: Floats) -> float:
        return _log_odds(y, w) / 2

    def probabilities(self, f: Floats) -> Floats:
        return scores.probabilities(2 * f)


@dataclass(frozen=True)
class Softmax(Loss):
    """Log loss on K classes: -ln softmax(f)[y], with y a class index and f of shape (rows, K)."""

    def value(self, y: Floats, f: Floats) -> Floats:
        shifted = f - f.max(axis=1, keepdims=True)
        log_total: Floats = np.log(np.exp(shifted).sum(axis=1))
        return log_total - scores.of_true_class(shifted, y.astype(np.intp))

    def negative_gradient(self, y: Floats, f: Floats) -> Floats:
        return scores.one_hot(y.astype(np.intp), f.shape[1]) - scores.softmax(f)

    def hessian(self, y: Floats, f: Floats) -> Floats:
        """The diagonal, p (1 - p)."""
        p = scores.softmax(f)
        return p * (1 - p)

    def best_constant(self, y: Floats, w: Floats) -> Floats:
        log_priors = np.log(np.bincount(y.astype(np.intp), w))
        return log_priors - float(log_priors.mean())

    def leaf_values(self, leaves: Leaves) -> Floats:
        K: int = leaves.f.shape[1]
        return (K - 1) / K * leaves.newton_step()


LOSSES: dict[str, type[Loss]] = {
    "squared": Squared,
    "absolute": Absolute,
    "huber": Huber,
    "quantile": Quantile,
    "log": LogLoss,
    "exponential": Exponential,
}
