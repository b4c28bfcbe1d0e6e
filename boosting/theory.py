"""Why AdaBoost works: its edges, bounds and margins, and the loss that each round minimises.

    training error <= mean exp(-y f) = ∏Z <= exp(-2 Σγ²) <= exp(-2 m γ_min²)

The first two steps hold for any two-class run, and the last two where `bounds_apply`.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from boosting import options
from boosting.adaboost_run import AdaBoostRun
from boosting.arrays import Floats
from boosting.columns import midpoint
from boosting.errors import InputError
from boosting.scores import of_true_class


def edges(run: AdaBoostRun) -> Floats:
    """By how much each round's learner beats chance: γ = ½ - e, or 1 - 1/K - e with K classes."""
    return 1 - 1 / len(run.classes) - run.errors


def bounds_apply(run: AdaBoostRun) -> bool:
    """Whether the two edge bounds lie above ∏Z: with two classes, at learning rate 1.

    A perfect round is no exception. Its Z is at most 1/(2N) <= ¼, which is under exp(-2γ²) = 0.607.
    """
    return len(run.classes) == 2 and run.learning_rate == 1


def edge_bounds(run: AdaBoostRun) -> Floats:
    """exp(-2 Σγ²) from round 0. It is a bound only if `bounds_apply`."""
    squares: Floats = np.append(0.0, np.cumsum(edges(run) ** 2))
    return np.exp(-2 * squares)


def least_edge_bounds(run: AdaBoostRun) -> Floats:
    """exp(-2 m γ_min²) from round 0, over the first m edges. It is a bound only if `bounds_apply`."""
    squares: Floats = np.arange(run.rounds + 1) * np.append(0.0, np.minimum.accumulate(edges(run))) ** 2
    return np.exp(-2 * squares)


def margins(run: AdaBoostRun, m: int) -> Floats:
    """Each row's y f / Σα after round m, in [-1, 1]; with K classes, the true class's lead on the next."""
    scores = run.at(m).scores
    if scores.ndim == 1:
        lead = (2 * run.codes - 1) * scores
    else:
        rivals = np.where(run.codes[:, None] == np.arange(len(run.classes)), -np.inf, scores)
        lead = of_true_class(scores, run.codes) - rivals.max(axis=1)
    return np.clip(lead / (run.alphas[:m].sum() or 1.0), -1, 1)


def margin_bound(run: AdaBoostRun, m: int, theta: ArrayLike) -> Floats:
    """exp(θ Σα) ∏Z after round m, which bounds the share of margins <= θ. It may exceed 1."""
    _require_two_classes(run, "The margin bound")
    m = run.at(m).round
    # A perfect round's Z = exp(-α) can underflow, so its logarithm comes from α.
    log_zs = np.log(run.zs[:m], where=run.zs[:m] > 0, out=-run.alphas[:m])
    exponent: Floats = np.asarray(theta, dtype=np.float64) * run.alphas[:m].sum() + log_zs.sum()
    return np.exp(np.minimum(exponent, 700.0))


def loss_along(error: float, alpha: ArrayLike) -> Floats:
    """Z(α) = (1 - e) exp(-α) + e exp(α): the factor by which a step α multiplies the exponential loss."""
    step = np.asarray(alpha, dtype=np.float64)
    return (1 - error) * np.exp(-step) + error * np.exp(step)


def best_alpha(error: float, n_classes: int = 2) -> float:
    """½ ln((1 - e) / e) + ½ ln(K - 1): infinite at e = 0 or 1, and with two classes the minimum of Z(α)."""
    n_classes = options.integer("n_classes", n_classes, 2)
    if options.number("error", error, 0, 1) in (0, 1):
        return math.copysign(math.inf, 0.5 - error)
    return 0.5 * (math.log1p(-error) - math.log(error) + math.log(n_classes - 1))


def rounds_to_zero(gamma: float, n: int) -> int:
    """The fewest rounds M with (1 - 4γ²)^(M/2) < 1/n: enough for no training error if every edge is >= γ."""
    gamma, n = options.number("gamma", gamma, 1e-100, 0.5), options.integer("n", n, 1)
    return 1 if gamma == 0.5 else math.floor(-2 * math.log(n) / math.log1p(-4 * gamma**2) + 1e-9) + 1


def stump_errors(run: AdaBoostRun, m: int, feature: int) -> tuple[Floats, Floats]:
    """A feature's thresholds, and at each the error of "classes[1] on the right" under round m's weights.

    The opposite stump's error is 1 minus this. Missing values go right. m may be `run.rounds + 1`.
    """
    _require_two_classes(run, "stump_errors")
    w = run.at(options.integer("round", m, 1, run.rounds + 1) - 1).weights
    x = run.X[:, options.integer("feature", feature, 0, run.X.shape[1] - 1)]
    rows = (run.prior > 0) & ~np.isnan(x)
    values, ranks = np.unique(x[rows], return_inverse=True)
    # With all rows on the right, class 0 is wrong. Moving a row left adds its weight, or takes it off.
    changes = np.bincount(ranks, (w * (2 * run.codes - 1))[rows])
    errors = w[run.codes == 0].sum() + np.cumsum(changes[:-1])
    return np.array(list(map(midpoint, values[:-1].tolist(), values[1:].tolist()))), np.clip(errors, 0, 1)


def _require_two_classes(run: AdaBoostRun, what: str) -> None:
    if len(run.classes) != 2:
        raise InputError("two_classes_only", what=what, found=len(run.classes))
