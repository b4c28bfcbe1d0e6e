"""Seeded toy data, and the small tables that textbooks work by hand.

Shared links name these sets, so their points must never change. Hence `RandomState`, whose
stream NumPy has frozen, and the rounding, which hides last-digit differences between platforms.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Sample = tuple[Floats, NDArray[Any]]


@dataclass(frozen=True)
class Dataset:
    X: Floats
    y: NDArray[Any]
    features: tuple[str, ...]
    target: str = "y"
    flipped: tuple[int, ...] = ()  # rows whose label was made wrong on purpose


def _alternate(size: int) -> NDArray[np.int64]:
    return np.where(np.arange(size) % 2 == 0, 1, -1)


def _polar(radius: Floats | float, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _moons(random: RandomState, size: int) -> Sample:
    y = _alternate(size)
    arc = _polar(1.0, random.uniform(0, np.pi, size))
    return np.where(y[:, None] > 0, arc, [1, 0.5] - arc), y


def _circles(random: RandomState, size: int) -> Sample:
    y = _alternate(size)
    return _polar(np.where(y > 0, 0.5, 1.3), random.uniform(0, 2 * np.pi, size)), y


def _blobs(random: RandomState, size: int) -> Sample:
    y = _alternate(size)
    return y[:, None] * [-0.55, 0.45] + random.normal(0, 0.35, (size, 2)), y


def _diagonal(random: RandomState, size: int) -> Sample:
    y = _alternate(size)
    X = np.sort(random.uniform(-1.3, 1.3, (size, 2)), axis=1)
    return np.where(y[:, None] > 0, X, X[:, ::-1]), y


def _xor(random: RandomState, size: int) -> Sample:
    y = _alternate(size)
    side = np.where(np.arange(size) % 4 < 2, 1, -1)
    return random.uniform(0.15, 1.3, (size, 2)) * np.column_stack([side, side * y]), y


def _spiral(random: RandomState, size: int) -> Sample:
    y = _alternate(size)
    along = np.sqrt(random.uniform(0.02, 1, size))
    return y[:, None] * _polar(2.4 * along, 2.5 * np.pi * along), y


def _three(random: RandomState, size: int) -> Sample:
    y = np.arange(size) % 3
    X = _polar(0.9, 2 * np.pi * y / 3 + 0.9) + random.normal(0, 0.35, (size, 2))
    return X, np.array(["A", "B", "C"])[y]


CLASSES: dict[str, Callable[[RandomState, int], Sample]] = {
    "moons": _moons,
    "circles": _circles,
    "blobs": _blobs,
    "diagonal": _diagonal,
    "xor": _xor,
    "spiral": _spiral,
    "three": _three,
}


@dataclass(frozen=True)
class Curve:
    """A true function, sampled uniformly on [0, span] in each feature."""

    truth: Callable[[Floats], Floats]
    span: float
    n_features: int = 1
    spread: Callable[[Floats], Floats | float] = lambda _: 1.0  # multiplies the noise


CURVES: dict[str, Curve] = {
    "sine": Curve(lambda X: np.sin(X[:, 0]), 2 * np.pi),
    "steps": Curve(lambda X: np.array([0.5, 2.0, 1.0, 2.5])[np.digitize(X[:, 0], [1.5, 3, 4.5])], 6),
    "curve": Curve(lambda X: 2 + X[:, 0] * np.sin(2 * X[:, 0]) / 4 + X[:, 0] / 4, 6),
    "fan": Curve(lambda X: X[:, 0] / 3, 6, spread=lambda X: 0.2 + 0.6 * X[:, 0]),
    "surface": Curve(lambda X: np.sin(X[:, 0]) * np.cos(X[:, 1] / 2) + X[:, 1] / 6, 6, n_features=2),
}


def _table(columns: dict[str, list[float]], y: str | list[float], target: str = "y") -> Dataset:
    values = [1 if sign == "+" else -1 for sign in y] if isinstance(y, str) else y
    return Dataset(np.array(list(columns.values()), dtype=float).T, np.array(values), tuple(columns), target)


# fmt: off
TABLES: dict[str, Dataset] = {
    # Li Hang, Statistical Learning Methods, examples 8.1 and 8.2.
    "lihang": _table({"x": [*range(10)]}, "+++---+++-"),
    "lihang82": _table({"x": [*range(1, 11)]}, [5.56, 5.7, 5.91, 6.4, 6.8, 7.05, 8.9, 8.7, 9, 9.05]),
    # Zhou Zhihua, Machine Learning, watermelon data set 3.0α.
    "watermelon": _table(
        {
            "density": [.697, .774, .634, .608, .556, .403, .481, .437, .666, .243, .245, .343, .639,
                        .657, .36, .593, .719],
            "sugar": [.46, .376, .264, .318, .215, .237, .149, .211, .091, .267, .057, .099, .161,
                      .198, .37, .042, .103],
        },
        "++++++++---------",
    ),
    # Freund and Schapire's toy problem, in the coordinates that circulate in teaching material.
    "toy": _table(
        {"x1": [1, 2, 3, 4, 6, 6, 7, 8, 9, 10], "x2": [5, 2, 1, 6, 8, 5, 9, 7, 8, 2]}, "++--+-++--"
    ),
    # Parr and Howard, How to explain gradient boosting.
    "rent": _table({"area": [750, 800, 850, 900, 950]}, [1160, 1200, 1280, 1450, 2000], "rent"),
    # Puzzles: no useful stump; a tied vote; an error that rises; two points that contradict each other.
    "corners": _table({"x1": [0, 0, 1, 1], "x2": [0, 1, 0, 1]}, "+--+"),
    "tie": _table({"x": [*range(8)]}, "+++---++"),
    "five": _table({"x": [*range(5)]}, "+-++-"),
    "clash": _table({"x": [0, 1, 2, 2]}, "+-+-"),
}
# fmt: on

NAMES = (*CLASSES, *CURVES, *TABLES)


def load(
    name: str, size: int = 40, noise: float = 0.15, flips: float = 0.0, seed: int = 0, draw: int = 0
) -> Dataset:
    """Return a table as printed, or `size` points from a generator.

    `noise` is the standard deviation added to the features of a class set, or to a curve's target.
    `flips` is the share of class labels made wrong. Each `draw` is an independent sample from the
    same source, as a test set needs.
    """
    if name in TABLES:
        return TABLES[name]
    if name not in NAMES:
        raise ValueError(f"No data set is called {name!r}. Choose from {NAMES}.")
    # Separate streams, so that changing the noise or the flips leaves the rest of the picture alone.
    place, jitter, spoil = (RandomState([seed, draw, stream]) for stream in range(3))
    if name in CURVES:
        curve = CURVES[name]
        X = place.uniform(0, curve.span, (size, curve.n_features)).round(3)
        y = (curve.truth(X) + noise * curve.spread(X) * jitter.standard_normal(size)).round(3)
        return Dataset(X, y, ("x",) if curve.n_features == 1 else ("x1", "x2"))

    X, y = CLASSES[name](place, size)
    X = (X + noise * jitter.standard_normal(X.shape)).round(3)
    classes, codes = np.unique(y, return_inverse=True)
    flipped = spoil.permutation(size)[: round(flips * size)]
    codes[flipped] += spoil.randint(1, len(classes), size)[flipped]
    return Dataset(X, classes[codes % len(classes)], ("x1", "x2"), flipped=tuple(sorted(flipped.tolist())))


def training_rows(y: NDArray[Any], holdout: float, seed: int = 0, by_class: bool = True) -> NDArray[np.bool_]:
    """Mark the rows to train on, holding out a random share: with `by_class`, of each class."""
    groups = np.unique(y, return_inverse=True)[1] if by_class else np.zeros(len(y), dtype=int)
    order = RandomState(seed).permutation(len(y))
    training = np.ones(len(y), dtype=bool)
    for group in range(groups.max() + 1):
        members = order[groups[order] == group]
        training[members[: int(holdout * len(members))]] = False
    return training
