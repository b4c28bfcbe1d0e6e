"""Choosing the cuts of a level. Among ties the lowest feature wins, then the lowest threshold."""

import math
from typing import NamedTuple

import numpy as np

from boosting.arrays import Ints
from boosting.criteria import Criterion
from boosting.histogram_level import HistogramLevel, next_code
from boosting.level import Level, Parts


class Split(NamedTuple):
    column: int
    gain: float
    parts: Parts


def best_splits(level: Level) -> dict[int, Split]:
    """The best cut of each node that should be cut."""
    criterion, bounds, gains = level.criterion, level.bounds, level.gains()
    bests = np.maximum.reduceat(np.maximum.reduce(gains), bounds[:-1]).tolist()
    splits = {}
    for node, best in enumerate(bests):
        slack = criterion.slack(best, level.totals[node])
        if _worth_cutting(criterion, best, slack, [level.rows[node]]):
            start, end = bounds[node], bounds[node + 1]
            column, offset = divmod(int((gains[:, start:end] >= best - slack).argmax()), end - start)
            splits[node] = Split(column, max(best, 0.0) * criterion.unit, level.cut(node, column, offset))
    return splits


def shared_split(level: HistogramLevel) -> dict[int, Split]:
    """The one cut that gains most over all nodes, applied to each even if that leaves a side empty."""
    criterion = level.criterion
    by_node, fewest = level.node_gains()
    by_node[fewest == 0] = 0.0
    counts = level.counts.sum(axis=1)
    gains = np.where(fewest.any(axis=1) & (counts > 0), by_node.sum(axis=1), -np.inf)
    best = float(gains.max())
    slack = criterion.slack(best, np.sum(level.totals, axis=0))
    if not _worth_cutting(criterion, best, slack, [rows for rows in level.rows if len(rows)]):
        return {}
    column, code = divmod(int((gains >= best - slack).argmax()), gains.shape[1])
    high = next_code(counts[column], code)
    return {
        node: Split(column, gain * criterion.unit, level.cut(node, column, code)._replace(high=high))
        for node, gain in enumerate(by_node[column, :, code].tolist())
    }


def _worth_cutting(criterion: Criterion, gain: float, slack: float, nodes: list[Ints]) -> bool:
    """An impure node is cut even at zero gain, which is how depth 2 solves XOR, but not at a loss."""
    if gain > criterion.negligible:
        return True
    if gain == -math.inf or gain < -slack:
        return False
    targets = map(criterion.targets, nodes)
    return any(np.count_nonzero(target != target[0]) for target in targets)
