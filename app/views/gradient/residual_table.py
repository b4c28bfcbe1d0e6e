"""Every point's residual by round."""

from __future__ import annotations

import numpy as np

from ... import digits
from ...gradient_lab import GradientScene
from ...maths import tex
from ...scene import Card
from ..names import class_name
from ..table import Column, table_by_round
from .worked import cleaned, figure, loss_name, places

_MOST_ROUNDS = 7


def residual_table(scene: GradientScene) -> Card:
    study, t, until = scene.study, scene.t, scene.reached(4)
    run = study.run

    def column(m: int) -> Column:
        r = run.at(m).residuals
        own = r if r.ndim == 1 else r[np.arange(len(r)), run.codes]
        return tex("r^{(@next)}", next=m + 1), cleaned(study, own), np.abs(own) == np.abs(own).max()

    def target(row: int) -> str:
        return digits.short(run.y[row]) if run.classes is None else class_name(study.data.y[row])

    note = [t("gradient.table.note")]
    if squared := loss_name(run) == "squared":
        total = figure(study, 2 * len(run.y) * run.losses[until])
        note.append(t("gradient.table.squares", total=total))
    title = t("gradient.table.title", what=t("gradient.residual" if squared else "gradient.pseudo_residual"))
    return table_by_round(scene, title, note, target, column, until, places(study), _MOST_ROUNDS)
