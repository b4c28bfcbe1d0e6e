"""Classes and a model of them: regions shaded by probability, under points sized by their pull."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import htpy as h
import numpy as np

from boosting import AdaBoostRun, GradientRun, scores
from boosting.arrays import Floats, Mask

from ... import digits
from ...scene import AnyScene, Card, Study
from ..board import SMALLEST_POINT, Board
from ..legend import cut_stroke, legend, marker
from ..names import class_keys, class_name
from ..score_grid import class_shares, single_score
from .fitted import halo
from .regression import Pick
from .surface import draw_cuts, model_grid, tree_boxes
from .worked import loss_name

_LARGEST_POINT = 100


def class_board(scene: AnyScene, m: int, **gestures: Any) -> Board:
    """The regions after round m, for two classes."""
    study, grid = scene.study, model_grid(scene.study, m)
    f, summary = single_score(grid), scene.t.plain("gradient.classes.summary")
    top = 2 ** np.ceil(np.log2(max(1, np.abs(f).max())))  # It changes seldom.
    board = Board(scene.t, study.data.X, study.data.features, summary, top, **gestures)
    # Beside gradient boosting, AdaBoost too is shaded by its probability.
    shares = (
        scores.softmax(2 * grid.sums) if isinstance(study.run, AdaBoostRun) else class_shares(study.run, grid)
    )
    board.vote(grid, shares)
    board.score_line(grid, f)
    return board


def pulls(study: Study[Any], m: int) -> Floats:
    """|r| after round m; under softmax, for each point's own class."""
    r = study.run.at(m).residuals
    return np.abs(r if r.ndim == 1 else scores.of_true_class(r, study.run.codes))


def pull_shares(run: Any, f: Floats) -> Floats:
    """Each point's share of Σ|r|, for two classes. By logarithms, since every |r| may underflow."""
    margins = (2 * run.codes - 1) * f
    logistic = isinstance(run, GradientRun) and loss_name(run) == "log"
    return scores.softmax(-np.logaddexp(0, margins) if logistic else -margins)


def flipped_mask(study: Study[Any]) -> Mask:
    return np.isin(np.arange(len(study.data.y)), study.data.flipped)


def pulled_board(
    scene: AnyScene, by_share: bool = False, scale: float = 1, **gestures: Any
) -> tuple[Board, Floats]:
    """A round's picture, and its points' sizes. With `by_share` their total area never changes."""
    study, run, m = scene.study, scene.study.run, scene.reached(4)
    board, pull = class_board(scene, m, **gestures), pulls(study, m)
    areas = len(pull) * pull_shares(run, run.at(m).scores) if by_share else pull / pulls(study, 0).mean()
    sizes = scale * np.clip((170 if by_share else 230) / np.sqrt(len(pull)), 12, 42) * np.sqrt(areas)
    sizes *= _LARGEST_POINT / max(sizes.max(), _LARGEST_POINT)
    if scene.round and scene.step >= 2:
        for k in range(len(run.at(scene.round).trees)):
            draw_cuts(board.chart, study, tree_boxes(study, scene.round, k))
    tip, names = scene.t.entries["gradient.classes.tip"], [class_name(label) for label in run.classes]
    tips = [
        tip.format(number=row + 1, label=names[code], pull=digits.fixed(value))
        for row, (code, value) in enumerate(zip(run.codes.tolist(), pull.tolist(), strict=True))
    ]
    board.points(run.codes, sizes, flipped_mask(study), tips)
    return board, sizes


def area_keys(scene: AnyScene, sizes: Floats, what: h.Node = None) -> list[h.Node]:
    t = scene.t
    return [
        t("gradient.classes.area", what=what or t(f"gradient.classes.{loss_name(scene.study.run)}")),
        bool(scene.study.data.flipped) and [marker("card", ring="ink"), t("gradient.classes.flipped")],
        bool(sizes.min() < SMALLEST_POINT) and t("legend.hollow"),
    ]


def classification_picture(
    scene: AnyScene, title: h.Node, picks: Sequence[Pick] = (), header: h.Node = None, tap: str = "follow"
) -> Card:
    t, (board, sizes) = scene.t, pulled_board(scene, tap=tap)
    for row, name, colour in picks:
        halo(board.chart, board.x[row], board.y[row], max(sizes[row], SMALLEST_POINT), name, colour)
    cut = cut_stroke(faint=board.flat)
    keys = [
        legend(*class_keys(scene.study), t("gradient.classes.shade"), [cut, t("gradient.picture.tree")]),
        legend(*area_keys(scene, sizes)),
    ]
    return Card(title, header, charts=(board.chart,), foot=keys)
