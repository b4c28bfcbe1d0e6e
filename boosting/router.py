"""Sending rows down trees, many trees at a time."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from boosting.arrays import Floats, Ints

_BATCH = 2**14  # Rows times trees walked at once: enough to pay for a NumPy call, and small enough for cache.


class Router:
    """The nodes of some trees, end to end. A leaf leads to itself, so all rows take equally many steps."""

    def __init__(self, trees: Sequence[NDArray[np.void]]) -> None:
        feature, self.threshold, left, missing_left = (
            np.concatenate([nodes[name] for nodes in trees])
            for name in ("feature", "threshold", "left", "missing_left")
        )
        sizes = np.array([len(nodes) for nodes in trees])
        self.roots = sizes.cumsum() - sizes
        inner = feature >= 0
        self.feature, self.missing_right = feature * inner, inner & ~missing_left
        self.left = np.where(inner, left + self.roots.repeat(sizes), np.arange(len(inner)))
        self.depth, level = 0, self.roots
        while len(lefts := self.left[level[inner[level]]]):
            self.depth, level = self.depth + 1, np.concatenate([lefts, lefts + 1])

    def leaves(self, X: Floats, first: int, last: int) -> Iterator[Ints]:
        """The leaves reached in trees first to last - 1, as (trees, rows), a few trees at a time."""
        columns = np.ascontiguousarray(X.T)
        # With more features than steps, it is quicker to look for missing values as each step meets them.
        gaps = len(columns) > (last - first) * self.depth or bool(np.isnan(columns).any())
        rows, batch = np.arange(len(X)), max(1, _BATCH // (len(X) + 1))
        for start in range(first, last, batch):
            roots = self.roots[start : min(start + batch, last)]
            at = self._step(roots[:, None], columns[self.feature[roots]], gaps)
            for _ in range(self.depth - 1):
                cells = self.feature.take(at)
                cells *= len(X)
                cells += rows
                at = self._step(at, columns.take(cells), gaps)
            yield at

    def _step(self, at: Ints, x: Floats, gaps: bool) -> Ints:
        right = x > self.threshold.take(at)
        if gaps and np.count_nonzero(missing := np.isnan(x)):
            right |= missing & self.missing_right.take(at)
        return self.left.take(at) + right  # A right child comes just after its sibling.
