"""Split search over rows that are sorted once, and stay sorted as nodes divide."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

import numpy as np

from boosting.arrays import Floats, Ints, Mask, Units
from boosting.criteria import Criterion
from boosting.level import Level, Parts

_CACHE = 2**15  # Cells.


def _blocks(order: Ints, depth: int = 1, least: int = 1) -> list[slice]:
    """The columns in blocks that fit in cache at `depth` numbers a cell, but at least `least` together."""
    step = max(least, _CACHE // (order.shape[1] * depth))
    return [slice(first, first + step) for first in range(0, len(order), step)]


class Ordering:
    """For each column, the rows node by node, and by their code within a node."""

    def __init__(self, source: "SortedRows", order: Ints, codes: Ints | None, sizes: list[int]) -> None:
        """`codes` has the code at each position, or is None if no two rows share one."""
        self.order, self.codes, self.bounds = order, codes, [0, *accumulate(sizes)]
        self.starts, self.sizes = np.array(self.bounds[:-1]), np.array(sizes)
        self.rows_so_far = np.concatenate([source.one_to_n[:size] for size in sizes])
        self.rows_in_node = float(sizes[0]) if len(sizes) == 1 else np.array(sizes, float).repeat(self.sizes)
        # No cut comes just before a node's start, or between rows with the same code. Flat indices.
        self.blocked = np.add.outer(np.arange(-1, order.size - 1, order.shape[1]), self.starts).ravel()
        if codes is not None:
            self.blocked = np.append(self.blocked, (codes.ravel()[:-1] == codes.ravel()[1:]).nonzero()[0])


def _positions(mask: Mask) -> Ints:
    """The flat indices where `mask` is set, given that it is set equally often for each column."""
    return mask.ravel().nonzero()[0].reshape(len(mask), -1)


class SortedRows:
    """Each column's rows in order of their codes. It serves one growing tree at a time."""

    def __init__(self, codes: Ints) -> None:
        self.codes, self.n_rows = codes, codes.shape[1]
        self.every_row, self.one_to_n = np.arange(self.n_rows), np.arange(1.0, self.n_rows + 1)
        # Sorting numbers that hold a code above a row is three times as fast as an argsort.
        order = np.left_shift(codes, 32, dtype=np.int64)
        order |= self.every_row
        order.sort()
        ordered = np.right_shift(order, 32, out=np.empty_like(codes), casting="unsafe")
        order &= 2**32 - 1
        tied = (ordered[:, 1:] == ordered[:, :-1]).any()
        self.whole = Ordering(self, order, ordered if tied else None, [self.n_rows])

    @cached_property
    def scratch(self) -> Floats:
        """Room for a level's gains, used again and again because fresh memory is slow to touch."""
        return np.empty(self.codes.size)

    @cached_property
    def _spares(self) -> list[Ints]:
        """Room for the order of a level and of the next, which take turns."""
        return [np.empty(self.codes.size, np.intp) for _ in range(2)]

    def root(self, criterion: Criterion, rows: Ints | None, columns: Ints | None) -> "SortedLevel":
        ordering, codes = self.whole, self.codes
        if columns is not None:
            ordered = None if ordering.codes is None else ordering.codes[columns]
            ordering, codes = Ordering(self, ordering.order[columns], ordered, [self.n_rows]), codes[columns]
        if rows is None:
            return SortedLevel(self, codes, criterion, ordering, [self.every_row])
        return SortedLevel(self, codes, criterion, self.regrouped(ordering, [rows], []), [rows])

    def regrouped(self, ordering: Ordering, lefts: Sequence[Ints], rights: Sequence[Ints]) -> Ordering:
        """The ordering of new nodes: at most one left and one right part of each old node, in its turn."""
        side = np.zeros(self.n_rows, np.int8)
        for rows in lefts:
            side[rows] = 1
        for rows in rights:
            side[rows] = 2
        sizes = [*map(len, lefts), *map(len, rights)]
        self._spares.reverse()
        order = self._spares[0][: len(ordering.order) * sum(sizes)].reshape(len(ordering.order), -1)
        codes = None if ordering.codes is None else np.empty(order.shape, self.codes.dtype)
        for block in _blocks(ordering.order):
            before = ordering.order[block]
            sides = side.take(before)
            positions = np.concatenate([_positions(sides == 1), _positions(sides == 2)], 1)
            before.take(positions, None, order[block], "wrap")  # Any other mode would copy the result.
            if ordering.codes is not None and codes is not None:
                ordering.codes[block].take(positions, None, codes[block], "wrap")
        return Ordering(self, order, codes, sizes)


class SortedLevel(Level):
    """A position is a row."""

    def __init__(
        self, source: SortedRows, codes: Ints, criterion: Criterion, ordering: Ordering, rows: list[Ints]
    ) -> None:
        self.source, self.codes, self.criterion, self.ordering = source, codes, criterion, ordering
        self.rows, self.bounds, self.starts = rows, ordering.bounds, ordering.starts

    def gains(self) -> Floats:
        order, channels = self.ordering.order, self.criterion.channels
        if order.size * len(channels) <= _CACHE:
            gains = self._score(order)
        else:
            gains = self.source.scratch[: order.size].reshape(order.shape)
            # Counts are the same in every column, so a block of many shares the arithmetic on them.
            for block in _blocks(order, 1, 16) if channels[-1] is None else _blocks(order, len(channels)):
                gains[block] = self._score(order[block], gains[block])
        gains.ravel()[self.ordering.blocked] = -np.inf
        return gains

    def _score(self, order: Ints, room: Floats | None = None) -> Floats:
        """The gains of some columns. The first channel is summed in `room`, if there is any."""
        left: list[Floats] = []
        total: list[Floats | float] = []
        for channel in self.criterion.channels:
            if channel is None:
                so_far, in_node = self.ordering.rows_so_far, self.ordering.rows_in_node
            elif room is None or left:
                values = channel.take(order)
                in_node, so_far = self._accumulate(values), values.astype(np.float64)
            else:
                values = channel.take(order, None, room.view(np.int64), "wrap")
                in_node, so_far = self._accumulate(values), room
                room.ravel()[:] = values.ravel()
            left.append(so_far)
            total.append(in_node)
        return self.criterion.gain(left, total)

    def _accumulate(self, values: Units) -> Floats | float:
        """Turn values into running sums that start afresh at each node, and return where each will end."""
        if len(self.rows) == 1:
            return float(np.add.accumulate(values, 1, None, values).item(-1))
        sums, sizes = np.add.reduceat(values[0], self.starts), self.ordering.sizes
        np.add.accumulate(values, 1, None, values)
        values -= (np.add.accumulate(sums) - sums).repeat(sizes)
        return sums.astype(np.float64).repeat(sizes)

    def cut(self, node: int, column: int, offset: int) -> tuple[Parts, int, int]:
        order, start = self.ordering.order[column], self.bounds[node]
        middle = start + offset + 1
        low = self.codes.item(column, order.item(middle - 1))
        high = self.codes.item(column, order.item(middle))
        return (order[start:middle], order[middle : self.bounds[node + 1]]), low, high

    def descend(self, cuts: dict[int, Parts]) -> "SortedLevel":
        lefts, rights = zip(*cuts.values(), strict=True)
        ordering = self.source.regrouped(self.ordering, lefts, rights)
        return SortedLevel(self.source, self.codes, self.criterion, ordering, [*lefts, *rights])
