"""The criterion of regression trees, by least squares or by second order."""

import math
from operator import truediv
from typing import Any

import numpy as np

from boosting.arrays import TOLERANCE, Floats, Ints, sums_by
from boosting.criteria.base import FULL, TINY, Counts, Criterion, Sums, rounded_up
from boosting.quick import WHOLE, scalar, sums_from
from boosting.tree import VALUE_NODE, Contents, Splits

FLAT = 1e-150
"""Where H is under this times |G|, the Newton step -G/H is taken to be 0, not all but infinite."""

_TINY, _START = scalar(TINY), np.zeros(1, np.intp)
_LEAST_UNIT = 2.0**-1022  # Its reciprocal is still finite.
_NOISE = 1e-9 * FULL**2


def _unit(total: float) -> float:
    """The power of two of which `total` makes just under 2⁵²."""
    unit = math.ldexp(1.0, math.frexp(total)[1] - 52)
    return unit if unit > _LEAST_UNIT else _LEAST_UNIT


def _node_sums(values: Floats, leaves: Ints, rows: Ints | None, splits: Splits) -> list[float]:
    by_leaf = sums_by(leaves, values if rows is None else values.take(rows), 2 * len(splits) + 1)
    sums: list[float] = by_leaf.tolist()
    for node, (_, _, _, _, left) in reversed(splits.items()):
        sums[node] = sums[left] + sums[left + 1]
    return sums


class SquaredError(Criterion):
    """Regression: gain = G_L²/(H_L+λ) + G_R²/(H_R+λ) - G²/(H+λ), and value = -G/(H+λ).

    G sums -w r. H sums w h in a Newton tree (Chen and Guestrin 2016, without their ½), and w alone in a
    least-squares tree. A w or h of None stands for ones.
    """

    node_type = VALUE_NODE

    def __init__(
        self,
        r: Floats,
        w: Floats | None = None,
        h: Floats | None = None,
        l2: float = 0.0,
        min_child_weight: float = 0.0,
    ) -> None:
        residuals = r if w is None else w * r
        weights = h if w is None else w if h is None else w * h
        self.r, self.h, self.residuals, self.weights, self.l2 = r, h, residuals, weights, l2
        self._size: float = sums_from(abs(residuals), _START).item()  # Starts quicker than `sum`.
        r_unit, h_unit, whole = _unit(self._size), 1.0, None
        if weights is not None:
            h_unit = _unit(np.add.reduce(weights))
            whole = rounded_up(weights, h_unit)
            self.ends_with_weights = True
        self.channels = (residuals * (1 / r_unit)).astype(WHOLE), whole
        self.unit = r_unit / h_unit * r_unit
        self.negligible = _NOISE / (len(residuals) if whole is None else FULL)
        self._limits = l2 and min(l2 / h_unit, 1e100), min_child_weight / h_unit

    def targets(self, rows: Ints) -> Floats:
        return self.r[rows] if self.h is None else self.r[rows] / np.maximum(self.h[rows], FLAT)

    def gain(self, left: Sums, total: Sums) -> Floats:
        (gain, H_L), G = left, total[0]
        if type(H_L) is Counts:
            if H_L.limits != self._limits:
                H_L.limits, H_L.terms = self._limits, self._terms(H_L.left, H_L.total)
            a, both, scale, price, too_light = H_L.terms
        else:
            a, both, scale, price, too_light = self._terms(H_L, total[1] + TINY)
        # The formula above, rearranged so that no two large squares are subtracted.
        expected = G / both
        expected *= a
        gain -= expected
        gain *= gain
        gain *= scale
        if price is not None:
            gain -= G * G * price
        if too_light is not None:
            np.copyto(gain, -np.inf, where=too_light)
        return gain  # type: ignore[no-any-return]

    def _terms(self, H_L: Floats, H: Floats | float) -> tuple[Any, ...]:
        """All of the gain that does not depend on G."""
        (l2, least), H_R, price, too_light = self._limits, H - H_L, None, None
        a, b, both = (H_L + l2, H_R + l2, H + 2 * l2) if l2 else (H_L, H_R, H)
        if l2:
            price = l2 / (H + l2) / both
        if least:
            lighter = np.minimum(H_L, H_R)
            too_light = (lighter > 0) & (lighter < least)
        b *= a
        b += _TINY
        return a, both, np.divide(both, b, b), price, too_light

    def slack(self, gain: float, rows: Ints) -> float:
        return TOLERANCE * abs(gain)

    def contents(self, leaves: Ints, rows: Ints | None, splits: Splits, counts: list[int]) -> Contents:
        R, l2 = _node_sums(self.residuals, leaves, rows, splits), self.l2
        H = counts if self.weights is None else _node_sums(self.weights, leaves, rows, splits)
        flat = not all(counts) if self.weights is None else min(H) <= FLAT * self._size
        if l2 or flat:
            values = [r / (h + l2) if h + l2 > FLAT * abs(r) else 0.0 for r, h in zip(R, H, strict=True)]
            return values, R, H
        return map(truediv, R, H), R, H
