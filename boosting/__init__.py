"""Boosting, one round at a time: every fit is a `Run` whose every round can be inspected."""

from boosting import losses, theory
from boosting.adaboost_fit import adaboost
from boosting.adaboost_run import AdaBoostRun, AdaBoostState
from boosting.arrays import TOLERANCE
from boosting.bagging_fit import bagging
from boosting.bagging_run import BaggingRun, BaggingState
from boosting.errors import InputError
from boosting.gradient_fit import gradient_boost
from boosting.gradient_run import GradientRun, GradientState
from boosting.losses import Loss
from boosting.run import Run, State
from boosting.scores import undecided
from boosting.stop import Stop
from boosting.tree import Stump, Tree

__all__ = [
    "TOLERANCE",
    "AdaBoostRun",
    "AdaBoostState",
    "BaggingRun",
    "BaggingState",
    "GradientRun",
    "GradientState",
    "InputError",
    "Loss",
    "Run",
    "State",
    "Stop",
    "Stump",
    "Tree",
    "adaboost",
    "bagging",
    "gradient_boost",
    "losses",
    "theory",
    "undecided",
]
