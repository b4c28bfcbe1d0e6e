"""Split search over histograms: rows that share a code are summed first."""

import numpy as np

from boosting.arrays import Floats, Ints
from boosting.criteria import Criterion
from boosting.level import Level, Parts


class BinnedRows:
    """Each column's codes, ready to be counted."""

    def __init__(self, codes: Ints, n_codes: int) -> None:
        self.codes, self.n_codes = codes, n_codes
        self.every_row = np.arange(codes.shape[1])
        self.counts = np.array([np.bincount(code, minlength=n_codes) for code in codes])

    def root(self, criterion: Criterion, rows: Ints | None, columns: Ints | None) -> "HistogramLevel":
        source = self if columns is None else BinnedRows(self.codes[columns], self.n_codes)
        nodes = [self.every_row if rows is None else rows]
        return HistogramLevel(source, criterion, nodes, source.histogram(criterion, rows)[:, :, None])

    def histogram(self, criterion: Criterion, rows: Ints | None) -> Floats:
        """The sum of each channel, and last the count of rows, as (channels, columns, codes)."""
        channels = [c if rows is None else c.take(rows) for c in criterion.channels if c is not None]
        sums = np.empty((len(channels) + 1, len(self.codes), self.n_codes))
        for column, codes in enumerate(self.codes):
            code = (codes if rows is None else codes.take(rows)).astype(np.intp)
            for index, channel in enumerate(channels):
                sums[index, column] = np.bincount(code, channel, self.n_codes)
            sums[-1, column] = self.counts[column] if rows is None else np.bincount(code, None, self.n_codes)
        return sums


class HistogramLevel(Level):
    """A position is a code, and every node has them all. `sums` is (channels, columns, nodes, codes)."""

    def __init__(self, source: BinnedRows, criterion: Criterion, rows: list[Ints], sums: Floats) -> None:
        self.source, self.criterion, self.rows, self.sums = source, criterion, rows, sums
        self.counts = sums[-1]
        self.bounds = list(range(0, (len(rows) + 1) * source.n_codes, source.n_codes))
        self.totals = sums[: len(criterion.channels), 0].sum(axis=-1).T.tolist()

    def node_gains(self) -> tuple[Floats, Floats]:
        """The gain of each cut, and the fewest rows that it leaves on a side, as (columns, nodes, codes)."""
        running = self.sums.cumsum(axis=-1)
        total = running[:, :1, :, -1:].copy()
        fewest = np.minimum(running[-1], total[-1] - running[-1])
        n = len(self.criterion.channels)
        return self.criterion.gain(list(running[:n]), list(total[:n])), fewest

    def gains(self) -> Floats:
        gains, fewest = self.node_gains()
        np.copyto(gains, -np.inf, where=(fewest == 0) | (self.counts == 0))
        return gains.reshape(len(gains), -1)

    def cut(self, node: int, column: int, offset: int) -> Parts:
        rows = self.rows[node]
        go_left = self.source.codes[column].take(rows) <= offset
        high = next_code(self.counts[column, node], offset)
        return Parts(rows.compress(go_left), rows.compress(~go_left), offset, high)

    def descend(self, cuts: dict[int, Parts]) -> "HistogramLevel":
        sums = np.empty((*self.sums.shape[:2], 2 * len(cuts), self.source.n_codes))
        for index, (node, cut) in enumerate(cuts.items()):
            # Only the smaller child is counted: its sibling is the parent's remainder.
            small, large, rows = index, index + len(cuts), cut.left
            if len(cut.right) < len(cut.left):
                small, large, rows = large, small, cut.right
            sums[:, :, small] = self.source.histogram(self.criterion, rows)
            sums[:, :, large] = self.sums[:, :, node] - sums[:, :, small]
        children = [cut.left for cut in cuts.values()] + [cut.right for cut in cuts.values()]
        return HistogramLevel(self.source, self.criterion, children, sums)


def next_code(counts: Floats, code: int) -> int:
    """The first code after `code` that has rows, if any does."""
    return code + 1 + int((counts[code + 1 :] > 0).argmax())
