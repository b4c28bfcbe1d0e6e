"""Neighbouring nodes whose rows are in sorted order, and the batch that scores small ones together.

A *cell* is one row in one column, and a candidate is the cut just after a cell. On few cells the cost lies
in the number of NumPy calls, which is why small nodes share them.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from boosting.arrays import Floats, Ints
from boosting.criteria import Counts, Criterion
from boosting.level import Chosen, Cut, Level
from boosting.quick import FLOAT, NO_CUT, ONE, number_groups, running_sum, sums_from

BATCH = 2**13  # The most cells in one.
_ONE_TO_N = np.arange(1.0, BATCH + 1)

Codes = list[Sequence[int]]
"""The code of each row, column by column."""


class Room:
    """Memory that a fit uses again and again, because fresh memory is slow to touch."""

    def __init__(self, n_columns: int, n_rows: int) -> None:
        self.child = np.empty(n_rows, np.uint16)
        self.gains = np.empty(n_columns * n_rows)
        self.orders = np.empty(n_columns * n_rows, np.intp), np.empty(n_columns * n_rows, np.intp)


class SortedNodes(Level):
    """`order` has each cell's row: node by node, column by column, and by code.

    `ordered` has each cell's code, or is None if no two rows share one.
    """

    def __init__(self, room: Room, codes: Codes, order: Ints, ordered: Ints | None, rows: list[Ints]) -> None:
        self.room, self.codes, self.order, self.ordered, self.rows = room, codes, order, ordered, rows
        self.sizes: list[int] = []
        self.spans: list[slice] = []
        self.counts: Counts | None = None
        end, width = 0, len(codes)
        for node in rows:
            self.sizes.append(size := len(node))
            self.spans.append(slice(end, end := end + size * width))
        self.tied = None if ordered is None else (ordered[:-1] == ordered[1:]).nonzero()[0]

    def cut(self, node: int, candidate: int) -> Cut:
        size, start = self.sizes[node], self.spans[node].start
        column, middle = candidate // size, start + candidate + 1
        start += column * size
        left, right = self.order[start:middle], self.order[middle : start + size]
        codes = self.codes[column]
        return column, codes[left.item(-1)], codes[right.item(0)], left, right

    def descend(self, criterion: Criterion, chosen: Chosen, children: list[Ints]) -> Level:
        """Only small nodes make up a level by themselves, and their children fit in one batch."""
        return self.divided(children)[0]

    def divided(self, children: list[Ints]) -> Sequence["SortedNodes"]:
        """New nodes with these rows, each from within one old node."""
        order, child = self.order, self.room.child
        if dropping := len(children) < 2 * len(self.rows):
            child[order] = len(children)
        number_groups(children, 0, child)
        cells = child[order].argsort(stable=True)
        if dropping:
            cells = cells[: len(self.codes) * sum(map(len, children))]
        ordered = None if self.ordered is None else self.ordered[cells]
        return [Batch(self.room, self.codes, order[cells], ordered, children)]


class Batch(SortedNodes):
    """Small nodes in one flat array. A *run* is one column of one node."""

    def __init__(self, room: Room, codes: Codes, order: Ints, ordered: Ints | None, rows: list[Ints]) -> None:
        SortedNodes.__init__(self, room, codes, order, ordered, rows)
        lengths = np.array(self.sizes).repeat(len(codes))
        ends = running_sum(lengths)
        self._runs = lengths, ends - lengths, ends - ONE

    def gains(self, criterion: Criterion) -> Iterator[Floats]:
        lengths, firsts, lasts = self._runs
        left: list[Floats | Counts] = []
        total = []
        for channel in criterion.channels:
            if channel is not None:
                values = channel[self.order]
                sums = sums_from(values, firsts)
                values[lasts] -= sums  # So the running sum starts afresh with each run.
                left.append(running_sum(values).astype(FLOAT))
                total.append(sums.astype(FLOAT).repeat(lengths))
                continue
            if not self.counts:
                so_far = _ONE_TO_N[: len(self.order)] - firsts.astype(FLOAT).repeat(lengths)
                self.counts = Counts(so_far, lengths.astype(FLOAT).repeat(lengths))
            left.append(self.counts)
        gains = criterion.gain(left, total)
        gains[lasts] = NO_CUT
        if self.tied is not None:
            gains[self.tied] = NO_CUT
        for span in self.spans:
            yield gains[span]
