"""Split search over rows that are sorted once, and stay sorted as nodes divide."""

from collections.abc import Iterator, Sequence

import numpy as np

from boosting.arrays import Floats, Ints
from boosting.criteria import Criterion
from boosting.level import Chosen, Cut, Level
from boosting.lone_node import LoneNode
from boosting.quick import lookup
from boosting.sorted_nodes import BATCH, Room, SortedNodes


class SortedRows:
    """Each column's rows in order of their codes. It serves one growing tree at a time."""

    def __init__(self, codes: Ints) -> None:
        self._codes = [lookup(column, codes.size) for column in codes]
        self._every_row, self._room = np.arange(codes.shape[1]), Room(*codes.shape)
        # Sorting numbers that hold a code above a row is three times as fast as an argsort.
        order = np.left_shift(codes, 32, dtype=np.int64)
        order |= self._every_row
        order.sort()
        ordered = np.right_shift(order, 32, out=np.empty_like(codes), casting="unsafe")
        order &= 2**32 - 1
        tied = (ordered[:, 1:] == ordered[:, :-1]).any()
        self._order, self._ordered = order, ordered if tied else None
        self._whole = self._with_columns(None)

    def root(self, criterion: Criterion, rows: Ints | None, columns: Ints | None) -> Level:
        node = self._whole if columns is None else self._with_columns(columns)
        if rows is not None:
            [node] = node.divided([rows])
        return node if len(node.order) <= BATCH else SortedLevel([node])

    def _with_columns(self, columns: Ints | None) -> SortedNodes:
        picked = slice(None) if columns is None else columns
        codes = self._codes if columns is None else [self._codes[column] for column in columns]
        order, room = self._order[picked].ravel(), self._room
        ordered = None if self._ordered is None else self._ordered[picked].ravel()
        return LoneNode(room, codes, order, ordered, self._every_row, room.orders)


class SortedLevel(Level):
    """A level in several parts, since its root was too large for a batch."""

    def __init__(self, parts: Sequence[SortedNodes]) -> None:
        self._parts = parts
        self._places = [(part, node) for part in parts for node in range(len(part.rows))]
        self.rows = [part.rows[node] for part, node in self._places]

    def gains(self, criterion: Criterion) -> Iterator[Floats]:
        for part in self._parts:
            yield from part.gains(criterion)
            if len(self._parts) > 1:
                part.counts = None  # Only a root is scored again; the rest would just hold on to memory.

    def cut(self, node: int, candidate: int) -> Cut:
        part, index = self._places[node]
        return part.cut(index, candidate)

    def descend(self, criterion: Criterion, chosen: Chosen, children: list[Ints]) -> "SortedLevel":
        by_part: dict[SortedNodes, list[Ints]] = {}
        for index, (node, _, _) in enumerate(chosen):
            by_part.setdefault(self._places[node][0], []).extend(children[2 * index : 2 * index + 2])
        return SortedLevel([new for part, rows in by_part.items() for new in part.divided(rows)])
