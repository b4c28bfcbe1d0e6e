"""A chart's axis: its range, its label and its ticks."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from boosting.arrays import Floats

from . import digits


def nice_ticks(start: float, end: float, most: int = 6, whole: bool = False) -> dict[float, str]:
    rough = (end - start) / most
    unit = 10.0 ** math.floor(math.log10(rough))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
    step = max(step, 1) if whole else step
    multiples = range(math.ceil(start / step - 1e-9), math.floor(end / step + 1e-9) + 1)
    return {k * step: digits.short(k * step, 10 if 1e-4 <= step < 1e6 else 4) for k in multiples}


@dataclass(frozen=True)
class Axis:
    start: float
    end: float
    label: str = ""
    ticks: Mapping[float, str] | None = None  # None picks round numbers
    visible: bool = True

    @classmethod
    def around(cls, values: ArrayLike, label: str = "", pad: float = 0.08) -> Axis:
        low, high = float(np.nanmin(values)), float(np.nanmax(values))
        room = pad * (high - low) if high - low > 1e-12 * abs(high) else max(1, abs(high) / 10)
        return cls(low - room, high + room, label)

    @classmethod
    def from_zero(cls, top: float, label: str = "") -> Axis:
        """With a little room under zero, so that a line there is not mistaken for the axis."""
        top = top if top > 0 else 1
        return cls(-0.04 * top, 1.05 * top, label, nice_ticks(0, 1.05 * top))

    @classmethod
    def rounds(cls, last: int, label: str) -> Axis:
        last = max(last, 1)
        return cls(-0.015 * last, 1.025 * last, label, nice_ticks(0, last, most=8, whole=True))

    def at(self, share: float) -> float:
        """The value `share` of the way along."""
        return self.start + share * (self.end - self.start)

    @property
    def shown_ticks(self) -> Mapping[float, str]:
        return nice_ticks(self.start, self.end, most=8) if self.ticks is None else self.ticks

    def spec(self) -> dict[str, object]:
        return {
            "start": float(self.start),
            "end": float(self.end),
            "label": self.label,
            "ticks": [[float(at), text] for at, text in self.shown_ticks.items()],
            "visible": self.visible,
        }


@dataclass(frozen=True)
class LogScale:
    """Powers of ten from 1 down to 10**`lowest`. No logarithm reaches zero, so it gets a lane below them."""

    lowest: int
    with_zero: bool = True

    @classmethod
    def down_to(cls, least: float, with_zero: bool = True) -> LogScale:
        return cls(min(math.floor(math.log10(max(least, digits.TINIEST))), -1), with_zero)

    @property
    def edge(self) -> float:
        """Where the logarithms end."""
        return 1.03 * self.lowest

    @property
    def zero(self) -> float:
        return 1.12 * self.lowest

    def height(self, values: Floats) -> Floats:
        return np.where(values > 0, np.log10(np.maximum(values, digits.TINIEST)), self.zero)

    def axis(self) -> Axis:
        powers = map(int, nice_ticks(self.lowest, 0, whole=True))
        ticks = {float(n): digits.short(10.0**n) if n > -4 else digits.power_of_ten(n) for n in powers}
        if self.with_zero:
            return Axis(1.16 * self.lowest, -0.03 * self.lowest, ticks=ticks | {self.zero: "0"})
        return Axis(self.edge, -0.03 * self.lowest, ticks=ticks)
