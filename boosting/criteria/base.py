"""What makes a split good.

A criterion gives each row a few numbers, its *channels*, and scores a cut from their sums on the
left and over the whole node. Channels are first scaled to whole numbers that total
less than 2⁵³. Every sum of them is then exact, in any order, so cuts that part the rows alike tie
exactly, and "the node minus its left side" loses nothing.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property, reduce
from operator import add, neg, truediv
from typing import Any, ClassVar, Self

import numpy as np

from boosting import options
from boosting.arrays import TOLERANCE, Floats, Ints, Labels, Mask, Units, sums_by
from boosting.errors import InputError
from boosting.tree import CLASS_NODE, VALUE_NODE, NodeType, Splits

Sums = Sequence[Any] | Floats
"""One entry a channel: a number, an array that broadcasts over the candidate cuts, or `Counts`."""

Contents = tuple[Iterable[float], Iterable[float], Iterable[float]]
"""Each node's value, each node's G, and each node's H."""

FLAT = 1e-150
"""Where H is under this times |G|, the Newton step -G/H is taken to be 0, not all but infinite."""

_FULL = 2.0**52
_TINY = 1e-30  # Keeps an empty side from dividing by zero, and vanishes beside any whole number.


def _unit(total: float) -> float:
    """The power of two of which `total` makes just under 2⁵²."""
    return math.ldexp(1.0, max(math.frexp(total)[1] - 52, -1022))


def _rounded_up(weights: Floats, unit: float) -> Units:
    """Weights in whole units, with at least one each so that no row vanishes."""
    whole = (weights * (1 / unit)).astype(np.int64)
    whole += 1
    return whole


def _node_sums(values: Floats, leaves: Ints, rows: Ints | None, splits: Splits) -> list[float]:
    by_leaf = sums_by(leaves, values if rows is None else values.take(rows), 2 * len(splits) + 1)
    sums: list[float] = by_leaf.tolist()
    for node, (_, _, _, _, left, right) in reversed(splits.items()):
        sums[node] = sums[left] + sums[right]
    return sums


class Counts:
    """How many rows lie left of each cut, and in its node. They recur, so a criterion's work is kept."""

    def __init__(self, left: Floats, total: Floats | float) -> None:
        self.left, self.total = left, total
        self.kept: dict[tuple[float, float], Any] = {}


class Criterion(ABC):
    node_type: ClassVar[NodeType]
    channels: Sequence[Units | None]
    """None stands for a channel of ones, which a search counts instead of summing."""
    ends_with_weights = False
    """Whether the last channel is positive in every row, so that it shows where there are rows."""
    unit: float
    """Turns a gain in whole units into a true one."""
    negligible: float
    """A gain under this may be mere rounding, so the node is checked for purity."""

    @abstractmethod
    def targets(self, rows: Ints) -> Labels:
        """What each row would like its leaf to say. A node is pure when these are all the same."""

    @abstractmethod
    def gain(self, left: Sums, total: Sums) -> Floats:
        """The gain of each cut, or -inf if it is not allowed. May overwrite `left[0]`."""

    @abstractmethod
    def slack(self, gain: float, rows: Ints) -> float:
        """How far under the best gain of a node with these rows another still ties with it."""

    @abstractmethod
    def contents(self, leaves: Ints, rows: Ints | None, splits: Splits, counts: list[int]) -> Contents:
        """What the nodes hold, given the leaf that each of `rows` reaches and each node's count."""


class SquaredError(Criterion):
    """Regression: gain = G_L²/(H_L+λ) + G_R²/(H_R+λ) - G²/(H+λ), and value = -G/(H+λ).

    G sums -w r. H sums w h in a Newton tree (Chen and Guestrin 2016, without their ½), and w alone in a
    least-squares tree. A w or h of None stands for ones.
    """

    node_type = VALUE_NODE

    def __init__(
        self,
        r: Floats,
        w: Floats | None = None,
        h: Floats | None = None,
        l2: float = 0.0,
        min_child_weight: float = 0.0,
    ) -> None:
        residuals = r if w is None else w * r
        weights = h if w is None else w if h is None else w * h
        self.r, self.h, self.residuals, self.weights, self.l2 = r, h, residuals, weights, l2
        self._size = float(np.add.reduce(np.abs(residuals)))
        r_unit, h_unit, whole = _unit(self._size), 1.0, None
        if weights is not None:
            h_unit = _unit(np.add.reduce(weights))
            whole = _rounded_up(weights, h_unit)
            self.ends_with_weights = True
        self.channels = (residuals * (1 / r_unit)).astype(np.int64), whole
        self.unit = r_unit / h_unit * r_unit
        self.negligible = 1e-9 * _FULL**2 / (len(residuals) if whole is None else _FULL)
        self._limits = min(l2 / h_unit, 1e100), min_child_weight / h_unit

    def targets(self, rows: Ints) -> Floats:
        return self.r[rows] if self.h is None else self.r[rows] / np.maximum(self.h[rows], FLAT)

    def gain(self, left: Sums, total: Sums) -> Floats:
        (gain, H_L), G = left, total[0]
        if type(H_L) is not Counts:
            terms = self._terms(H_L, total[1] + _TINY)
        elif self._limits in H_L.kept:
            terms = H_L.kept[self._limits]
        else:
            terms = H_L.kept[self._limits] = self._terms(H_L.left, H_L.total)
        a, both, scale, price, too_light = terms
        # The formula above, rearranged so that no two large squares are subtracted.
        gain -= a * (G / both)
        gain *= gain
        gain *= scale
        if price is not None:
            gain -= G * G * price
        if too_light is not None:
            np.copyto(gain, -np.inf, where=too_light)
        return gain  # type: ignore[no-any-return]

    def _terms(self, H_L: Floats, H: Floats | float) -> tuple[Any, ...]:
        """All of the gain that does not depend on G."""
        (l2, least), H_R, price, too_light = self._limits, H - H_L, None, None
        a, b, both = (H_L + l2, H_R + l2, H + 2 * l2) if l2 else (H_L, H_R, H)
        if l2:
            price = l2 / (H + l2) / both
        if least:
            lighter = np.minimum(H_L, H_R)
            too_light = (lighter > 0) & (lighter < least)
        return a, both, both / (a * b + _TINY), price, too_light

    def slack(self, gain: float, rows: Ints) -> float:
        return TOLERANCE * abs(gain)

    def contents(self, leaves: Ints, rows: Ints | None, splits: Splits, counts: list[int]) -> Contents:
        R, l2 = _node_sums(self.residuals, leaves, rows, splits), self.l2
        H = counts if self.weights is None else _node_sums(self.weights, leaves, rows, splits)
        if l2 or min(H) <= FLAT * self._size:
            values = [r / (h + l2) if h + l2 > FLAT * abs(r) else 0.0 for r, h in zip(R, H, strict=True)]
            return values, map(neg, R), H
        return map(truediv, R, H), map(neg, R), H


class Impurity(Criterion):
    """Classification: the gain is the fall in weighted impurity, and a node's value its heaviest class.

    The weights must sum to 1.
    """

    node_type = CLASS_NODE
    unit, negligible = 1 / _FULL, 1e-9 * _FULL

    def __init__(self, codes: Ints, n_classes: int, weights: Floats) -> None:
        self.codes, self.n_classes = codes, n_classes
        self._K = np.array(n_classes)  # NumPy would convert a plain number anew at every use.
        self.reweigh(weights)

    def reweigh(self, weights: Floats) -> Self:
        """Take up new weights for the same rows."""
        self.weights, self._whole = weights, _rounded_up(weights, self.unit)
        self.channels = [self._whole * members for members in self._members]
        return self

    @cached_property
    def _members(self) -> list[Mask]:
        return [self.codes == k for k in range(self.n_classes)]

    def targets(self, rows: Ints) -> Ints:
        return self.codes[rows]

    @staticmethod
    @abstractmethod
    def purity(by_class: Sums) -> Any:
        """Minus a node's weight times its impurity, give or take a multiple of its weight."""

    def gain(self, left: Sums, total: Sums) -> Floats:
        right = [whole - part for whole, part in zip(total, left, strict=True)]
        return self.purity(left) + self.purity(right) - self.purity(total)  # type: ignore[no-any-return]

    def slack(self, gain: float, rows: Ints) -> float:
        return TOLERANCE * int(np.add.reduce(self._whole.take(rows)))

    def contents(self, leaves: Ints, rows: Ints | None, splits: Splits, counts: list[int]) -> Contents:
        K, codes, weights = self.n_classes, self.codes, self.weights
        if rows is not None:
            codes, weights = codes.take(rows), weights.take(rows)
        cells = leaves * self._K  # One for each leaf and class.
        cells += codes
        nodes: list[list[float]] = sums_by(cells, weights, len(counts) * K).reshape(-1, K).tolist()
        for node, (_, _, _, _, left, right) in reversed(splits.items()):
            nodes[node] = list(map(add, nodes[left], nodes[right]))
        return self._labels(nodes), [0.0] * len(nodes), list(map(sum, nodes))

    def _labels(self, nodes: list[list[float]]) -> list[int]:
        return list(map(_heaviest, nodes))


def _heaviest(weights: list[float]) -> int:
    """The first index whose weight ties with the largest."""
    index, floor = 0, max(weights) * (1 - TOLERANCE)
    while weights[index] < floor:
        index += 1
    return index


def _total(terms: Iterable[Any]) -> Any:
    """Unlike `sum` since Python 3.12, this rounds numbers just as it does arrays."""
    return reduce(add, terms)


class Gini(Impurity):
    @staticmethod
    def purity(by_class: Sums) -> Any:
        return _total(w * w for w in by_class) / (_total(by_class) + _TINY)


class Entropy(Impurity):
    """Entropy in bits."""

    @staticmethod
    def purity(by_class: Sums) -> Any:
        weight = _total(by_class) + _TINY
        return _total(w * np.log2(w / weight + _TINY) for w in by_class)


class Error(Impurity):
    """The weight of the mistakes."""

    @staticmethod
    def purity(by_class: Sums) -> Any:
        return reduce(np.maximum, by_class)


class StumpError(Error):
    """The weight of a stump's mistakes, where its two sides must name different classes.

    The gain is negative, and the root stays a leaf, just when a constant is strictly better.
    """

    def reweigh(self, weights: Floats) -> Self:
        if self.n_classes > 2:
            return super().reweigh(weights)
        # One signed channel does for two classes, at half the work. It too is rounded away from 0.
        signs, scales = self._signs
        signed = (weights * scales).astype(np.int64)
        signed += signs
        self.weights, self.channels = weights, [signed]
        return self

    @cached_property
    def _signs(self) -> tuple[Ints, Floats]:
        signs = 2 * self.codes - 1
        return signs, signs / self.unit

    def gain(self, left: Sums, total: Sums) -> Floats:
        if self.n_classes == 2:
            gain, half = left[0], total[0] / 2
            gain -= half
            np.abs(gain, gain)
            gain -= abs(half)
            return gain  # type: ignore[no-any-return]
        # Pair each class on one side with the heaviest earlier class on the other.
        best, top_left, top_right = 0.0, left[0], total[0] - left[0]
        for whole, on_left in zip(total[1:], left[1:], strict=True):
            on_right = whole - on_left
            best = np.maximum(best, np.maximum(on_left + top_right, top_left + on_right))
            top_left, top_right = np.maximum(top_left, on_left), np.maximum(top_right, on_right)
        return best - self.purity(total)  # type: ignore[no-any-return]

    def slack(self, gain: float, rows: Ints) -> float:
        return TOLERANCE * _FULL

    def _labels(self, nodes: list[list[float]]) -> list[int]:
        labels = list(map(_heaviest, nodes))
        if len(nodes) == 3 and labels[1] == labels[2]:  # A tie, so one side can change its label at no cost.
            pairs = [(j, k) for j in range(self.n_classes) for k in range(self.n_classes) if j != k]
            labels[1:] = pairs[_heaviest([nodes[1][j] + nodes[2][k] for j, k in pairs])]
        return labels


IMPURITIES: dict[str, type[Impurity]] = {"error": Error, "gini": Gini, "entropy": Entropy}


def impurity(name: str | None, max_depth: int | None) -> type[Impurity]:
    """The criterion of that name; by default, error for stumps and Gini for deeper trees."""
    if name is not None:
        options.choice("criterion", name, IMPURITIES)
    if name == "error" and max_depth is None:  # Most cuts gain nothing, so it would shed one row a level.
        raise InputError("needs", option='criterion="error"', requirement="a max_depth")
    if max_depth == 1 and name in (None, "error"):
        return StumpError
    return IMPURITIES[name or "gini"]
