"""One point's way through a round, for the formulas that work it as an example."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from boosting import GradientRun, Tree, losses
from boosting.arrays import Floats, Ints

from ... import digits
from ...gradient_lab import GradientScene
from ...scene import Study, per_study

_NAMES = {kind: name for name, kind in losses.LOSSES.items()} | {losses.Softmax: "softmax"}
_ROUNDING = 1e-12  # of the size of the targets


def loss_name(run: GradientRun) -> str:
    return _NAMES[type(run.loss)]


@per_study
def _size(study: Study[Any]) -> float:
    return float(np.abs(study.run.y).max())


def places(study: Study[Any]) -> int:
    """The decimals that suit the targets."""
    return 3 if _size(study) < 100 else 1


def cleaned(study: Study[Any], values: Any) -> Floats:
    """What is only rounding error becomes zero."""
    noise = _ROUNDING * _size(study) if study.run.classes is None else 0
    return np.where(np.abs(values) < noise, 0.0, values)


def figure(study: Study[Any], value: float) -> str:
    return digits.fixed(float(cleaned(study, value)), places(study))


def operand(text: str) -> str:
    """In brackets, if it could not follow a sign."""
    return f"({text})" if text.startswith("−") else text


def of_class(values: Floats, k: int) -> Floats:
    """Under softmax, class k's column."""
    return values if values.ndim == 1 else values[:, k]


def worked_row(scene: GradientScene) -> int:
    """The point being followed or, failing that, the one that the model misses most."""
    if scene.point is not None:
        return scene.point
    run = scene.study.run
    state = run.at(scene.round)
    misses = run.y - state.scores_before if run.classes is None else state.residuals_before
    return int(np.abs(misses).reshape(len(run.y), -1).max(axis=1).round(9).argmax())


@dataclass(frozen=True)
class Worked:
    row: int
    k: int  # under softmax the point's own class, whose tree is the one shown
    y: float
    before: float
    after: float
    residual: float
    tree: Tree
    leaf: int
    mates: Ints  # the rows that the leaf was grown on

    @property
    def value(self) -> float:
        return float(self.tree.value[self.leaf])


def worked(scene: GradientScene) -> Worked:
    """At round 0, the way that it will take through round 1."""
    run, row = scene.study.run, worked_row(scene)
    state = run.at(max(scene.round, 1))
    k = int(run.y[row]) if len(state.trees) > 1 else 0
    leaves = state.trees[k].apply(run.X)
    before, after, residual = (
        float(of_class(it, k)[row]) for it in (state.scores_before, state.scores, state.residuals_before)
    )
    mates = state.rows[leaves[state.rows] == leaves[row]]
    return Worked(row, k, float(run.y[row]), before, after, residual, state.trees[k], int(leaves[row]), mates)
