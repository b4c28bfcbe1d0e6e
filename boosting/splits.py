"""Choosing the cuts of a level. Among ties the lowest feature wins, then the lowest threshold."""

import math
from collections.abc import Sequence

import numpy as np

from boosting.arrays import Ints
from boosting.criteria import Criterion
from boosting.histogram_level import HistogramLevel
from boosting.level import Chosen, Level


def best_splits(level: Level, criterion: Criterion) -> Chosen:
    """The best cut of each node that should be cut."""
    chosen = []
    for node, gains in enumerate(level.gains(criterion)):
        best = gains.item(top := int(gains.argmax()))
        slack = criterion.slack(best, level.rows[node])
        if best > criterion.negligible or _cut_anyway(criterion, best, slack, [level.rows[node]]):
            if top and gains.item(gains[:top].argmax()) >= best - slack:
                top = int((gains >= best - slack).argmax())
            chosen.append((node, top, best * criterion.unit if best > 0 else 0.0))
    return chosen


def shared_split(level: HistogramLevel, criterion: Criterion) -> Chosen:
    """The one cut that gains most over all nodes, applied to each even if that leaves a side empty."""
    by_node, last = level.node_gains(criterion)
    divides = ~last & np.logical_or.accumulate(level.sums[-1] > 0, axis=-1)
    by_node[~divides] = 0.0
    sizes = level.sums[-1].sum(axis=0)
    gains = np.where(divides.any(axis=0) & (sizes > 0), by_node.sum(axis=0), -np.inf)
    best = float(gains.max())
    slack = criterion.slack(best, np.concatenate(level.rows))
    if best <= criterion.negligible and not _cut_anyway(criterion, best, slack, level.rows):
        return []
    top = int((gains >= best - slack).argmax())
    found = by_node.reshape(len(by_node), -1)[:, top] * criterion.unit
    return [(node, top, gain) for node, gain in enumerate(found.tolist())]


def _cut_anyway(criterion: Criterion, gain: float, slack: float, nodes: Sequence[Ints]) -> bool:
    """An impure node is cut even at zero gain, which is how depth 2 solves XOR, but not at a loss."""
    if gain == -math.inf or gain < -slack:
        return False
    return any(np.count_nonzero(wanted != wanted[:1]) for wanted in map(criterion.targets, nodes))
