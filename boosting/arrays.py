"""Array types, and the means to share arrays safely."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Units = NDArray[np.int64]
Mask = NDArray[np.bool_]
Labels = NDArray[Any]

TOLERANCE = 1e-12
"""Errors, gains and scores that differ by no more than this are tied."""

_FEW = 16
_Array = TypeVar("_Array", bound=NDArray[Any])


def frozen(array: _Array) -> _Array:
    """Make `array` read-only, and return it."""
    array.setflags(write=False)
    return array


class Frozen:
    """A base for frozen dataclasses that keeps their arrays read-only, even through pickle."""

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                frozen(value)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        Frozen.__post_init__(self)


def distinct(values: Labels) -> tuple[Labels, Ints]:
    """The sorted distinct values, with any NaN last, and the rank of each of `values` among them."""
    if values.dtype.kind in "biuf" and len(set(values[: 2 * _FEW].tolist())) <= _FEW:
        found = np.unique(values)
        if len(found) <= _FEW:  # A comparison with each is then quicker than an argsort.
            return found, np.add.reduce(~(values <= found[:-1, None]), 0, np.uint8)
    # What `np.unique` does for its inverse, in fewer steps. Nothing after a NaN is new.
    order = values.argsort()
    ordered, ranks = values[order], np.empty_like(order)
    new = np.empty(len(values), bool)
    new[0], new[1:] = False, (ordered[1:] != ordered[:-1]) & (ordered[:-1] == ordered[:-1])
    ranks[order] = np.add.accumulate(new.astype(np.intp))
    new[0] = True
    return ordered[new], ranks


def sums_by(groups: Ints, values: Floats, n_groups: int) -> Floats:
    """The sum of `values` in each group. Either way adds in row order; each is the quicker at its size."""
    if len(groups) < 600:
        return np.bincount(groups, values, n_groups)  # type: ignore[return-value]
    sums = np.zeros(n_groups)
    np.add.at(sums, groups, values)
    return sums


def weighted_sum(values: NDArray[Any], weights: Floats) -> float:
    """Σ values · weights. Not a dot product, whose rounding would depend on the BLAS and its threads."""
    return float(np.add.reduce(values * weights))


def bounded_exp(x: Floats) -> Floats:
    """exp(x), levelling off near 1e260 so that sums of it stay finite."""
    return np.exp(np.minimum(x, 600.0))
