"""Reading scores: one number a row for two classes, positive for the second; else one a class."""

import numpy as np
from numpy.typing import ArrayLike

from boosting.arrays import TOLERANCE, Floats, Ints, Mask, bounded_exp


def _leaders(votes: Floats) -> Mask:
    return votes >= votes.max(axis=1, keepdims=True) - TOLERANCE  # type: ignore[no-any-return]


def undecided(scores: ArrayLike) -> Mask:
    """Where the vote is tied, given scores as (rows,) or (rows, classes)."""
    f = np.asarray(scores, dtype=np.float64)
    return np.abs(f) <= TOLERANCE if f.ndim == 1 else _leaders(f).sum(axis=1) > 1


def winners(scores: Floats) -> Ints:
    """The index of the class that wins each row; in a tie, the first of those tied."""
    return (scores > TOLERANCE).astype(np.intp) if scores.ndim == 1 else _leaders(scores).argmax(axis=1)


def of_true_class(scores: Floats, codes: Ints) -> Floats:
    return scores[np.arange(len(codes)), codes]


def one_hot(codes: Ints, n_classes: int) -> Floats:
    return np.eye(n_classes)[codes]


def sigmoid(x: Floats) -> Floats:
    return 1 / (1 + bounded_exp(-x))


def softmax(x: Floats) -> Floats:
    odds = np.exp(x - x.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)  # type: ignore[no-any-return]


def probabilities(logits: Floats) -> Floats:
    """(rows, classes) probabilities from log odds."""
    return np.column_stack([sigmoid(-logits), sigmoid(logits)]) if logits.ndim == 1 else softmax(logits)
