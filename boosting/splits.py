"""Choosing the cuts of a level. Among ties the lowest feature wins, then the lowest threshold."""

import math
from collections.abc import Sequence
from operator import index

import numpy as np

from boosting.arrays import TOLERANCE, Ints
from boosting.criteria import Criterion
from boosting.histogram_level import HistogramLevel
from boosting.level import Chosen, Level

_NO_TIE = 1 - 2 * TOLERANCE


def best_splits(level: Level, criterion: Criterion) -> Chosen:
    """The best cut of each node that should be cut."""
    chosen, negligible = [], criterion.negligible
    for node, gains in enumerate(level.gains(criterion)):
        best = gains.item(top := index(gains.argmax()))
        clear = best * _NO_TIE - negligible  # The best surely beats any gain under this.
        if clear <= 0 or (top and gains.item(gains[:top].argmax()) >= clear):
            if best == -math.inf:
                continue
            slack = criterion.slack(best, level.rows[node])
            if best <= negligible and not _cut_anyway(criterion, best, slack, [level.rows[node]]):
                continue
            top, best = int((gains >= best - slack).argmax()), max(0.0, best)
        chosen.append((node, top, best * criterion.unit))
    return chosen


def shared_split(level: HistogramLevel, criterion: Criterion) -> Chosen:
    """The one cut that gains most over all nodes, applied to each even if that leaves a side empty."""
    by_node, last = level.node_gains(criterion)
    divides = ~last & np.logical_or.accumulate(level.sums[-1] > 0, axis=-1)
    by_node[~divides] = 0.0
    sizes = level.sums[-1].sum(axis=0)
    gains = np.where(divides.any(axis=0) & (sizes > 0), by_node.sum(axis=0), -np.inf)
    best = float(gains.max())
    if best == -math.inf:
        return []
    slack = criterion.slack(best, np.concatenate(level.rows))
    if best <= criterion.negligible and not _cut_anyway(criterion, best, slack, level.rows):
        return []
    top = int((gains >= best - slack).argmax())
    found = by_node.reshape(len(by_node), -1)[:, top] * criterion.unit
    return [(node, top, gain) for node, gain in enumerate(found.tolist())]


def _cut_anyway(criterion: Criterion, gain: float, slack: float, nodes: Sequence[Ints]) -> bool:
    """An impure node is cut even at zero gain, which is how depth 2 solves XOR, but not at a loss."""
    if gain < -slack:
        return False
    return any(np.count_nonzero(wanted != wanted[:1]) for wanted in map(criterion.targets, nodes))
