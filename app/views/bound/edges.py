"""What each round gives to the bound: its error, its edge and its Z."""

from __future__ import annotations

import htpy as h
import numpy as np

from boosting import theory

from ... import digits
from ...axis import Axis
from ...chart import Chart
from ...maths import tex
from ...scene import Card
from ..adaboost.steps import error_step, remarks, round_index
from ..legend import legend, marker
from ..steps import line, steps_card
from .study import BoundScene


def _sentence(scene: BoundScene) -> h.Node:
    run, t, m = scene.study.run, scene.t, scene.round
    if m == 0:
        button = t(f"control.add_{scene.study.settings.learner}")
        return t("bound.say.start" if run.rounds else "say.stuck", button=button, size=len(run.codes))
    if scene.step < 4:
        return t(f"bound.say.step_{scene.step}", m=m)
    before, after = (round(error * len(run.codes)) for error in run.training_errors[m - 1 : m + 1])
    moved = "is" if m == 1 else "rises" if after > before else "falls" if after < before else "stays"
    error = t(f"bound.say.{moved}", count=after, size=len(run.codes))
    return t("bound.say.done", m=m, share=digits.percent(1 - run.zs[m - 1]), error=error)


def bound_steps(scene: BoundScene) -> Card:
    run, t, m = scene.study.run, scene.t, scene.round
    state = run.at(m)
    error, z = state.error or 0, state.z or 0
    values = {
        "m": round_index(scene),
        "e": digits.apart(error, 0.5, 4) if m else tex("e_m"),
        "rest": digits.apart(1 - error, 0.5, 4),
        "edge": digits.fixed(0.5 - error, 4),
        "alpha": digits.fixed(state.alpha or 0),
        "z": digits.apart(z, 1, 4),
        "old": digits.fixed(run.bounds[max(m - 1, 0)], 4),
        "new": digits.fixed(state.bound, 4),
    }

    def working(step: int, symbols: str, numbers: str) -> h.Node:
        return line(
            tex(symbols if m == 0 else numbers if scene.step >= step else symbols + " = @q", q="?", **values)
        )

    if run.learning_rate == 1 and (m == 0 or error > 0):
        zs = r"Z_@m = 2 \sqrt{e_@m (1 - e_@m)}", r"Z_@m = 2 \sqrt{e (1 - e)} = 2 \sqrt{@e \times @rest} = @z"
    else:
        zs = (
            r"Z_@m = (1 - e) \exp(-\alpha) + e \exp(\alpha)",
            r"Z_@m = @rest \exp(-@alpha) + @e \exp(@alpha) = @z",
        )
    edges = r"\gamma_@m = \frac{1}{2} - e_@m", r"\gamma_@m = \frac{1}{2} - @e = @edge"
    products = r"\prod Z = Z_1 \cdots Z_@m", r"\prod Z = @old \times @z = @new"
    if state.bound < digits.TINIEST:
        products = products[0], r"\prod Z < 10^{-300}"
    steps = [
        error_step(scene, step=1),
        (t("bound.step.edge"), working(2, *edges)),
        (t("bound.step.factor"), working(3, *zs)),
        (t("bound.step.bound"), working(4, *products)),
    ]
    return steps_card(scene, _sentence(scene), steps, list(remarks(scene)))


def edge_bars(scene: BoundScene, summary: str) -> Chart:
    run, t = scene.study.run, scene.t
    edges = theory.edges(run)[: scene.reached(2)]
    rounds = np.arange(1, len(edges) + 1)
    across = Axis.rounds(run.rounds, t.plain("round"))
    across = Axis(across.start, max(across.end, run.rounds + 0.6), across.label, across.ticks)
    chart = Chart(across, Axis(0, 0.52, "γ", {0: "0", 0.25: "0.25", 0.5: "0.5"}), summary)
    chart.bars(rounds - 0.4, rounds + 0.4, 0, edges, np.where(rounds == scene.round, "stump", "rule"))
    if not len(edges) and run.rounds:
        chart.hint(t.plain("bound.edges.empty"))
    return chart


def edges_by_round(scene: BoundScene) -> Card:
    t, edges = scene.t, theory.edges(scene.study.run)[: scene.reached(2)]
    least = len(edges) > 0 and t("bound.edges.least", edge=digits.fixed(edges.min(), 4))
    keys = legend([marker("stump", "square"), t("bound.edges.now")], least)
    return Card(t("bound.edges.title"), keys, charts=(edge_bars(scene, t.plain("bound.edges.title")),))
