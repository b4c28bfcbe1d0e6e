"""Small SVG pictures: a data set for the picker, and a tree for the sum."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

import htpy as h
import numpy as np
from markupsafe import Markup

from boosting import datasets
from boosting.arrays import Floats

from .names import class_colour
from .regions import Boxes, Plane


def _svg(shapes: h.Node, stretch: bool = True) -> Markup:
    fit = "none" if stretch else "xMidYMid"
    return Markup(h.svg(viewBox="0 0 100 100", preserveAspectRatio=fit, aria_hidden="true")[shapes])


def _scaled(values: Floats, span: tuple[float, float], downward: bool = False) -> Floats:
    share = (values - span[0]) / (span[1] - span[0])
    return np.round(100 * (1 - share if downward else share), 1)


@cache
def data_thumbnail(name: str) -> Markup:
    data = datasets.load(name, size=90, noise=0.06)
    numeric = data.y.dtype.kind == "f" or len(np.unique(data.y)) > 3
    X = np.column_stack([data.X, data.y]) if data.X.shape[1] == 1 else data.X
    plane = Plane.around(X)
    xs, ys = _scaled(X[:, 0], plane.x), _scaled(X[:, 1], plane.y, downward=True)
    if data.X.shape[1] == 1 and not numeric:
        ys = 50 + (ys - 50) / 4
    codes = data.y > np.median(data.y) if numeric else np.unique(data.y, return_inverse=True)[1]
    if numeric and data.X.shape[1] == 1:
        codes = np.ones(len(xs), dtype=int)
    # A round cap on a path of no length is a dot.
    dots = [
        h.path(
            d="".join(f"M{x} {y}h0" for x, y in zip(xs[codes == code], ys[codes == code], strict=True)),
            style=f"stroke:var(--{class_colour(code)});stroke-width:{6 if len(xs) > 20 else 11};"
            "stroke-linecap:round",
        )
        for code in range(int(codes.max()) + 1)
    ]
    return _svg(dots, stretch=False)


def tree_thumbnail(leaves: Boxes, plane: Plane, fills: Iterable[tuple[str, float]]) -> Markup:
    """Each leaf's box, filled with a (colour, opacity)."""
    xs, ys = _scaled(leaves.limits[:, 0], plane.x), _scaled(leaves.limits[:, 1], plane.y, downward=True)
    return _svg(
        [
            h.path(d=f"M{x0} {y0}H{x1}V{y1}H{x0}z", style=f"fill:var(--{colour});opacity:{opacity:.2f}")
            for (x0, x1), (y0, y1), (colour, opacity) in zip(xs, ys, fills, strict=True)
        ]
    )
