"""Operands that NumPy need not look up or convert. On small tables such overhead outweighs the sums."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boosting.arrays import Ints

_FEW, _SMALL = 64, 1024


def scalar(number: float, kind: type | None = None) -> Any:
    """The number as an array of no dimensions, which NumPy would otherwise make anew at every use."""
    return np.array(number, kind)


def lookup(values: NDArray[Any], cells: int) -> Sequence[Any]:
    """A column of a table of so many cells, to be read one number at a time. Only a small one is copied."""
    return values.tolist() if cells <= _SMALL else values.data


FLOAT, WHOLE, INDEX = np.dtype(np.float64), np.dtype(np.int64), np.dtype(np.intp)
ONE, NO_CUT = scalar(1), scalar(-np.inf)
running_sum, sums_from = np.add.accumulate, np.add.reduceat

_NUMBERS = {np.dtype(kind): [scalar(n, kind) for n in range(_FEW)] for kind in (np.intp, np.uint16)}


def number_groups(groups: list[Ints], first: int, out: NDArray[Any]) -> None:
    """Write `first` at the first group's rows, the next number at the next group's, and so on."""
    end = first + len(groups)
    numbers = _NUMBERS[out.dtype] if end <= _FEW else range(end)
    for rows in groups:
        out[rows] = numbers[first]
        first += 1
