"""How classes, features and data sets are named and told apart on screen."""

from __future__ import annotations

import math
from typing import Any

import htpy as h
import numpy as np
from markupsafe import Markup

from boosting import datasets

from .. import digits
from ..chart import SHAPES
from ..maths import tex
from ..scene import AnyScene, Study
from ..text import Text
from .legend import marker

_COLOURS = 7  # with the five shapes, no two of 35 classes look alike
_SYMBOLS = {"x": ("x", "x"), "x1": ("x₁", "x_1"), "x2": ("x₂", "x_2"), "y": ("y", "y")}
# With two classes the second is +1, and takes the circle.
_SHAPES = ("diamond", "circle", *list(SHAPES)[2:])


class OwnColumn(str):
    """A column of a visitor's table, which is shown as typed. A one-hot feature has a `category`."""

    source: str
    category: str | None

    def __new__(cls, source: str, category: str | None = None) -> OwnColumn:
        column = super().__new__(cls, source if category is None else f"{source}={category}")
        column.source, column.category = source, category
        return column


def category_of(name: str) -> str | None:
    return name.category if isinstance(name, OwnColumn) else None


def class_colour(code: int) -> str:
    return f"class-{code % _COLOURS}"


def class_shape(code: int) -> str:
    return _SHAPES[code % len(_SHAPES)]


def class_name(label: object) -> str:
    if isinstance(label, int | np.integer) and not isinstance(label, bool) and abs(label) == 1:
        return digits.signed(int(label), 0)
    return digits.short(label, 12) if isinstance(label, float) else str(label)


def class_key(code: int, label: object) -> h.Node:
    return [marker(class_colour(code), class_shape(code)), class_name(label)]


def class_keys(study: Study[Any]) -> list[h.Node]:
    keys = [class_key(code, label) for code, label in enumerate(study.run.classes)]
    return keys[::-1] if len(keys) == 2 else keys


def column_name(t: Text, name: str) -> str:
    if isinstance(name, OwnColumn):
        asked = t("upload.split.category", name=name.source, category=name.category)
        return name.source if name.category is None else asked.unescape()
    return _SYMBOLS[name][0] if name in _SYMBOLS else t.plain(f"column.{name}")


def column_symbol(t: Text, name: str) -> Markup:
    """The column's name, for a slot of a formula."""
    ours = name in _SYMBOLS and not isinstance(name, OwnColumn)
    return tex(_SYMBOLS[name][1]) if ours else tex("@name", name=column_name(t, name))


def is_cut(name: str, threshold: float) -> bool:
    """Whether a split compares a number, rather than ask for a category or a missing value."""
    return category_of(name) is None and math.isfinite(threshold)


def condition(t: Text, name: str, threshold: float) -> str:
    """A split in words. Yes goes left of a cut, and right otherwise."""
    if is_cut(name, threshold):
        return f"{column_name(t, name)} ≤ {digits.short(threshold, 10)}"
    if math.isfinite(threshold):
        return column_name(t, name)
    source = name.source if isinstance(name, OwnColumn) else column_name(t, name)
    return t("upload.split.missing", name=source).unescape()


def data_title(scene: AnyScene) -> Markup:
    name, t = scene.study.settings.data, scene.t
    long_name = f"source.{name}" if name in datasets.TABLES else f"data.{name}"
    return t("data_title", name=t(long_name), count=len(scene.study.data.y))
