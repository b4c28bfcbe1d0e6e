"""Drawn points, and the text that carries them in a link.

The text is `kind,left,right,bottom,top,` and then five base-64 digits a point: two for each
coordinate, counted in steps from the frame's corner, and one for its label.
"""

from __future__ import annotations

import math
import string
from dataclasses import dataclass, replace

import numpy as np

from boosting.arrays import Floats
from boosting.datasets import Dataset

from .. import url
from ..views.regions import Plane

MOST_POINTS = 300
MOST_CLASSES = 3
# Classes in a plane or on a line; numbers over a line (a curve) or over a plane (heat).
KINDS = ("plane", "line", "curve", "heat")
_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "-_"
_NUMBER = r"-?[0-9]{1,6}(\.[0-9]{1,6})?"
PATTERN = rf"\A(({'|'.join(KINDS)}),({_NUMBER},){{4}}([A-Za-z0-9_-]{{5}}){{0,{MOST_POINTS}}})?\Z"
_MOST_STEPS = 4000
_LEAST_SPAN = 0.1

Point = tuple[int, int, int]


def heat_value(label: int) -> float:
    return (label - 24) / 20


def heat_label(value: float) -> int:
    """The label whose `heat_value` is nearest."""
    return min(max(round(20 * value + 24), 0), len(_DIGITS) - 1)


def _step(span: tuple[float, float]) -> float:
    """A round number, so that the textbooks' points stay exactly where they are."""
    least = (span[1] - span[0]) / _MOST_STEPS
    unit = 10.0 ** math.floor(math.log10(least))
    return next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= least)


def _origin(span: tuple[float, float]) -> int:
    return math.floor(span[0] / _step(span))


@dataclass(frozen=True)
class Drawing:
    kind: str
    frame: Plane
    points: tuple[Point, ...] = ()

    @classmethod
    def read(cls, text: str) -> Drawing:
        """From text that matches `PATTERN`. Raises ValueError where it makes no drawing."""
        if not text:
            return BLANKS["plane"]
        kind, *limits, digits = text.split(",")
        left, right, bottom, top = map(float, limits)
        values = [_DIGITS.index(digit) for digit in digits]
        fives = zip(*[iter(values)] * 5, strict=True)
        points = tuple((64 * a + b, 64 * c + d, label) for a, b, c, d, label in fives)
        too_many_classes = kind in ("plane", "line") and any(it[2] >= MOST_CLASSES for it in points)
        if min(right - left, top - bottom) < _LEAST_SPAN or too_many_classes:
            raise ValueError(text)
        return cls(kind, Plane((left, right), (bottom, top)), points)

    @classmethod
    def of(cls, data: Dataset, numeric: bool, frame: Plane) -> Drawing:
        """A built-in set, as points that can be edited."""
        flat = data.X.shape[1] == 1
        x, y = (tuple(round(end, 4) for end in span) for span in (frame.x, frame.y))
        blank = cls(KINDS[2 + (not flat) if numeric else flat], Plane((x[0], x[1]), (y[0], y[1])))
        heights = data.y if blank.kind == "curve" else data.X[:, -1]
        if numeric:
            labels = [0 if flat else heat_label(value) for value in data.y.tolist()]
        else:
            labels = np.unique(data.y, return_inverse=True)[1].tolist()
        return replace(blank, points=tuple(map(blank.at, data.X[:, 0].tolist(), heights.tolist(), labels)))

    def text(self) -> str:
        digits = (
            _DIGITS[it] for i, j, label in self.points for it in (*divmod(i, 64), *divmod(j, 64), label)
        )
        return ",".join([self.kind, *map(url.spell, (*self.frame.x, *self.frame.y)), "".join(digits)])

    @property
    def numeric(self) -> bool:
        return self.kind in ("curve", "heat")

    def at(self, x: float, y: float, label: int) -> Point:
        """The nearest place in the frame."""
        i, j = (
            round(min(max(value, span[0]), span[1]) / _step(span)) - _origin(span)
            for value, span in ((x, self.frame.x), (y, self.frame.y))
        )
        return i, j, label

    def with_point(self, index: int, point: Point | None) -> Drawing:
        """Add, replace or (with None) remove one."""
        points = (*self.points[:index], *([point] if point else []), *self.points[index + 1 :])
        return replace(self, points=points)

    def coordinates(self) -> Floats:
        steps = np.array(self.points, dtype=float).reshape(-1, 3)[:, :2]
        spans = (self.frame.x, self.frame.y)
        places: Floats = (steps + list(map(_origin, spans))) * list(map(_step, spans))
        return places.round(9)

    def dataset(self) -> Dataset:
        places, labels = self.coordinates(), np.array([it[2] for it in self.points], dtype=int)
        if self.kind == "curve":
            return Dataset(places[:, :1], places[:, 1], ("x",))
        names = np.array(["A", "B", "C"] if 2 in labels else [-1, 1])
        y = np.array(list(map(heat_value, labels))) if self.numeric else names[labels]
        return Dataset(places[:, :1], y, ("x",)) if self.kind == "line" else Dataset(places, y, ("x1", "x2"))


BLANKS = {kind: Drawing(kind, Plane((0, 10), (0, 10))) for kind in ("plane", "curve")}
