"""The screen on which the class places the next stump."""

from __future__ import annotations

import math
from collections.abc import Callable

import htpy as h
import numpy as np

from boosting import Stump, theory

from ... import digits, trial, url
from ...adaboost_lab import in_labels
from ...lesson import Screen
from ...maths import tex
from ...moves import to_round
from ...scene import Card
from ...trial import Candidate, TrialScene
from ...widgets import button, pressed, slider
from ..board import Board
from ..legend import legend, mistake_key, stroke
from ..names import class_key, class_keys, column_name, data_title
from ..regions import Grid
from ..steps import line, remark
from .ensemble import ensemble
from .error_bound import error_bound
from .steps import stump_rule
from .vote import draw_weighted, new_board


def try_button(scene: TrialScene) -> h.Node:
    t, on = scene.t, trial.is_trying(scene)
    sets = url.query(trying=not on, **to_round(scene.reached(4)))
    why_not = None if trial.can_try(scene) else t.plain("try.unavailable")
    return button(t("try.button"), sets, aria_pressed=pressed(on), disabled=bool(why_not), title=why_not)


def trial_board(scene: TrialScene) -> tuple[Board, h.Node]:
    """The class's stump on the current weights, and its legend."""
    t, mine = scene.t, trial.yours(scene)
    board = new_board(scene, drag="cut")
    edges = [np.array(span) for span in (board.plane.x, board.plane.y)]
    edges[mine.feature] = np.insert(edges[mine.feature], 1, mine.threshold)
    sides = np.array([[mine.left, mine.right]])
    sides = sides.T if mine.feature else sides
    board.regions(Grid(edges[0], edges[1], sides), sides, np.full(sides.shape, 0.3), sides < 0)
    for colour, width, dash in (("card", 9, 0), ("yours", 5, 15)):
        at = {"xy"[mine.feature]: mine.threshold}
        board.chart.rule(colour, x=at.get("x"), y=at.get("y"), width=width, dash=dash)
    hollow = draw_weighted(scene, board, scene.study.run.at(scene.reached(4)).weights, mine.wrong)
    cut = stroke("yours", dashed=True)
    return board, legend([cut, t("try.legend")], mistake_key(t), t("try.how"), hollow)


def trial_picture(scene: TrialScene) -> Card:
    board, keys = trial_board(scene)
    classes = legend(*class_keys(scene.study), scene.t("legend.area"))
    return Card(data_title(scene), classes, charts=(board.chart,), foot=keys)


def _placing(scene: TrialScene, mine: Candidate) -> h.Node:
    t, data, classes = scene.t, scene.study.data, scene.study.run.classes
    low, high, decimals = trial.cut_range(scene)
    features = [
        button(t("try.cut", x=column_name(t, name)), url.query(axis=j, cut=None), aria_pressed=pressed(on))
        for j, name in enumerate(data.features)
        for on in [j == mine.feature]
    ]

    def side(name: str, code: int) -> h.Node:
        options = [
            button(class_key(k, label), url.query(**{name: k}), aria_pressed=pressed(k == code))
            for k, label in enumerate(classes)
        ]
        return [t(f"try.{name}"), h.span(".segments")[options]]

    flip = button(t("try.flip"), url.query(left=mine.right, right=mine.left))
    return [
        h.div(".field")[
            h.span(".segments")[features],
            slider("cut", mine.threshold, low, high, 10.0**-decimals, t.plain("try.threshold")),
            flip if len(classes) == 2 else None,
        ],
        len(classes) > 2 and h.div(".field")[side("left", mine.left), side("right", mine.right)],
    ]


def _comparison(scene: TrialScene, mine: Candidate, best: Candidate | None) -> h.Node:
    t, run = scene.t, scene.study.run

    def row(name: str, it: Candidate | None) -> h.Element:
        error = it.error if it and not it.at_chance else mine.chance
        say = 0 if error == mine.chance else run.learning_rate * theory.best_alpha(error, len(run.classes))
        cells = [digits.apart(error, mine.chance, 4), digits.fixed(say), it.wrong.sum() if it else "–"]
        return h.tr(class_=name)[h.th(scope="row")[t(f"try.{name}")], [h.td[str(cell)] for cell in cells]]

    heads = [h.th(scope="col")[t(f"try.{name}")] for name in ("error", "say", "mistakes")]
    return h.table[h.thead[h.tr[h.td, heads]], h.tbody[row("yours", mine), row("best", best)]]


def _verdict(scene: TrialScene, mine: Candidate, best: Candidate | None) -> h.Node:
    t, run = scene.t, scene.study.run
    state, two = run.at(scene.reached(4)), len(run.classes) == 2
    if mine.useful:
        found = best is None or math.isclose(mine.error, best.error, rel_tol=1e-9, abs_tol=1e-15)
        return t("try.found" if found else "try.useful")
    if not mine.at_chance:
        return t("try.worse_flip", error=digits.apart(1 - mine.error, 0.5, 4)) if two else t("try.worse")
    if two and run.learning_rate == 1 and state.error and np.array_equal(mine.wrong, state.mistakes):
        return t("try.repeat", e=digits.apart(state.error, 0.5, 4))
    return t("try.chance")


def _endings(scene: TrialScene, mine: Candidate, best: Candidate | None) -> h.Node:
    t, m, last = scene.t, scene.reached(4) + 1, trial.last(scene)

    def ending(label: str, kept: Stump | None, possible: bool, style: str = "") -> h.Element:
        return button(t(label), url.query(**trial.carrying_on(scene, m, kept)), style, disabled=not possible)

    # A draw need not find the best stump, so under re-sampling the best is kept like any other choice.
    fitted = best.stump if best and scene.study.run.resample else None
    return h.div(".actions")[
        ending("try.keep", mine.stump, mine.useful, "primary"),
        ending("try.take", fitted, best is not None),
        last and button(t("try.again"), url.query(**trial.placing(last))),
    ]


def trial_card(scene: TrialScene) -> Card:
    t, m = scene.t, scene.reached(4) + 1
    mine, best = trial.yours(scene), trial.best(scene.study, m - 1)
    rule = stump_rule(scene, in_labels(mine.stump, scene.study.data.y))
    body = [
        _placing(scene, mine),
        line(tex("G_@m(x) = @rule", m=m, rule=rule)),
        _comparison(scene, mine, best),
        h.div(".verdict")[remark(_verdict(scene, mine, best))],
        _endings(scene, mine, best),
    ]
    return Card(t("try.title", m=m), body=body, grow=0, style="trial")


def you_try(picture: Callable[[TrialScene], Card] = trial_picture) -> Callable[[TrialScene], Screen | None]:
    """A lesson's detour to this screen."""
    screen = Screen(((picture,), (trial_card, error_bound)), strip=ensemble)
    return lambda scene: screen if trial.is_trying(scene) else None
