"""A run over the whole of its picture: its scores, and the boxes and cuts of a round's tree."""

from __future__ import annotations

from typing import Any

from numpy.typing import ArrayLike

from boosting.arrays import Floats

from ...chart import Chart
from ...scene import Study, per_study
from ..regions import Boxes, Grid, Plane, boxes_of
from ..score_grid import score_grid

_PAD = 0.04


@per_study
def plane_of(study: Study[Any]) -> Plane:
    """Classes are drawn as large points, which need more room."""
    return Plane.around(study.data.X, _PAD) if study.run.classes is None else Plane.around(study.data.X)


def tree_boxes(study: Study[Any], m: int, k: int = 0) -> Boxes:
    """The nodes of round m's tree, in the tree's own order."""
    return boxes_of(study.run.at(m).trees[k : k + 1], plane_of(study))


def model_grid(study: Study[Any], m: int) -> Grid:
    return score_grid(study, plane_of(study), m)


def _corners(chart: Chart, limits: Floats, flat: bool) -> tuple[list[float], list[float]]:
    (left, right), (bottom, top) = limits[0], (chart.y.start, chart.y.end) if flat else limits[1]
    return [left, right, right, left, left], [bottom, bottom, top, top, bottom]


def outline(chart: Chart, study: Study[Any], limits: Floats) -> None:
    """Pick out the box of one node."""
    flat = study.data.X.shape[1] == 1
    if flat:
        chart.area(*_corners(chart, limits, flat), "yours", 0.1)
    else:
        chart.line(*_corners(chart, limits, flat), "yours", width=6)


def bold_cuts(chart: Chart, x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike) -> None:
    chart.sticks(x0, y0, x1, y1, "night", width=5.5, alpha=0.8)
    chart.sticks(x0, y0, x1, y1, "stump", width=3.5, dash=12)


def draw_cuts(chart: Chart, study: Study[Any], boxes: Boxes) -> None:
    """A tree's splits. On one feature they stand back, since the leaves' values are drawn too."""
    x0, y0, x1, y1 = boxes.cuts().T
    if study.data.X.shape[1] == 1:
        chart.sticks(x0, chart.y.start, x0, chart.y.end, "muted", width=1.5, dash=6)
    else:
        bold_cuts(chart, x0, y0, x1, y1)
