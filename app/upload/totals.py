"""A last row that has no label and only adds up the rows above it, as a spreadsheet's AutoSum leaves."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from .survey import Survey

_FEWEST_TERMS = 5  # Fewer can add up to the next by chance, as 1, 2, 3 and 6 do.
_ROUNDING = 0.005  # A file holds the figures that were shown, not those that were added.


def ends_in_sums(surveys: Sequence[Survey]) -> bool:
    """Whether each filled cell of the last row is its column's sum, under either decimal mark."""
    filled = [survey for survey in surveys if survey.cells[-1].strip()]
    return any(_all_sums(filled, mark) for mark in ".,")


def _all_sums(surveys: Sequence[Survey], mark: str) -> bool:
    most_terms = 0
    for survey in surveys:
        if not survey.is_number(survey.forms[survey.shapes[-1]], mark):
            return False
        above, last = survey.numbers(mark)[:-1], survey.numbers(mark)[-1]
        terms = above[np.isfinite(above) & (above != 0)].tolist()
        if not math.isclose(sum(terms), last, rel_tol=_ROUNDING):
            return False
        most_terms = max(most_terms, len(terms) if last else 0)
    return most_terms >= _FEWEST_TERMS
