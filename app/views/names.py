"""How classes, features and data sets are named and told apart on screen."""

from __future__ import annotations

from typing import Any

import htpy as h
from markupsafe import Markup

from boosting import datasets

from ..chart import SHAPES
from ..maths import tex
from ..scene import AnyScene, Study
from ..text import Text
from .legend import marker

_COLOURS = 7  # with the five shapes, no two of 35 classes look alike
_SYMBOLS = {"x": ("x", "x"), "x1": ("x₁", "x_1"), "x2": ("x₂", "x_2"), "y": ("y", "y")}
# With two classes the second is +1, and takes the circle.
_SHAPES = ("diamond", "circle", *list(SHAPES)[2:])


def class_colour(code: int) -> str:
    return f"class-{code % _COLOURS}"


def class_shape(code: int) -> str:
    return _SHAPES[code % len(_SHAPES)]


def class_name(label: object) -> str:
    return {"1": "+1", "-1": "−1"}.get(str(label), str(label))


def class_key(code: int, label: object) -> h.Node:
    return [marker(class_colour(code), class_shape(code)), class_name(label)]


def class_keys(study: Study[Any]) -> list[h.Node]:
    keys = [class_key(code, label) for code, label in enumerate(study.run.classes)]
    return keys[::-1] if len(keys) == 2 else keys


def column_name(t: Text, name: str) -> str:
    return _SYMBOLS[name][0] if name in _SYMBOLS else t.plain(f"column.{name}")


def column_symbol(t: Text, name: str) -> Markup:
    """The column's name, for a slot of a formula."""
    return tex(_SYMBOLS[name][1]) if name in _SYMBOLS else tex("@name", name=column_name(t, name))


def data_title(scene: AnyScene) -> Markup:
    name, t = scene.study.settings.data, scene.t
    long_name = f"source.{name}" if name in datasets.TABLES else f"data.{name}"
    return t("data_title", name=t(long_name), count=len(scene.study.data.y))
