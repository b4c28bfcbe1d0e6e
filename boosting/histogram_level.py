"""Split search over histograms: rows that share a code are summed first."""

from functools import cached_property

import numpy as np

from boosting.arrays import Floats, Ints, Mask, Units
from boosting.criteria import Criterion
from boosting.level import Level, Parts

_JOINT_CODES = 1024


class BinnedRows:
    """Each column's codes, ready to be summed over.

    Columns with few codes are bundled, each a digit of one joint code, so that one pass serves several.
    """

    def __init__(self, codes: Ints, n_codes: int) -> None:
        self.codes, self.n_codes = codes, n_codes
        self.every_row = np.arange(codes.shape[1])
        width = 1
        while width < len(codes) and max(n_codes, 2) ** (width + 1) <= min(
            _JOINT_CODES, codes.shape[1] // 16
        ):
            width += 1
        places = n_codes ** np.arange(width)
        groups = [codes[first : first + width] for first in range(0, len(codes), width)]
        self._bundles = [(group * places[: len(group), None]).sum(axis=0) for group in groups]
        self._width, self._n_joint = width, n_codes**width
        # For each code of each digit, the joint codes that have it.
        digits = np.arange(self._n_joint) // places[:, None] % n_codes
        self._members = np.argsort(digits, axis=1).reshape(width, n_codes, -1)

    def root(self, criterion: Criterion, rows: Ints | None, columns: Ints | None) -> "HistogramLevel":
        source = self if columns is None else BinnedRows(self.codes[columns], self.n_codes)
        nodes = [self.every_row if rows is None else rows]
        return HistogramLevel(source, criterion, nodes, source.histogram(criterion, rows)[:, :, None])

    def histogram(self, criterion: Criterion, rows: Ints | None) -> Units:
        """Each channel's sums as (channels, columns, codes), then counts, if the criterion has no weights."""
        channels = [channel for channel in criterion.channels if channel is not None]
        counted = not criterion.ends_with_weights
        if rows is not None:
            return self._sums([c.take(rows) for c in channels] + [np.ones_like(rows)] * counted, rows)
        sums = self._sums(channels, None)
        return np.concatenate([sums, self._counts]) if counted else sums

    @cached_property
    def _counts(self) -> Units:
        return self._sums([np.ones_like(self.every_row)], None)

    def _sums(self, channels: list[Units], rows: Ints | None) -> Units:
        sums = np.zeros((len(channels), len(self._bundles), self._n_joint), np.int64)
        for index, bundle in enumerate(self._bundles):
            codes = bundle if rows is None else bundle.take(rows)
            for channel, values in enumerate(channels):
                np.add.at(sums[channel, index], codes, values)
        if self._width == 1:
            return sums
        by_column: Units = np.add.reduce(sums.take(self._members, axis=2), axis=-1)
        return by_column.reshape(len(channels), -1, self.n_codes)[:, : len(self.codes)]


class HistogramLevel(Level):
    """A position is a code, and every node has them all. `sums` is (channels, columns, nodes, codes)."""

    def __init__(self, source: BinnedRows, criterion: Criterion, rows: list[Ints], sums: Units) -> None:
        self.source, self.criterion, self.rows, self.sums = source, criterion, rows, sums
        self.occupied = sums[-1] > 0
        self.bounds = list(range(0, (len(rows) + 1) * source.n_codes, source.n_codes))
        self.starts = np.array(self.bounds[:-1])
        self.totals = list(np.add.reduce(sums[: len(criterion.channels), 0], axis=-1))

    def node_gains(self) -> tuple[Floats, Mask]:
        """The gain of each cut, and whether it has rows on both sides, as (columns, nodes, codes)."""
        running = np.add.accumulate(self.sums, axis=-1)
        divides = (running[-1] > 0) & (running[-1] < running[-1, :, :, -1:])
        left = list(running[: len(self.totals)].astype(np.float64))
        return self.criterion.gain(
            left, [total.astype(np.float64)[:, None] for total in self.totals]
        ), divides

    def gains(self) -> Floats:
        gains, divides = self.node_gains()
        return np.where(divides & self.occupied, gains, -np.inf).reshape(len(gains), -1)

    def cut(self, node: int, column: int, offset: int) -> tuple[Parts, int, int]:
        rows, codes = self.rows[node], self.source.codes[column]
        if len(rows) == len(codes):
            parts = (codes <= offset).nonzero()[0], (codes > offset).nonzero()[0]
        else:
            go_left = codes.take(rows) <= offset
            parts = rows.compress(go_left), rows.compress(~go_left)
        return parts, offset, next_code(self.occupied[column, node], offset)

    def descend(self, cuts: dict[int, Parts]) -> "HistogramLevel":
        sums = np.empty((*self.sums.shape[:2], 2, len(cuts), self.source.n_codes), np.int64)
        for index, (node, parts) in enumerate(cuts.items()):
            # Only the smaller child is summed: its sibling is the parent's remainder.
            small = int(len(parts[1]) < len(parts[0]))
            sums[:, :, small, index] = histogram = self.source.histogram(self.criterion, parts[small])
            sums[:, :, 1 - small, index] = self.sums[:, :, node] - histogram
        children = [parts[which] for which in (0, 1) for parts in cuts.values()]
        return HistogramLevel(
            self.source, self.criterion, children, sums.reshape(*sums.shape[:2], len(children), -1)
        )


def next_code(occupied: Mask, code: int) -> int:
    """The first code after `code` that has rows, if any does."""
    return code + 1 + int(occupied[code + 1 :].argmax())
