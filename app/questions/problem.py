"""A question's numbers, and the marking of an answer.

Its words are the entries `question.<name>.label`, `.ask`, `.why` and one for each slip.
"""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import htpy as h


@dataclass(frozen=True)
class Problem:
    values: Mapping[str, object]  # for the slots of its entries; `m` is the round that it is about
    answers: Sequence[float]  # several where they tie
    slips: Mapping[str, float] = field(default_factory=dict)  # what each common slip would give
    whole: bool = False  # a count, a point's number or an option's
    options: Sequence[h.Node] = ()  # numbered from 1
    # Where a question is about a change, as from 1 or from the old value, the slack follows that change.
    start: float | None = None
    rounding: float = 0.0006  # what the rounded figures in the question can cost

    def mark(self, given: float) -> str:
        """The entry that answers `given`: "right", a slip's name, or "wrong"."""
        change = abs(self.answers[0] - (self.start or 0))
        slack = max(
            change * (0.015 if self.start is None else 0.05),
            min(self.rounding, change / 3) if change else self.rounding,
        )

        def near(value: float) -> bool:
            return given == value if self.whole else abs(given - value) <= slack

        if any(map(near, self.answers)):
            return "right"
        return next((name for name, value in self.slips.items() if near(value)), "wrong")


# Sets a problem about the round after the scene's, or none if that round does not suit it.
Question = Callable[[Any], Problem | None]


def number_in(text: str) -> float | None:
    """As students type them: 0.25, 0,25, 1/4, 25%, −1, or in full-width digits."""
    text = unicodedata.normalize("NFKC", text).strip().translate(str.maketrans("−,。", "-.."))
    top, slash, bottom = text.removesuffix("%").partition("/")
    try:
        value = float(top) / (float(bottom) if slash else 1) / (100 if text.endswith("%") else 1)
    except (ValueError, ZeroDivisionError):
        return None
    return value if math.isfinite(value) else None
