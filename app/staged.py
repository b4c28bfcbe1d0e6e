"""A run's error on some points, round by round."""

from __future__ import annotations

import numpy as np

from boosting import BaggingRun, Run, scores
from boosting.arrays import Floats
from boosting.datasets import Dataset

from .lesson import Progress


def errors_by_round(run: Run, data: Dataset, progress: Progress = lambda _: None) -> Floats:
    """From round 0: the mean squared error, or the share of points that are wrong.

    Boosting's rare ties count as wrong. Equal votes tie often, so bagging's go as `predict` says.
    """
    codes = None if run.classes is None else np.searchsorted(run.classes, data.y)
    errors = []
    for m, f in enumerate(run.staged_scores(data.X)):
        progress(m / (run.rounds + 1))
        missed = (data.y - f) ** 2 if codes is None else scores.winners(f) != codes
        if codes is not None and not isinstance(run, BaggingRun):
            missed |= scores.undecided(f)
        errors.append(missed.mean())
    return np.array(errors)
