"""Questions that suit any algorithm on any data."""

from __future__ import annotations

import numpy as np

from .. import digits
from ..playground.panels import shares_by_column
from ..playground.study import PlayScene
from ..views.names import column_name, condition
from .problem import Problem

_OPTIONS = 4


def first_split(scene: PlayScene) -> Problem | None:
    study, t, m = scene.study, scene.t, scene.reached(4) + 1
    (tree, *others), names = study.run.at(m).trees, study.data.features
    if tree.n_leaves == 1 or len(names) == 1:
        return None
    feature = int(tree.feature[0])
    rivals = [j for j in np.argsort(-study.run.importances(), kind="stable").tolist() if j != feature]
    shown = sorted([feature, *rivals[: _OPTIONS - 1]])
    which = t("question.first_split.first") if others else ""
    values = {"m": m, "which": which, "split": condition(t, names[feature], float(tree.threshold[0]))}
    return Problem(
        values, [shown.index(feature) + 1], whole=True, options=[column_name(t, names[j]) for j in shown]
    )


def error_moves(scene: PlayScene) -> Problem | None:
    # Before any round, a vote is all ties, and there is no error worth the name to move.
    m = scene.reached(4) + 1
    if m == 1 and scene.study.run.classes is not None:
        return None
    old, new = scene.study.errors[m - 1 : m + 1]
    options = [scene.t(f"question.error_moves.{way}") for way in ("falls", "stays", "rises")]
    values = {"m": m, "old": digits.short(old, 4), "new": digits.short(new, 4)}
    return Problem(
        values, [2 if values["old"] == values["new"] else 2 + np.sign(new - old)], whole=True, options=options
    )


def top_feature(scene: PlayScene) -> Problem | None:
    m = scene.reached(4) + 1
    ranked = shares_by_column(scene, m)[:_OPTIONS]
    if len(ranked) == 1 or not ranked[0][1]:
        return None
    shown = sorted(ranked)
    values = {"m": m, "shares": ", ".join(digits.percent(share) for _, share in shown)}
    answers = [number for number, (_, share) in enumerate(shown, 1) if np.isclose(share, ranked[0][1])]
    return Problem(values, answers, whole=True, options=[name for name, _ in shown])
