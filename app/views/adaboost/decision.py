"""AdaBoost's main picture: this round's learner, its mistakes, the weights and the vote so far."""

from __future__ import annotations

import numpy as np

from ... import digits
from ...scene import Card
from ...settings import STEPS
from ..legend import learner_key, legend, mistake_key
from ..names import class_keys, data_title
from .vote import AdaBoostScene, draw_vote, draw_weighted, forest, new_board, says, sizes_of

_MOST_PRINTED_WEIGHTS = 12
_MOST_PRINTED_DRAWS = 100


def decision(scene: AdaBoostScene, alpha: float | None = None) -> Card:
    """With `alpha`, as if this round had been given that say."""
    study, t, m = scene.study, scene.t, scene.round
    state = study.run.at(m)
    weights = study.run.at(scene.reached(4)).weights
    top_score = 0.0
    if alpha is not None:
        top_score = np.abs(state.scores_before).max() + abs(alpha)
        if scene.step == STEPS:
            weights = state.weights_before * np.exp(np.where(state.mistakes, alpha, -alpha))
            weights = weights / weights.sum()
    board = new_board(scene, top_score, tap="follow")

    ties = draw_vote(scene, board, says(scene, alpha))
    boxes = forest(study)
    board.cuts(boxes[boxes.tree == m - 1])
    hollow = draw_weighted(scene, board, weights, state.mistakes & (scene.step >= 2), state.draws)

    sizes = sizes_of(study, weights)
    if len(weights) <= _MOST_PRINTED_WEIGHTS:
        board.tags(np.arange(len(weights)), [digits.fixed(weight) for weight in weights], sizes, below=True)
    counted = len(weights) <= _MOST_PRINTED_DRAWS
    if counted and state.draws is not None:
        drawn = np.flatnonzero(state.draws)
        board.tags(drawn, [f"×{times}" for times in state.draws[drawn]], sizes)

    keys = legend(
        learner_key(t, study.settings.learner),
        mistake_key(t),
        t("legend.shade"),
        ties,
        hollow,
    )
    sampling = study.run.resample and legend(t("legend.draws" if counted else "legend.undrawn"))
    classes = legend(*class_keys(study), t("legend.area"))
    return Card(data_title(scene), classes, charts=(board.chart,), foot=[keys, sampling])
