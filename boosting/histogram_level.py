"""Split search over histograms: rows that share a code are summed first."""

import math
from functools import cached_property

import numpy as np

from boosting.arrays import Floats, Ints, Mask, Units
from boosting.criteria import Criterion
from boosting.level import Chosen, Cut, Level

_JOINT_CODES = 1024
_CACHE = 2**14  # Short columns are summed together, up to this many cells at once.


class BinnedRows:
    """Each column's codes, ready to be summed over.

    Columns with few codes are bundled, each a digit of one joint code, so that one pass serves several.
    """

    def __init__(self, codes: Ints, n_codes: int) -> None:
        self.codes, self.n_codes = codes, n_codes
        self.every_row = np.arange(codes.shape[1])
        width, most = 1, min(_JOINT_CODES, codes.shape[1] // 16)
        while width < len(codes) and max(n_codes, 2) ** (width + 1) <= most:
            width += 1
        self._width, self._n_joint = width, n_codes**width
        places = (n_codes ** np.arange(width)).astype(np.min_scalar_type(self._n_joint))
        # Each bundle's joint codes follow on from those of the one before.
        self._cells = np.empty((math.ceil(len(codes) / width), codes.shape[1]), np.intp)
        for index, cells in enumerate(self._cells):
            group = codes[index * width : (index + 1) * width]
            cells[:] = np.add.reduce(group * places[: len(group), None], 0, places.dtype)
            cells += index * self._n_joint
        # For each code of each digit, the joint codes that have it.
        digits = np.arange(self._n_joint) // places[:, None] % n_codes
        self._members = np.argsort(digits, axis=1).reshape(width * n_codes, -1).T.copy()

    def root(self, criterion: Criterion, rows: Ints | None, columns: Ints | None) -> "HistogramLevel":
        source = self if columns is None else BinnedRows(self.codes[columns], self.n_codes)
        nodes = [self.every_row if rows is None else rows]
        return HistogramLevel(source, nodes, source.histogram(criterion, rows)[:, None])

    def histogram(self, criterion: Criterion, rows: Ints | None) -> Units:
        """Each channel's sums as (channels, columns, codes), then counts, if the criterion has no weights."""
        channels = [channel for channel in criterion.channels if channel is not None]
        counted = not criterion.ends_with_weights
        if rows is not None:
            return self._sums([channel.take(rows) for channel in channels], counted, rows)
        sums = self._sums(channels, False, None)
        return np.concatenate([sums, self._counts]) if counted else sums

    @cached_property
    def _counts(self) -> Units:
        return self._sums([], True, None)

    def _sums(self, channels: list[Units], counted: bool, rows: Ints | None) -> Units:
        sums = np.zeros((len(channels) + counted, len(self._cells) * self._n_joint), np.int64)
        step = max(1, _CACHE // (len(self.every_row if rows is None else rows) + 1))
        for first in range(0, len(self._cells), step):
            block = self._cells[first : first + step]
            cells = (block if rows is None else block.take(rows, 1)).ravel()
            for index, values in enumerate(channels):
                repeated = values if step == 1 else values[None].repeat(len(block), 0).ravel()
                np.add.at(sums[index], cells, repeated)
            if counted:
                np.add.at(sums[-1], cells, 1)
        if self._width > 1:
            sums = np.add.reduce(sums.reshape(-1, self._n_joint).take(self._members, 1), 1)
        return sums.reshape(len(channels) + counted, -1, self.n_codes)[:, : len(self.codes)]


class HistogramLevel(Level):
    """A candidate is the cut just after a code. `sums` is (channels, nodes, columns, codes)."""

    def __init__(self, source: BinnedRows, rows: list[Ints], sums: Units) -> None:
        self.source, self.rows, self.sums = source, rows, sums

    def node_gains(self, criterion: Criterion) -> tuple[Floats, Mask]:
        """The gain of each cut, and whether it has no rows on its right, as (nodes, columns, codes)."""
        running = np.add.accumulate(self.sums, -1).astype(np.float64)
        totals = running[..., -1:].repeat(self.source.n_codes, -1)  # Broadcasting over short rows is slow.
        last, n = running[-1] == totals[-1], len(criterion.channels)
        return criterion.gain(running[:n], totals[:n]), last

    def gains(self, criterion: Criterion) -> Floats:
        gains, blocked = self.node_gains(criterion)
        blocked |= np.logical_not(self.sums[-1])
        np.putmask(gains, blocked, -np.inf)
        return gains.reshape(len(gains), -1)

    def cut(self, node: int, candidate: int) -> Cut:
        column, code = divmod(candidate, self.source.n_codes)
        rows, codes = self.rows[node], self.source.codes[column]
        if len(rows) == len(codes):
            go_left = codes <= code
            left, right = go_left.nonzero()[0], (~go_left).nonzero()[0]
        else:
            go_left = codes.take(rows) <= code
            left, right = rows.compress(go_left), rows.compress(~go_left)
        return column, code, next_code(self.sums[-1, node, column], code), left, right

    def descend(self, criterion: Criterion, chosen: Chosen, children: list[Ints]) -> "HistogramLevel":
        sums = np.empty((len(self.sums), len(children), *self.sums.shape[2:]), np.int64)
        for index, (parent, _, _) in enumerate(chosen):
            # Only the smaller child is summed: its sibling is the parent's remainder.
            small, large = 2 * index, 2 * index + 1
            if len(children[large]) < len(children[small]):
                small, large = large, small
            sums[:, small] = histogram = self.source.histogram(criterion, children[small])
            np.subtract(self.sums[:, parent], histogram, sums[:, large])
        return HistogramLevel(self.source, children, sums)


def next_code(sizes: Units, code: int) -> int:
    """The first code after `code` that has rows, if any does."""
    following = code + 1
    return following if sizes.item(following) else following + int((sizes[following:] > 0).argmax())
