"""Gradient boosting (Friedman 2001, 2002), with Newton trees (Chen and Guestrin 2016) as an option."""

from boosting.gradient_ensemble import Ensemble
from boosting.gradient_learners import Learner, Slope
from boosting.losses import Loss
from boosting.stop import Stop


def boost(f: Ensemble, learner: Learner, loss: Loss, M: int, eta: float) -> Stop | None:
    """Gradient boosting: M rounds at learning rate eta, from a constant f."""
    y = f.y
    for m in range(1, M + 1):
        sample = learner.sample(m)  # All of the data, unless subsampling.
        L = loss.for_round(y, f.scores, sample.weights)  # Huber sets its δ here.

        # (1) The pseudo-residuals r = -∂L/∂f, taken at the current f.
        r = L.negative_gradient(y, f.scores)
        slope = Slope(L, y, f.scores, r)

        # (2) Fit a tree T to r by least squares. A Newton tree also uses ∂²L/∂f².
        T = learner.fit(slope, sample)
        if not T:  # Only a ±1 learner can fail, by not beating chance.
            break

        # (3) Give each leaf the value that lowers L on its rows.
        T = learner.set_leaves(T, slope, sample)

        # (4) Take a small step: f ← f + η T.
        f.add(eta, T, L)

        if learner.stop or f.stop:  # Perfect, or no better on validation data.
            break
    return learner.stop or f.stop
