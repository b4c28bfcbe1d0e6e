"""A run's scores over the whole picture, as a grid whose edges are its trees' thresholds."""

from __future__ import annotations

from typing import Any

import numpy as np

from boosting import AdaBoostRun, BaggingRun
from boosting.arrays import Floats, Ints

from ...chart import Chart
from ...scene import Study, per_study
from ..regions import Boxes, Grid, Plane, add_up, boxes_of

_PAD = 0.04


@per_study
def plane_of(study: Study[Any]) -> Plane:
    """Classes are drawn as large points, which need more room."""
    return Plane.around(study.data.X, _PAD) if study.run.classes is None else Plane.around(study.data.X)


def tree_boxes(study: Study[Any], m: int, k: int = 0) -> Boxes:
    """The nodes of round m's tree, in the tree's own order."""
    return boxes_of(study.run.at(m).trees[k : k + 1], plane_of(study))


@per_study
def _terms(study: Study[Any]) -> tuple[Boxes, Ints, Floats]:
    """Every leaf of the run, its round, and what it adds to each score."""
    run = study.run
    trees = [tree for entry in run.trees for tree in (entry if isinstance(entry, tuple) else [entry])]
    leaves, a_round = boxes_of(trees, plane_of(study)).leaves, len(trees) // max(run.rounds, 1) or 1
    rounds, k = np.divmod(leaves.tree, a_round)
    if isinstance(run, AdaBoostRun):
        amounts = run.alphas[rounds] * (2 * leaves.value - 1)
    elif isinstance(run, BaggingRun):
        amounts = leaves.value if run.classes is None else 2 * leaves.value - 1
    else:
        amounts = run.learning_rate * leaves.value
    return leaves, rounds + 1, np.eye(a_round)[k] * amounts[:, None]


def score_grid(study: Study[Any], m: int) -> Grid:
    """After round m, with a layer for each score. Trees that vote must have two classes."""
    run, (leaves, rounds, amounts) = study.run, _terms(study)
    added = rounds <= m
    if study.data.X.shape[1] == 1:
        # With the same edges in every round, the line can glide.
        grid = add_up(leaves, amounts * added[:, None], plane_of(study))
    else:
        grid = add_up(leaves[added], amounts[added], plane_of(study))
    averaged = isinstance(run, BaggingRun) and m > 0
    return Grid(grid.x_edges, grid.y_edges, grid.sums / m if averaged else grid.sums + run.at(0).scores[0])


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


def draw_cuts(chart: Chart, study: Study[Any], boxes: Boxes) -> None:
    """A tree's splits. On one feature they stand back, since the leaves' values are drawn too."""
    x0, y0, x1, y1 = boxes.cuts().T
    if study.data.X.shape[1] == 1:
        chart.sticks(x0, chart.y.start, x0, chart.y.end, "muted", width=1.5, dash=6)
    else:
        chart.sticks(x0, y0, x1, y1, "night", width=5.5, alpha=0.8)
        chart.sticks(x0, y0, x1, y1, "stump", width=3.5, dash=12)
