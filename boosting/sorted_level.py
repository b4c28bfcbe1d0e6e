"""Split search over rows that are sorted once, and stay sorted as nodes divide."""

from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from boosting.arrays import Floats, Ints
from boosting.criteria import Criterion
from boosting.level import Level, Parts

_BLOCK = 2**21  # Running sums held at once; wide data is scored a few columns at a time.


class SortedRows:
    """Each column's rows in order of their codes."""

    def __init__(self, codes: Ints) -> None:
        self.order = np.argsort(codes, axis=1)
        self.codes = np.take_along_axis(codes, self.order, axis=1)
        self.tied = bool((self.codes[:, 1:] == self.codes[:, :-1]).any())

    def root(self, criterion: Criterion, rows: Ints | None, columns: Ints | None) -> "SortedLevel":
        order, codes = self.order, self.codes
        if columns is not None:
            order, codes = order[columns], codes[columns]
        if rows is not None:
            inside = np.zeros(order.shape[1], bool)
            inside[rows] = True
            keep = _positions(inside.take(order))
            order, codes = order.take(keep), codes.take(keep)
        return SortedLevel(self, criterion, order, codes, [order.shape[1]])


def _positions(mask: Any) -> Ints:
    """The flat indices where `mask` is set, given that it is set equally often in each column's order."""
    return mask.ravel().nonzero()[0].reshape(len(mask), -1)  # type: ignore[no-any-return]


class SortedLevel(Level):
    """A position is a row. Each column lists the rows node by node, and by code within a node."""

    def __init__(
        self, source: SortedRows, criterion: Criterion, order: Ints, codes: Ints, sizes: list[int]
    ) -> None:
        self.source, self.criterion, self.order, self.codes = source, criterion, order, codes
        self.bounds = [0, *accumulate(sizes)]
        first = order[0]
        self.rows = [first[start:end] for start, end in pairwise(self.bounds)]
        self._sizes, self._starts = np.array(sizes), np.array(self.bounds[:-1])
        self._totals = [
            self._sizes.astype(float)
            if channel is None
            else np.add.reduceat(channel.take(first), self._starts)
            for channel in criterion.channels
        ]
        self.totals = list(zip(*[total.tolist() for total in self._totals], strict=True))

    def gains(self) -> Floats:
        order = self.order
        total = self.totals[0] if len(self.rows) == 1 else [t.repeat(self._sizes) for t in self._totals]
        step = max(1, _BLOCK // (order.shape[1] * len(total)))
        blocks = [
            self.criterion.gain(self._running_sums(order[first : first + step]), total)
            for first in range(0, len(order), step)
        ]
        gains = blocks[0] if len(blocks) == 1 else np.concatenate(blocks)
        if self.source.tied:
            np.copyto(gains[:, :-1], -np.inf, where=self.codes[:, :-1] == self.codes[:, 1:])
        gains[:, self._starts - 1] = -np.inf
        return gains

    def _running_sums(self, order: Ints) -> list[Floats]:
        sums = []
        for channel, totals in zip(self.criterion.channels, self._totals, strict=True):
            values = np.ones(order.shape[1]) if channel is None else channel.take(order)
            if len(totals) > 1:  # Take each node's total back off, so that the next starts from zero.
                values[..., self._starts[1:]] -= totals[:-1]
            sums.append(np.add.accumulate(values, axis=-1, out=values))
        return sums

    def cut(self, node: int, column: int, offset: int) -> Parts:
        start, end = self.bounds[node], self.bounds[node + 1]
        middle = start + offset + 1
        low, high = self.codes.item(column, middle - 1), self.codes.item(column, middle)
        return Parts(self.order[column, start:middle], self.order[column, middle:end], low, high)

    def descend(self, cuts: dict[int, Parts]) -> "SortedLevel":
        lefts, rights = [cut.left for cut in cuts.values()], [cut.right for cut in cuts.values()]
        side = np.zeros(self.source.order.shape[1], np.int8)
        side[np.concatenate(lefts)] = 1
        side[np.concatenate(rights)] = 2
        sides = side.take(self.order)
        keep = np.concatenate([_positions(sides == 1), _positions(sides == 2)], axis=1)
        sizes = [len(rows) for rows in lefts + rights]
        return SortedLevel(self.source, self.criterion, self.order.take(keep), self.codes.take(keep), sizes)
