"""The flat, finished tree."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from struct import Struct
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from boosting.arrays import Floats, Frozen, Ints, Labels, Mask, frozen
from boosting.router import Router

LEAF = -1


class Stump(NamedTuple):
    """`left` where x[feature] <= threshold, else `right`. A constant has no feature or threshold."""

    feature: int | None
    threshold: float | None
    left: Any
    right: Any


Split = tuple[int, float, bool, float, int]
"""An inner node's feature, threshold, whether missing values go left, gain, and the first of its children."""

Splits = dict[int, Split]
"""The split of each inner node, parents first."""

Contents = tuple[Iterable[float], Iterable[float], Iterable[float]]
"""Each node's value, each node's sum of residuals, and each node's H."""

_TEST = [("feature", np.intp), ("threshold", float), ("missing_left", bool)]
_SPLIT = [*_TEST, ("gain", float), ("left", np.intp)]


def _packer(fields: Iterable[tuple[str, Any]]) -> Callable[..., bytes]:
    return Struct("".join(np.dtype(kind).char for _, kind in fields)).pack


class NodeType:
    """A node's record: its split, then its contents. Packing bytes beats `np.array` on tuples."""

    def __init__(self, value: type) -> None:
        contents = [("count", np.intp), ("value", value), ("R", float), ("H", float)]
        self.dtype = np.dtype([*_SPLIT, *contents], align=True)
        self._pack_split, self._pack_contents = _packer(_SPLIT), _packer(contents)
        self._no_split = self._pack_split(LEAF, np.nan, False, 0.0, LEAF)

    def nodes(self, splits: Splits, counts: list[int], contents: Contents) -> NDArray[np.void]:
        halves, pack = [self._no_split] * (2 * len(counts)), self._pack_split
        for node, split in splits.items():
            halves[2 * node] = pack(*split)
        halves[1::2] = map(self._pack_contents, counts, *contents)
        return np.frombuffer(b"".join(halves), self.dtype)


CLASS_NODE, VALUE_NODE = NodeType(np.intp), NodeType(float)


@dataclass(frozen=True, eq=False, repr=False)
class Tree(Frozen):
    """A binary tree as read-only arrays, one entry a node. The root is 0; children follow their parent."""

    nodes: NDArray[np.void]

    def __post_init__(self) -> None:
        self.nodes.setflags(write=False)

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

    @cached_property
    def right(self) -> Ints:
        return frozen(np.where(self.left == LEAF, LEAF, self.left + 1))

    @property
    def count(self) -> Ints:
        """How many of the rows that the tree was grown on reach a node."""
        return self.nodes["count"]

    @property
    def value(self) -> NDArray[Any]:
        """A class index, or a regression value before the learning rate."""
        return self.nodes["value"]

    @cached_property
    def G(self) -> Floats:
        """The weighted sum of gradients, which is minus that of residuals; 0 in a classification tree."""
        G: Floats = 0.0 - self.nodes["R"]
        return frozen(G)

    @property
    def H(self) -> Floats:
        """The weighted sum of Hessians in a Newton tree, and the sum of weights in any other."""
        return self.nodes["H"]

    @property
    def n_leaves(self) -> int:
        return (len(self.nodes) + 1) // 2

    @property
    def depth(self) -> int:
        return self._router.depth

    @cached_property
    def _router(self) -> Router:
        return Router([self.nodes])

    def apply(self, X: ArrayLike) -> Ints:
        """The index of the leaf that each row of X reaches."""
        table = np.asarray(X, dtype=np.float64)
        [[leaves]] = self._router.leaves(table[:, None] if table.ndim == 1 else table, 0, 1)
        return leaves  # type: ignore[no-any-return]

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The value of the leaf that each row of X reaches."""
        return self.value[self.apply(X)]

    def below(self, node: int) -> Mask:
        """Which nodes are `node` or its descendants."""
        found: Mask = np.arange(len(self.nodes)) == node
        for parent in np.flatnonzero(self.feature != LEAF):
            found[[self.left[parent], self.right[parent]]] |= found[parent]
        return found

    def with_leaf_values(self, values: ArrayLike) -> "Tree":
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
