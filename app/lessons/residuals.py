"""Gradient boosting under squared loss: each tree is fitted to the residuals."""

from __future__ import annotations

from typing import Any

from boosting.algorithms.gradient import boost

from ..gradient_lab import GradientScene, GradientSettings, fit
from ..lesson import Lesson, Screen
from ..questions import gradient as ask
from ..scene import Card
from ..settings import choice
from ..views.follow import follow
from ..views.gradient.descent import DescentPlace, descent, pair_picture, pick
from ..views.gradient.diagram import tree_diagram
from ..views.gradient.loss_curves import loss_curves
from ..views.gradient.regression import regression_picture
from ..views.gradient.residual_table import residual_table
from ..views.gradient.steps import gradient_steps
from ..views.gradient.tree_sum import tree_sum
from ..views.gradient.worked import worked_row
from ..widgets import control


class ResidualSettings(GradientSettings):
    init = choice("best", "zero")

    def options(self) -> dict[str, Any]:
        return super().options() | {"init": self.init}


class ResidualPlace(DescentPlace):
    view = choice("round", "tree", "table", "descent")


def _worked_picture(scene: GradientScene) -> Card:
    row = worked_row(scene)
    picks = [(row, str(row + 1), "yours")] if scene.round or scene.point is not None else []
    return regression_picture(scene, picks, control(scene.t, scene.study.settings, "init"))


def _picture(scene: GradientScene) -> Card:
    return regression_picture(
        scene, [(row, str(row + 1), "yours") for row in [scene.point] if row is not None]
    )


_NOISY = "size=60&noise=0.3&depth=3&rounds=50"

LESSON = Lesson(
    name="residuals",
    number=4,
    settings=ResidualSettings,
    place=ResidualPlace,
    fit=fit,
    screens={
        "round": Screen(((_worked_picture,), (gradient_steps, loss_curves)), strip=tree_sum),
        "tree": Screen(((_picture,), (tree_diagram,)), widths=(48, 52), strip=tree_sum),
        "table": Screen(((_picture,), (residual_table,)), widths=(48, 52), strip=tree_sum),
        "descent": Screen(((pair_picture,), (descent,)), widths=(52, 48), strip=tree_sum),
    },
    presets={
        "textbook": "data=lihang82&rounds=6&depth=1&rate=1&init=zero&round=1&view=table",
        "noise": f"{_NOISY}&rate=1&round=10",
        "slow": f"{_NOISY}&rate=0.05&round=50",
        "zero": "data=rent&rounds=10&depth=1&rate=0.1&init=zero&round=10",
    },
    sources=(boost,),
    questions={
        "pseudo_residual": ask.pseudo_residual,
        "leaf_mean": ask.leaf_mean,
        "new_score": ask.new_score,
    },
    gestures={"follow": follow, "pick": pick},
)
