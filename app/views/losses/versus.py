"""AdaBoost beside gradient boosting, and the conditions under which they are one algorithm."""

from __future__ import annotations

import htpy as h
import numpy as np

from ... import digits
from ...gradient_lab import ComparisonScene, side
from ...scene import Card
from ...widgets import control
from ..gradient.classes import area_keys, pulled_board
from ..legend import legend
from ..names import class_keys
from .studies import settings_of

_ROUNDING = 1e-9
_ROWS = ("loss", "fits", "learner", "update")


def algorithm_picture(scene: ComparisonScene, name: str) -> Card:
    t, mine = scene.t, side(scene, name)
    board, sizes = pulled_board(mine, by_share=True)
    what = t("weight" if name == "adaboost" else "gradient.classes.share")
    stop = mine.study.run.stop
    stopped = stop and mine.at_end and h.b[t(f"losses.versus.{stop.reason}", m=stop.round)]
    return Card(
        t(f"losses.versus.{name}.name"),
        legend(stopped, *class_keys(mine.study)),
        charts=(board.chart,),
        foot=legend(*area_keys(mine, sizes, what)),
    )


def largest_difference(scene: ComparisonScene) -> float:
    """Between the two scores of a training point."""
    first, second = (
        it.study.run.at(it.reached(4)).scores for it in (side(scene, name) for name in scene.study.sides)
    )
    return float(np.abs(first - second).max())


def differences(scene: ComparisonScene) -> Card:
    t, settings, gap = scene.t, settings_of(scene.study), largest_difference(scene)
    columns = ("adaboost", "same" if settings.same else "gradient")
    rate = digits.short(settings.rate)
    rows = [
        h.tr[
            h.th(scope="row")[t(f"losses.versus.row.{row}")],
            [h.td[t(f"losses.versus.{column}.{row}", rate=rate)] for column in columns],
        ]
        for row in _ROWS
    ]
    head = h.tr[h.td, [h.th(scope="col")[t(f"losses.versus.{name}.name")] for name in scene.study.sides]]
    verdict = [
        t("losses.versus.gap", gap=digits.fixed(gap)),
        0 < gap < _ROUNDING and [" ", t("losses.versus.rounding")],
    ]
    return Card(
        control(t, settings, "same", words="losses.versus.switch"),
        h.span(aria_live="polite")[verdict],
        body=h.div(".fit")[h.table(".facts.words")[h.thead[head], h.tbody[rows]]],
        grow=0,
    )
