"""A sorted node that is scored by itself: a root, or a node too large for a batch."""

from collections.abc import Iterable, Sequence

import numpy as np

from boosting.arrays import Floats, Ints
from boosting.criteria import Counts, Criterion
from boosting.level import Chosen, Cut, Level
from boosting.quick import FLOAT, NO_CUT, number_groups, running_sum
from boosting.sorted_nodes import BATCH, Codes, Room, SortedNodes

_CACHE = 2**15  # Cells. A large node's cost lies in memory, so it is worked through in blocks.
_SHORT = 2**10  # Up to this many cells, broadcasting costs more than it saves.
_MOST_KEPT = 2**16  # Cells.


class LoneNode(SortedNodes):
    """Boosting cuts a root alike in many trees, so it keeps its cuts and, if small, what follows them.

    `spares` are where its children's order may be written, and where its grandchildren's. Methods that run
    for every tree name their base class, which is quicker than `super()`.
    """

    def __init__(
        self,
        room: Room,
        codes: Codes,
        order: Ints,
        ordered: Ints | None,
        rows: Ints,
        spares: tuple[Ints, Ints],
    ) -> None:
        super().__init__(room, codes, order, ordered, [rows])
        self._table, self._spares = order.reshape(len(codes), -1), spares
        self._cuts: dict[int, Cut] = {}
        self._next: dict[int, Level] = {}

    def gains(self, criterion: Criterion) -> Iterable[Floats]:
        [size] = self.sizes
        if len(self.order) <= _SHORT or (step := self._columns_in_cache(criterion)) >= len(self._table):
            gains = self._score(criterion, self._table).ravel()
        else:
            gains = self._score_in_blocks(criterion, max(step, 1))
        gains[size - 1 :: size] = NO_CUT
        if self.tied is not None:
            gains[self.tied] = NO_CUT
        return [gains]

    def _columns_in_cache(self, criterion: Criterion) -> int:
        summed = len(criterion.channels) - (criterion.channels[-1] is None)
        return _CACHE // (self.sizes[0] * summed)

    def _score_in_blocks(self, criterion: Criterion, n_columns: int) -> Floats:
        gains = self.room.gains[: len(self.order)]
        for first in range(0, len(self._table), n_columns):
            block = gains.reshape(self._table.shape)[first : first + n_columns]
            block[:] = self._score(criterion, self._table[first : first + n_columns], block)
        return gains

    def _score(self, criterion: Criterion, order: Ints, room: Floats | None = None) -> Floats:
        """The gains of some columns. The first channel is summed in `room`, if there is any."""
        left: list[Floats | Counts] = []
        total = []
        for channel in criterion.channels:
            if channel is None:
                left.append(self.counts or self._counted())
                continue
            if room is None or left:
                values = channel.take(order)
                so_far = running_sum(values, 1, None, values).astype(FLOAT)
            else:
                values, so_far = channel.take(order, None, room.view(np.int64), "wrap"), room
                room.ravel()[:] = running_sum(values, 1, None, values).ravel()
            left.append(so_far)
            total.append(so_far.item(-1))
        return criterion.gain(left, total)

    def _counted(self) -> Counts:
        so_far = np.arange(1.0, self.sizes[0] + 1)
        if len(self.order) <= _SHORT:
            so_far = so_far[None].repeat(len(self.codes), 0)
        self.counts = Counts(so_far, float(self.sizes[0]))
        return self.counts

    def cut(self, node: int, candidate: int) -> Cut:
        if not (cut := self._cuts.get(candidate)):
            cut = self._cuts[candidate] = SortedNodes.cut(self, node, candidate)
        return cut

    def descend(self, criterion: Criterion, chosen: Chosen, children: list[Ints]) -> Level:
        [(_, candidate, _)] = chosen
        if not (level := self._next.get(candidate)):
            level = SortedNodes.descend(self, criterion, chosen, children)
            if len(self._next) * len(self.order) < _MOST_KEPT:
                self._next[candidate] = level
        return level

    def divided(self, children: list[Ints]) -> Sequence[SortedNodes]:
        if len(self.order) <= BATCH:
            return SortedNodes.divided(self, children)
        child, (here, later) = self.room.child, self._spares
        if len(children) == 1:
            child[self.rows[0]] = 1
        number_groups(children, 0, child)
        starts = [0, len(children[0]) * len(self.codes)][: len(children)]
        ends, ordered = starts.copy(), None if self.ordered is None else np.empty_like(self.ordered)
        for first in range(0, len(self.order), _CACHE):
            order = self.order[first : first + _CACHE]
            numbers = child.take(order)
            for number, end in enumerate(ends):
                cells = (numbers == number).nonzero()[0]
                ends[number] += len(cells)
                order.take(cells, None, here[end : ends[number]], "wrap")  # Any other mode would copy.
                if self.ordered is not None and ordered is not None:
                    self.ordered[first:].take(cells, None, ordered[end : ends[number]], "wrap")
        nodes = []
        for span, rows in zip(map(slice, starts, ends), children, strict=True):
            codes = None if ordered is None else ordered[span]
            nodes.append(LoneNode(self.room, self.codes, here[span], codes, rows, (later[span], here[span])))
        return nodes
