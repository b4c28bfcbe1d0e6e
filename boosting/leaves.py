"""The rows in each leaf of a tree, with the sums and quantiles that leaf values are made of."""

from dataclasses import dataclass

import numpy as np

from boosting.arrays import TOLERANCE, Floats, Ints, sums_by
from boosting.criteria import FLAT


def quantiles(values: Floats, weights: Floats, q: float, groups: Ints, n_groups: int) -> Floats:
    """Each group's weighted q-quantile, averaging two values that are equally good; 0 for an empty group.

    With equal weights this is NumPy's `averaged_inverted_cdf`, which minimises the quantile loss.
    """
    order = np.lexsort((values, groups))
    running = np.zeros(len(order) + 1)
    np.add.accumulate(weights[order], out=running[1:])
    sizes = np.bincount(groups, minlength=n_groups)
    ends = np.add.accumulate(sizes)
    starts = ends - sizes
    target = running[starts] + q * (running[ends] - running[starts])
    slack = TOLERANCE * running[-1]
    picks = running.searchsorted([target - slack, target + slack])
    low, high = values[order[np.minimum(np.maximum(picks, starts + 1), ends) - 1]]
    return np.where(sizes, (low + high) / 2, 0.0)


def quantile(values: Floats, weights: Floats, q: float) -> float:
    rows = weights > 0
    return quantiles(values[rows], weights[rows], q, np.zeros(rows.sum(), np.intp), 1).item()


@dataclass(frozen=True)
class Leaves:
    """One entry a row that the tree was grown on. Methods return one number a node."""

    index: Ints
    n_nodes: int
    y: Floats
    f: Floats
    residuals: Floats
    hessians: Floats
    weights: Floats
    l2: float = 0.0

    def total(self, values: Floats | float) -> Floats:
        return sums_by(self.index, self.weights * values, self.n_nodes)

    def mean(self, values: Floats) -> Floats:
        return _ratio(self.total(values), self.total(1.0))

    def quantile(self, values: Floats, q: float) -> Floats:
        return quantiles(values, self.weights, q, self.index, self.n_nodes)

    def newton_step(self) -> Floats:
        """Σr / (Σh + λ)."""
        return _ratio(self.total(self.residuals), self.total(self.hessians) + self.l2)

    def shrunk(self, values: Floats) -> Floats:
        """`values` times W / (W + λ), which is what λ does to a mean."""
        if not self.l2:
            return values
        weight = self.total(1.0)
        return values * _ratio(weight, weight + self.l2)


def _ratio(above: Floats, below: Floats) -> Floats:
    return np.divide(above, below, out=np.zeros(len(above)), where=below > FLAT * np.abs(above))
