"""One round of forward stagewise fitting: with the rest frozen, α slides along Z(α)."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

import htpy as h
import numpy as np
import param

from boosting import AdaBoostRun, theory

from ... import digits, url
from ...adaboost_lab import AdaBoostPlace
from ...axis import Axis
from ...chart import Chart
from ...lesson import Pointer
from ...maths import tex
from ...scene import Card, Scene, Study
from ...settings import STEPS
from ...widgets import button, slider
from ..legend import readings, stroke
from ..steps import line, share_bar, steps_card
from .steps import error_step, learner_step, remarks, round_index

_LEAST_ALPHA, _MOST_ALPHA = -0.4, 500
_SNAP = 0.012  # of the axis
_TALL = r"\vphantom{\dfrac{1}{2}}"  # So the chart stays put under the pointer when the fraction goes.


class LineSearchPlace(AdaBoostPlace):
    of_round: ClassVar[tuple[str, ...]] = (*AdaBoostPlace.of_round, "alpha")
    of_data: ClassVar[tuple[str, ...]] = (*AdaBoostPlace.of_data, "alpha")

    alpha = param.Number(None, bounds=(_LEAST_ALPHA, _MOST_ALPHA))  # None is the run's own


SearchScene = Scene[Study[AdaBoostRun], LineSearchPlace]


def _alpha_axis(scene: SearchScene) -> Axis:
    state = scene.study.run.at(scene.round)
    reach = 2.5 * theory.best_alpha(state.error) if state.error else 1.5 * (state.alpha or 1)
    return Axis(_LEAST_ALPHA, round(min(max(reach, 1.2), _MOST_ALPHA), 1), "α")


def dragged_alpha(scene: SearchScene) -> float | None:
    """The α that the class has moved to, once the round has come to choosing one."""
    if scene.place.alpha is None or scene.round == 0 or scene.step < 3:
        return None
    return float(min(scene.place.alpha, _alpha_axis(scene).end))


def _alpha(scene: SearchScene) -> float:
    dragged = dragged_alpha(scene)
    return scene.study.run.alphas.item(scene.round - 1) if dragged is None else dragged


def drag_alpha(scene: SearchScene, pointer: Pointer) -> Mapping[str, object]:
    if scene.round == 0:
        return {}
    axis, own = _alpha_axis(scene), scene.study.run.alphas[scene.round - 1]
    snapped = abs(pointer.x - own) < _SNAP * (axis.end - axis.start)
    alpha = None if snapped else round(min(max(pointer.x, axis.start), axis.end), 3)
    return {"alpha": alpha, "step": max(scene.step, 3)}


def _family(scene: SearchScene, chart: Chart) -> None:
    """Before there is an error to use, the curves of a few."""
    alphas = np.linspace(chart.x.start, chart.x.end, 80)
    for error in (0.4, 0.25, 0.1):
        best = theory.best_alpha(error)
        chart.line(alphas, theory.loss_along(error, alphas), "bound", alpha=0.45, width=3)
        chart.points(best, theory.loss_along(error, best), "bound")
        chart.labels(0.95, theory.loss_along(error, 0.95), f"e = {error}", "bound", align="left", dy=20)


def loss_along_alpha(scene: SearchScene) -> Card:
    t, error, axis = scene.t, scene.study.run.at(scene.round).error, _alpha_axis(scene)
    chart = Chart(axis, Axis.from_zero(1.5, "Z(α)"), t.plain("search.summary"), drag="alpha")
    chart.rule("rule", y=1, dash=5)
    keys = readings(
        [stroke("bound"), tex(r"Z(\alpha)")],
        [stroke("good", dashed=True), t("search.right_part")],
        [stroke("bad", dashed=True), t("search.wrong_part")],
    )
    if error is None or scene.step < 2:
        _family(scene, chart)
        return Card(t("search.title_waiting"), charts=(chart,))

    alphas = np.linspace(axis.start, axis.end, 120)
    for part, colour in (((1 - error) * np.exp(-alphas), "good"), (error * np.exp(alphas), "bad")):
        chart.line(alphas, np.minimum(part, 3), colour, width=2.5, dash=7)
    chart.line(alphas, np.minimum(theory.loss_along(error, alphas), 3), "bound", width=5)
    if scene.step < 3:
        return Card(t("search.title"), keys, charts=(chart,))

    if error > 0:
        best = theory.best_alpha(error)
        chart.sticks(best, 0, best, theory.loss_along(error, best), "muted", dash=5)
        chart.labels(best, 0, t.plain("search.minimum"), "muted", align="left", dx=6, dy=-12)
    alpha = _alpha(scene)
    height = min(float(theory.loss_along(error, alpha)), 1.5)
    chart.points(alpha, height, "stump", size=28, ring="night", width=3)
    handle = h.div(".field")[
        tex(r"\alpha"),
        slider("alpha", round(alpha, 3), axis.start, axis.end, 0.01, "α"),
        button(t("search.restore"), url.query(alpha=None), "small", disabled=dragged_alpha(scene) is None),
    ]
    return Card(t("search.title"), [handle, keys], charts=(chart,))


def _sentence(scene: SearchScene, of_stump: bool) -> h.Node:
    t, m, error = scene.t, scene.round, scene.study.run.at(scene.round).error
    if error is None:
        return t("search.start" if scene.study.rounds else "say.stuck", size=len(scene.study.data.y))
    if scene.step < 3:
        return t(f"search.step_{scene.step}", m=m)
    if of_stump:
        return t("search.chosen" if scene.study.run.at(m).chosen else "search.stump", m=m)
    alpha, best = _alpha(scene), theory.best_alpha(error)
    rate = scene.study.run.learning_rate
    if theory.loss_along(error, alpha) > 1 + 1e-12:
        where = "worse"
    elif error == 0:
        where = "endless"
    elif dragged_alpha(scene) is None and rate != 1:
        where = "shrunk"
    else:
        where = "least" if abs(alpha - best) < 1e-9 else "short" if alpha < best else "past"
    return t(f"search.{where}", m=m, rate=digits.short(rate))


def search_steps(scene: SearchScene, of_stump: bool = False) -> Card:
    """The sentence speaks of α, or `of_stump`."""
    run, t, m = scene.study.run, scene.t, scene.round
    error, index = run.at(m).error, {"m": round_index(scene), "before": m - 1 if m else tex("m - 1")}
    choose: h.Node = line(tex(r"Z(\alpha) = (1 - e) \exp(-\alpha) + e \exp(\alpha)" + _TALL))
    outcome = [line(tex(r"L_@m = L_@before \times Z(\alpha_@m)", **index)), share_bar(0, t("search.loss_is"))]
    if error is not None and scene.step >= 3:
        alpha = _alpha(scene)
        z = float(theory.loss_along(error, alpha))
        numbers = {"e": digits.apart(error, 0.5, 4), "alpha": digits.fixed(alpha), "z": digits.apart(z, 1)}
        best = "@alpha"
        if error and dragged_alpha(scene) is None:
            best = r"\dfrac{1}{2} \ln \dfrac{1 - @e}{@e} = @alpha"
            best = r"@rate \times " * (run.learning_rate != 1) + best
            numbers["rate"] = digits.short(run.learning_rate)
        choose = line(tex(rf"\alpha_@m = {best}, \quad Z(\alpha_@m) = @z" + _TALL, **index, **numbers))
        if scene.step == STEPS:
            old, share = run.bounds[m - 1], error * np.exp(alpha) / z
            losses = {"old": digits.fixed(old), "new": digits.fixed(old * z)}
            outcome = [
                line(tex(r"L_@m = L_@before \times Z = @old \times @z = @new", **index, **numbers, **losses)),
                share_bar(share, t("search.share", share=f"{100 * share:.1f}%")),
            ]
    steps = [
        learner_step(scene),
        error_step(scene),
        (t("search.choose"), choose),
        (t("search.loss"), outcome),
    ]
    return steps_card(
        scene, _sentence(scene, of_stump), steps, list(remarks(scene)) if dragged_alpha(scene) is None else []
    )
