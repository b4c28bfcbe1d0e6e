"""The weighted error at every threshold, drawn along the sides of the data."""

from __future__ import annotations

from typing import Any

import htpy as h
import numpy as np

from boosting import theory

from ... import digits, trial
from ...axis import Axis
from ...chart import Chart, align
from ...scene import Card
from ...trial import TrialScene
from ..board import Board
from ..legend import learner_key, legend, marker, mistake_key, stroke
from ..names import class_keys, column_name, data_title
from ..regions import staircase
from .vote import draw_weighted, forest, new_board
from .you_try import trial_board


def _profile(scene: TrialScene, board: Board, m: int, feature: int, reveal: bool) -> Chart:
    """One feature's errors under round m's weights: on top for the first, sideways for the second."""
    run, t = scene.study.run, scene.t
    along = (board.chart.x, board.chart.y)[feature]
    _, errors = theory.stump_errors(run, m, feature)
    # Beyond the data a cut leaves every point on one side, as a constant does.
    constant = run.at(m - 1).weights[run.codes == 0].sum()
    errors = np.concatenate([[constant], errors, [constant]])
    edges = np.concatenate([[along.start], np.unique(run.X[:, feature]), [along.end]])
    places, heights = staircase(edges, np.minimum(errors, 1 - errors))

    def oriented(place: object, height: object) -> tuple[Any, Any]:
        return (height, place) if feature else (place, height)

    error_axis = Axis(-0.02, 0.53, t.plain("profile.error"), {0: "0", 0.25: "¼", 0.5: "½"})
    summary = t.plain("profile.summary", x=column_name(t, scene.study.data.features[feature]))
    chart = Chart(*oriented(Axis(along.start, along.end, visible=False), error_axis), summary, grid=False)
    ends = [along.start, along.end]
    chart.area(*oriented([along.start, *places, along.end], [0, *heights, 0]), "bound", alpha=0.1)
    chart.line(*oriented(places, heights), "bound", width=3)
    if trial.is_trying(scene) and (mine := trial.yours(scene)).feature == feature:
        chart.line(*oriented([mine.threshold] * 2, [0, 0.53]), "yours", dash=8)
    if reveal and (best := trial.best(scene.study, m - 1)):
        chart.line(*oriented(ends, [best.error] * 2), "muted", width=1.5, dash=5)
        if best.feature == feature and best.left != best.right:
            chart.points(*oriented(best.threshold, best.error), "stump", size=20, ring="night", width=2.5)
    return chart


def _with_profiles(scene: TrialScene, board: Board, m: int, reveal: bool, keys: h.Node) -> Card:
    t, features = scene.t, range(scene.study.data.X.shape[1])
    best = trial.best(scene.study, m - 1) if reveal and scene.step >= 2 else None
    least: h.Node = best is not None and [
        marker("stump", ring="night"),
        t("profile.least", e=digits.apart(best.error, 0.5, 4)),
    ]
    profiles = [_profile(scene, board, m, feature, reveal) for feature in features]
    align(board.chart, profiles[0])
    return Card(
        data_title(scene),
        legend(*class_keys(scene.study), t("profile.area", m=m)),
        charts=(board.chart, *profiles),
        foot=[keys, legend([stroke("bound"), t("profile.legend")], least)],
        style=f"profiles-{len(features)}",
    )


def threshold_errors(scene: TrialScene) -> Card:
    """This round's search, on the weights that it was given. Round 0 sets out the first round's."""
    study, t, m = scene.study, scene.t, scene.round
    state, board, boxes = study.run.at(m), new_board(scene), forest(study)
    board.blank()
    board.cuts(boxes[boxes.tree == m - 1])
    hollow = draw_weighted(scene, board, state.weights_before, state.mistakes & (scene.step >= 2))
    keys = legend(learner_key(t, "stump"), mistake_key(t), hollow)
    return _with_profiles(scene, board, max(m, 1), m > 0, keys)


def trial_on_profiles(scene: TrialScene) -> Card:
    board, keys = trial_board(scene)
    return _with_profiles(scene, board, scene.reached(4) + 1, False, keys)
