"""The flat, finished tree."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from boosting.arrays import Floats, Frozen, Ints, Labels, Mask

LEAF = -1


class Stump(NamedTuple):
    """`left` where x[feature] <= threshold, else `right`. A constant has no feature or threshold."""

    feature: int | None
    threshold: float | None
    left: Any
    right: Any


Question = tuple[int, float, bool, float, int, int]
"""A node's feature, threshold, missing_left, gain, and left and right child."""

NO_QUESTION: Question = (LEAF, np.nan, False, 0.0, LEAF, LEAF)


def _record(value: type) -> np.dtype[np.void]:
    question = [("feature", np.intp), ("threshold", float), ("missing_left", bool), ("gain", float)]
    children = [("left", np.intp), ("right", np.intp)]
    contents = [("count", np.intp), ("value", value), ("G", float), ("H", float)]
    return np.dtype([*question, *children, *contents], align=True)


CLASS_NODE, VALUE_NODE = _record(np.intp), _record(float)


@dataclass(frozen=True, eq=False, repr=False)
class Tree(Frozen):
    """A binary tree as read-only arrays, one entry a node. The root is 0; children follow their parent."""

    nodes: NDArray[np.void]

    @classmethod
    def of(cls, records: Iterable[tuple[Any, ...]], dtype: np.dtype[np.void]) -> "Tree":
        """Build a tree from each node's `Question` followed by its count, value, G and H."""
        return cls(np.array(list(records), dtype))

    @property
    def feature(self) -> Ints:
        """The feature that a node tests; -1 at a leaf."""
        return self.nodes["feature"]

    @property
    def threshold(self) -> Floats:
        """x <= threshold goes left. Infinite where a node only asks whether x is missing; NaN at a leaf."""
        return self.nodes["threshold"]

    @property
    def missing_left(self) -> Mask:
        return self.nodes["missing_left"]

    @property
    def gain(self) -> Floats:
        return self.nodes["gain"]

    @property
    def left(self) -> Ints:
        return self.nodes["left"]

    @property
    def right(self) -> Ints:
        return self.nodes["right"]

    @property
    def count(self) -> Ints:
        """How many of the rows that the tree was grown on reach a node."""
        return self.nodes["count"]

    @property
    def value(self) -> NDArray[Any]:
        """A class index, or a regression value before the learning rate."""
        return self.nodes["value"]

    @property
    def G(self) -> Floats:
        """The weighted sum of gradients, which is minus that of residuals; 0 in a classification tree."""
        return self.nodes["G"]

    @property
    def H(self) -> Floats:
        """The weighted sum of Hessians in a Newton tree, and the sum of weights in any other."""
        return self.nodes["H"]

    @property
    def n_leaves(self) -> int:
        return (len(self.nodes) + 1) // 2

    @cached_property
    def depth(self) -> int:
        depths = [0] * len(self.nodes)
        for node, (left, right) in enumerate(zip(self.left.tolist(), self.right.tolist(), strict=True)):
            if left != LEAF:
                depths[left] = depths[right] = depths[node] + 1
        return max(depths)

    def apply(self, X: ArrayLike) -> Ints:
        """The index of the leaf that each row of X reaches."""
        table = np.asarray(X, dtype=np.float64)
        reached = np.zeros(len(table), np.intp)
        rows, at = np.arange(len(table)), reached
        for _ in range(self.depth):
            inner = self.feature[at] != LEAF
            rows, at = rows[inner], at[inner]
            x = table[rows, self.feature[at]]
            go_left = (x <= self.threshold[at]) | (np.isnan(x) & self.missing_left[at])
            reached[rows] = at = np.where(go_left, self.left[at], self.right[at])
        return reached

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The value of the leaf that each row of X reaches."""
        return self.value[self.apply(X)]

    def below(self, node: int) -> Mask:
        """Which nodes are `node` or its descendants."""
        found: Mask = np.arange(len(self.nodes)) == node
        for parent in np.flatnonzero(self.feature != LEAF):
            found[[self.left[parent], self.right[parent]]] |= found[parent]
        return found

    def with_leaf_values(self, values: Floats) -> "Tree":
        """This tree with `values[i]` at each leaf i."""
        nodes = self.nodes.copy()
        np.copyto(nodes["value"], values, where=self.feature == LEAF)
        return Tree(nodes)

    def as_stump(self, classes: Labels | None = None) -> Stump | None:
        """The tree as a stump, in the labels `classes` if given; None if it is deeper."""
        if len(self.nodes) > 3:
            return None
        values = (self.value if classes is None else classes[self.value]).tolist()
        if len(values) == 1:
            return Stump(None, None, values[0], values[0])
        return Stump(int(self.feature[0]), float(self.threshold[0]), values[1], values[2])

    def __repr__(self) -> str:
        return f"Tree(depth={self.depth}, leaves={self.n_leaves})"
