"""Questions that suit any algorithm on any data."""

from __future__ import annotations

from typing import Any

import numpy as np

from boosting import AdaBoostRun

from .. import digits
from ..scene import AnyScene
from ..views.names import column_name, condition
from . import adaboost
from .problem import Problem

_OPTIONS = 4


def first_split(scene: AnyScene) -> Problem | None:
    study, t, m = scene.study, scene.t, scene.reached(4) + 1
    tree, names = study.run.at(m).tree, study.data.features
    if tree is None or tree.n_leaves == 1 or len(names) == 1:
        return None
    feature = int(tree.feature[0])
    rivals = [j for j in np.argsort(-study.run.importances(), kind="stable").tolist() if j != feature]
    shown = sorted([feature, *rivals[: _OPTIONS - 1]])
    values = {"m": m, "split": condition(t, names[feature], float(tree.threshold[0]))}
    return Problem(
        values, [shown.index(feature) + 1], whole=True, options=[column_name(t, names[j]) for j in shown]
    )


def error_moves(scene: Any) -> Problem:
    m = scene.reached(4) + 1
    old, new = scene.study.errors[m - 1 : m + 1]
    options = [scene.t(f"question.error_moves.{way}") for way in ("falls", "stays", "rises")]
    values = {"m": m, "old": digits.short(old, 4), "new": digits.short(new, 4)}
    return Problem(
        values, [2 if values["old"] == values["new"] else 2 + np.sign(new - old)], whole=True, options=options
    )


def alpha(scene: Any) -> Problem | None:
    return adaboost.alpha(scene) if isinstance(scene.study.run, AdaBoostRun) else None
