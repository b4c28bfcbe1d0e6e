"""The criteria of classification trees."""

from abc import abstractmethod
from collections.abc import Iterable
from functools import cached_property, reduce
from operator import add
from typing import Any, Self

import numpy as np

from boosting import options
from boosting.arrays import TOLERANCE, Floats, Ints, Mask, sums_by
from boosting.criteria.base import FULL, TINY, Criterion, Sums, rounded_up
from boosting.errors import InputError
from boosting.quick import WHOLE, scalar
from boosting.tree import CLASS_NODE, Contents, Splits


class Impurity(Criterion):
    """Classification: the gain is the fall in weighted impurity, and a node's value its heaviest class.

    The weights must sum to 1.
    """

    node_type = CLASS_NODE
    unit, negligible = 1 / FULL, 1e-9 * FULL

    def __init__(self, codes: Ints, n_classes: int, weights: Floats) -> None:
        self.codes, self.n_classes = codes, n_classes
        self._K = scalar(n_classes)
        self.reweigh(weights)

    def reweigh(self, weights: Floats) -> Self:
        """Take up new weights for the same rows."""
        self.weights, self._whole = weights, rounded_up(weights, self.unit)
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
        for node, (_, _, _, _, left) in reversed(splits.items()):
            nodes[node] = list(map(add, nodes[left], nodes[left + 1]))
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
        return _total(w * w for w in by_class) / (_total(by_class) + TINY)


class Entropy(Impurity):
    """Entropy in bits."""

    @staticmethod
    def purity(by_class: Sums) -> Any:
        weight = _total(by_class) + TINY
        return _total(w * np.log2(w / weight + TINY) for w in by_class)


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
        signed = (weights * scales).astype(WHOLE)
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
        return TOLERANCE * FULL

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
