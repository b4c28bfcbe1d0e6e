"""The parts of AdaBoost's picture: the weighted vote behind, and the weighted points in front."""

from __future__ import annotations

from typing import Any

import htpy as h
import numpy as np

from boosting import AdaBoostRun
from boosting.arrays import Floats, Mask

from ... import digits
from ...scene import Scene, Study, per_study
from ...settings import Place
from ..board import SMALLEST_POINT, Board, point_scale
from ..legend import tied_key
from ..names import class_name
from ..regions import Boxes, Plane, boxes_of
from ..score_grid import score_grid, single_score

AdaBoostStudy = Study[AdaBoostRun]
AdaBoostScene = Scene[AdaBoostStudy, Place]

_MOST_ROUNDS_SCANNED = 60


@per_study
def forest(study: Study[Any]) -> Boxes:
    """The boxes of all the run's trees."""
    return boxes_of(study.run.trees, Plane.around(study.data.X))


@per_study
def _extremes(study: AdaBoostStudy) -> tuple[float, float]:
    """The heaviest weight and the largest score of the run, near enough to set the picture's scales."""
    run = study.run
    states = [run.at(m) for m in sorted({*range(min(run.rounds, _MOST_ROUNDS_SCANNED)), run.rounds})]
    return max(it.weights.max() for it in states), max(1, *(np.abs(it.scores).max() for it in states))


def new_board(scene: AdaBoostScene, top_score: float = 0, **gestures: str) -> Board:
    study, t = scene.study, scene.t
    top = max(_extremes(study)[1], np.abs(study.run.at(scene.round).scores).max(), top_score)
    return Board(t, study.data.X, study.data.features, t.plain("decision.summary"), top, None, **gestures)


def says(scene: AdaBoostScene, alpha: float | None = None) -> Floats:
    """The α of each learner that has joined the vote, with the last replaced by `alpha` if given."""
    alphas = scene.study.run.alphas[: scene.reached(3)]
    return alphas if alpha is None else np.append(alphas[:-1], alpha)


def draw_vote(scene: AdaBoostScene, board: Board, alphas: Floats) -> h.Node:
    """Shade the vote of the first learners, with these says. Returns its entries for a legend."""
    grid = score_grid(scene.study, board.plane, len(alphas), alphas)
    tied = board.vote(grid, grid.sums / (np.abs(alphas).sum() or 1))
    board.score_line(grid, single_score(grid))
    return tied and tied_key(scene.t)


def sizes_of(study: AdaBoostStudy, weights: Floats) -> Floats:
    return point_scale(len(weights), max(_extremes(study)[0], weights.max())) * np.sqrt(weights)


def draw_weighted(
    scene: AdaBoostScene, board: Board, weights: Floats, wrong: Mask, draws: Any = None
) -> h.Node:
    """Draw the points, with area for weight. Returns their entries for a legend."""
    run, t = scene.study.run, scene.t
    sizes = sizes_of(scene.study, weights)
    tip, names = t.entries["tip.weight"], [class_name(label) for label in run.classes]
    tips = [
        tip.format(number=row + 1, label=names[code], weight=digits.fixed(weight, 4))
        for row, (code, weight) in enumerate(zip(run.codes.tolist(), weights.tolist(), strict=True))
    ]
    if draws is not None:
        tips = [it + t.entries["tip.drawn"].format(count=n) for it, n in zip(tips, draws, strict=True)]
    board.points(run.codes, sizes, wrong, tips, faded=None if draws is None else draws == 0)
    if scene.point is not None:
        board.halo(scene.point, sizes[scene.point])
    return bool(sizes.min() < SMALLEST_POINT) and t("legend.hollow")
