"""AdaBoost (Freund and Schapire 1997), with SAMME (Zhu et al. 2009) past two classes."""

from math import exp, log

import numpy as np

from boosting.adaboost_parts import Committee, WeakLearner
from boosting.arrays import TOLERANCE, weighted_sum
from boosting.stop import Stop

TINY = 1e-300  # Stands in for an error too small for floating point.


def boost(f: Committee, learner: WeakLearner, M: int, nu: float) -> Stop | None:
    """AdaBoost: M rounds on K classes, at learning rate nu."""
    K = f.n_classes
    log_w = f.log_prior()  # w = 1/N, kept as logarithms so that none underflows.
    for m in range(1, M + 1):
        w = np.exp(log_w)

        # (1) Fit a weak learner G to the weights. Resampling may take several tries.
        for G in learner.attempts(m, w):
            # (2) Its error e is the weight of its mistakes, and must beat chance.
            e = weighted_sum(G.wrong, w)
            if e < 1 - 1 / K - TOLERANCE:
                break
            f.discard(G, e)
        else:
            return f.give_up()
        if e == 0 and not G.wrong.any():
            return f.finish_with(G)

        # (3) Its say in the vote: α = ½ ln((1 - e) / e) when K = 2.
        alpha = nu * 0.5 * (log((1 - e) / max(e, TINY)) + log(K - 1))

        # (4) Raise the weights of its mistakes: w ← w exp(-α y G) / Z.
        Z = (1 - e) * exp(-alpha) + e * exp(alpha)
        log_w += G.by_outcome(right=-alpha - log(Z), wrong=+alpha - log(Z))

        f.add(G, e, alpha, Z)  # f ← f + α G
    return None
