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


def sums_by(groups: Ints, values: Floats | None, n_groups: int = 0) -> Floats:
    """The sum of `values` in each group, or the size of each group."""
    return np.bincount(groups, values, n_groups).astype(np.float64, copy=False)


def weighted_sum(values: NDArray[Any], weights: Floats) -> float:
    """Σ values · weights. Not a dot product, whose rounding would depend on the BLAS and its threads."""
    return float(np.add.reduce(values * weights))


def bounded_exp(x: Floats) -> Floats:
    """exp(x), levelling off near 1e260 so that sums of it stay finite."""
    return np.exp(np.minimum(x, 600.0))
