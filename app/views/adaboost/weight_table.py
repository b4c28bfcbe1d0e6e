"""Every point's weight by round."""

from __future__ import annotations

from ...maths import tex
from ...scene import Card
from ..names import class_name
from ..table import Column, table_by_round
from .vote import AdaBoostScene


def weight_table(scene: AdaBoostScene) -> Card:
    run, t = scene.study.run, scene.t

    def column(m: int) -> Column:
        state = run.at(m)
        return tex("D_@next", next=m + 1), state.weights, state.mistakes

    def label(row: int) -> str:
        return class_name(run.classes[run.codes[row]])

    return table_by_round(scene, t("weights.title"), t("weights.note"), label, column, scene.reached(4))
