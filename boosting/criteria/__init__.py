"""How a tree scores its cuts and fills its nodes."""

from boosting.criteria.base import Counts, Criterion
from boosting.criteria.classification import IMPURITIES, Gini, Impurity, StumpError, impurity
from boosting.criteria.regression import FLAT, SquaredError

__all__ = [
    "FLAT",
    "IMPURITIES",
    "Counts",
    "Criterion",
    "Gini",
    "Impurity",
    "SquaredError",
    "StumpError",
    "impurity",
]
