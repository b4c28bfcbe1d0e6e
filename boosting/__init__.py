"""Boosting, one round at a time: every fit is a `Run` whose every round can be inspected."""

from boosting import theory
from boosting.adaboost_fit import adaboost
from boosting.adaboost_run import AdaBoostRun, AdaBoostState
from boosting.arrays import TOLERANCE
from boosting.errors import InputError
from boosting.run import Run, State
from boosting.scores import undecided
from boosting.stop import Stop
from boosting.tree import Stump, Tree

__all__ = [
    "TOLERANCE",
    "AdaBoostRun",
    "AdaBoostState",
    "InputError",
    "Run",
    "State",
    "Stop",
    "Stump",
    "Tree",
    "adaboost",
    "theory",
    "undecided",
]
