"""Split search over rows that are sorted once, and stay sorted as nodes divide."""

from itertools import accumulate, pairwise

import numpy as np

from boosting.arrays import Floats, Ints, Mask, Units
from boosting.criteria import Criterion
from boosting.level import Level, Parts

# Wide data is scored in blocks of columns: small enough for cache, yet 16 or more if memory allows.
_CACHE, _MEMORY = 2**15, 2**19


class Ordering:
    """For each column, the rows node by node, and by their code within a node."""

    def __init__(self, order: Ints, codes: Ints, sizes: list[int], tied: bool) -> None:
        self.order, self.codes, self.tied = order, codes, tied
        self.bounds = [0, *accumulate(sizes)]
        self.first = order[0]
        self.rows = [self.first[start:end] for start, end in pairwise(self.bounds)]
        self.sizes, self.starts = np.array(sizes), np.array(self.bounds[:-1])
        self.count_so_far = np.arange(1.0, self.bounds[-1] + 1) - self.starts.repeat(self.sizes)
        # No cut comes after a node's last row, or between rows with the same code. Flat indices.
        self.blocked = (np.arange(-1, order.size - 1, order.shape[1])[:, None] + self.starts).ravel()
        if tied:
            self.blocked = np.append(self.blocked, (codes.ravel()[:-1] == codes.ravel()[1:]).nonzero()[0])

    def only(self, positions: Ints, sizes: list[int]) -> "Ordering":
        return Ordering(self.order.take(positions), self.codes.take(positions), sizes, self.tied)


def _positions(mask: Mask) -> Ints:
    """The flat indices where `mask` is set, given that it is set equally often for each column."""
    return mask.ravel().nonzero()[0].reshape(len(mask), -1)


class SortedRows:
    """Each column's rows in order of their codes."""

    def __init__(self, codes: Ints) -> None:
        order = np.argsort(codes, axis=1, kind="stable" if codes.itemsize <= 2 else None)  # Radix, if it can.
        codes = np.take_along_axis(codes, order, axis=1)
        self.n_rows = codes.shape[1]
        self.whole = Ordering(order, codes, [self.n_rows], bool((codes[:, 1:] == codes[:, :-1]).any()))

    def root(self, criterion: Criterion, rows: Ints | None, columns: Ints | None) -> "SortedLevel":
        ordering = self.whole
        if columns is not None:
            ordering = Ordering(
                ordering.order[columns], ordering.codes[columns], [self.n_rows], ordering.tied
            )
        if rows is not None:
            inside = np.zeros(self.n_rows, bool)
            inside[rows] = True
            ordering = ordering.only(_positions(inside.take(ordering.order)), [len(rows)])
        return SortedLevel(criterion, ordering, self.n_rows)


class SortedLevel(Level):
    """A position is a row."""

    def __init__(self, criterion: Criterion, ordering: Ordering, n_rows: int) -> None:
        self.criterion, self.ordering, self.n_rows = criterion, ordering, n_rows
        self.rows, self.bounds, self.starts = ordering.rows, ordering.bounds, ordering.starts
        self.totals = [
            ordering.sizes if channel is None else np.add.reduceat(channel[ordering.first], ordering.starts)
            for channel in criterion.channels
        ]

    def gains(self) -> Floats:
        order, sizes = self.ordering.order, self.ordering.sizes
        total = [
            float(sums.item()) if len(sizes) == 1 else sums.astype(float).repeat(sizes)
            for sums in self.totals
        ]
        cells = order.shape[1] * len(total)
        step = max(1, _CACHE // cells, min(16, _MEMORY // cells))
        if step >= len(order):
            gains = self._block(order, total)
        else:
            gains = np.empty(order.shape)
            for first in range(0, len(order), step):
                gains[first : first + step] = self._block(order[first : first + step], total)
        gains.ravel()[self.ordering.blocked] = -np.inf
        return gains

    def _block(self, order: Ints, total: list[Floats | float]) -> Floats:
        left = [
            self.ordering.count_so_far if channel is None else self._running(channel.take(order), sums)
            for channel, sums in zip(self.criterion.channels, self.totals, strict=True)
        ]
        return self.criterion.gain(left, total)

    def _running(self, values: Units, node_sums: Units) -> Floats:
        """Running sums that start afresh at each node."""
        np.add.accumulate(values, 1, out=values)
        if len(node_sums) > 1:
            values -= (np.add.accumulate(node_sums) - node_sums).repeat(self.ordering.sizes)
        return values.astype(np.float64)

    def cut(self, node: int, column: int, offset: int) -> tuple[Parts, int, int]:
        order, codes, start = self.ordering.order[column], self.ordering.codes, self.bounds[node]
        middle = start + offset + 1
        parts = order[start:middle], order[middle : self.bounds[node + 1]]
        return parts, codes.item(column, middle - 1), codes.item(column, middle)

    def descend(self, cuts: dict[int, Parts]) -> "SortedLevel":
        side = np.zeros(self.n_rows, np.int8)
        for left, right in cuts.values():
            side[left], side[right] = 1, 2
        sides = side.take(self.ordering.order)
        positions = np.concatenate([_positions(sides == 1), _positions(sides == 2)], axis=1)
        sizes = [len(parts[which]) for which in (0, 1) for parts in cuts.values()]
        return SortedLevel(self.criterion, self.ordering.only(positions, sizes), self.n_rows)
