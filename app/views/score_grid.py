"""Any run's scores over a plane, as a grid whose edges are its trees' thresholds."""

from __future__ import annotations

from typing import Any

import numpy as np

from boosting import AdaBoostRun, BaggingRun, GradientRun
from boosting.arrays import Floats, Ints

from ..scene import Study, lately_per_study
from .regions import Boxes, Grid, Plane, add_up, boxes_of


@lately_per_study
def _leaves(study: Study[Any], plane: Plane) -> tuple[Boxes, Ints, Ints]:
    """Every leaf in view, the index of its round, and the layer that it adds to."""
    run = study.run
    trees = [tree for entry in run.trees for tree in (entry if isinstance(entry, tuple) else [entry])]
    leaves = boxes_of(trees, plane).in_view.leaves
    rounds, k = np.divmod(leaves.tree, len(trees) // max(run.rounds, 1) or 1)
    return leaves, rounds, leaves.value if _votes(run) else k


def _votes(run: Any) -> bool:
    return run.classes is not None and not isinstance(run, GradientRun)


def score_grid(study: Study[Any], plane: Plane, m: int, says: Floats | None = None) -> Grid:
    """After round m. Trees that vote get a layer a class, and may be given other `says` than their own."""
    run, (leaves, rounds, layers) = study.run, _leaves(study, plane)
    if says is None:
        equal = 1 / max(m, 1) if isinstance(run, BaggingRun) else getattr(run, "learning_rate", 1)
        says = run.alphas[:m] if isinstance(run, AdaBoostRun) else np.full(m, equal)
    # Over one feature every round has the same edges, so that the line can glide.
    kept = (rounds < m) | (len(plane.axes) == 1 and run.classes is None)
    amounts = np.append(says, 0)[np.minimum(rounds[kept], m)] * (1 if _votes(run) else leaves.value[kept])
    start = np.atleast_1d(run.at(0).scores[0])
    count = len(run.classes) if _votes(run) else len(start)
    grid = add_up(leaves[kept], np.eye(count)[layers[kept]] * amounts[:, None], plane)
    starts = isinstance(run, GradientRun) or (m == 0 and run.classes is None)
    return Grid(grid.x_edges, grid.y_edges, grid.sums + start if starts else grid.sums)


def class_shares(run: Any, grid: Grid) -> Floats:
    """A layer a class: its probability under gradient boosting, and otherwise its share of the vote."""
    if _votes(run):
        shares: Floats = grid.sums / np.maximum(grid.sums.sum(axis=-1, keepdims=True), 1e-300)
        return shares
    cells = grid.sums.reshape(-1, grid.sums.shape[-1])
    shares = run.loss.probabilities(cells if cells.shape[1] > 1 else cells[:, 0])
    return np.reshape(shares, (*grid.sums.shape[:2], -1))


def single_score(grid: Grid) -> Floats:
    """f, from its own layer or from the two classes' votes."""
    return grid.sums[..., 1] - grid.sums[..., 0] if grid.sums.shape[-1] > 1 else grid.sums[..., 0]
