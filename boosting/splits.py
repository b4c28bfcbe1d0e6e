"""Choosing the cuts of a level. Among ties the lowest feature wins, then the lowest threshold."""

import math
from collections.abc import Sequence

import numpy as np

from boosting.arrays import Ints
from boosting.criteria import Criterion
from boosting.histogram_level import HistogramLevel, next_code
from boosting.level import Level, Parts

Split = tuple[int, float, Parts, int, int]
"""A cut's column, its gain, the rows on each side, and the nearest code on each side."""


def best_splits(level: Level) -> dict[int, Split]:
    """The best cut of each node that should be cut."""
    criterion, bounds, gains = level.criterion, level.bounds, level.gains()
    splits = {}
    for node, by_column in enumerate(np.maximum.reduceat(gains, level.starts, 1).T.tolist()):
        best, rows = max(by_column), level.rows[node]
        slack = criterion.slack(best, rows)
        if best > criterion.negligible or _cut_anyway(criterion, best, slack, [rows]):
            column, floor = 0, best - slack
            while by_column[column] < floor:
                column += 1
            offset = int((gains[column, bounds[node] : bounds[node + 1]] >= floor).argmax())
            parts, low, high = level.cut(node, column, offset)
            splits[node] = column, best * criterion.unit if best > 0 else 0.0, parts, low, high
    return splits


def shared_split(level: HistogramLevel) -> dict[int, Split]:
    """The one cut that gains most over all nodes, applied to each even if that leaves a side empty."""
    criterion = level.criterion
    by_node, last = level.node_gains()
    divides = ~last & np.logical_or.accumulate(level.sums[-1] > 0, axis=-1)
    by_node[~divides] = 0.0
    sizes = level.sums[-1].sum(axis=1)
    gains = np.where(divides.any(axis=1) & (sizes > 0), by_node.sum(axis=1), -np.inf)
    best = float(gains.max())
    slack = criterion.slack(best, np.concatenate(level.rows))
    if best <= criterion.negligible and not _cut_anyway(criterion, best, slack, level.rows):
        return {}
    column, code = divmod(int((gains >= best - slack).argmax()), gains.shape[1])
    high = next_code(sizes[column], code)
    return {
        node: (column, gain * criterion.unit, level.cut(node, column, code)[0], code, high)
        for node, gain in enumerate(by_node[column, :, code].tolist())
    }


def _cut_anyway(criterion: Criterion, gain: float, slack: float, nodes: Sequence[Ints]) -> bool:
    """An impure node is cut even at zero gain, which is how depth 2 solves XOR, but not at a loss."""
    if gain == -math.inf or gain < -slack:
        return False
    return any(np.count_nonzero(wanted != wanted[:1]) for wanted in map(criterion.targets, nodes))
