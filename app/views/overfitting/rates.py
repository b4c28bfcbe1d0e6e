"""Test loss at several learning rates, and the round at which validation data would stop each."""

from __future__ import annotations

import math

import htpy as h
import numpy as np

from boosting.arrays import Floats

from ... import digits
from ...axis import Axis
from ...gradient_lab import GradientStudy
from ...scene import Card
from ...widgets import control
from ..curves import Curve, by_round
from ..gradient.worked import loss_name
from ..legend import legend, marker, stroke
from .models import LessonScene, model_picture, picture_keys
from .studies import COLOURS, UNSAMPLED, VALIDATION_SIZE

_OTHERS = ("class-0", "class-4", "class-2", "class-1")
_LEAST_LOSS = 1e-9


def stopping_round(study: GradientStudy, until: int) -> int:
    """The first round with the lowest validation loss so far."""
    assert study.run.validation_losses is not None
    return int(study.run.validation_losses[: until + 1].argmin())


def _curves(scene: LessonScene) -> dict[str, Curve]:
    others, curves = iter(_OTHERS), {}
    for name, it in scene.study.sides.items():
        own = it.run.learning_rate == scene.study.run.learning_rate
        label = [
            f"η = {digits.short(it.run.learning_rate)}",
            name == UNSAMPLED and scene.t("overfitting.rates.all"),
        ]
        colour = COLOURS["boosting"] if own else next(others)
        curves[name] = Curve(label, it.test_losses, colour, dashed=name == UNSAMPLED)
    return curves


def _height(losses: Floats) -> Floats:
    return np.log10(np.maximum(losses, _LEAST_LOSS))


def _log_axis(curves: list[Curve], label: str) -> Axis:
    """Logarithms part the curves near their lowest. One that runs away may leave the top."""
    heights = _height(np.array([it.values for it in curves]))
    span = Axis.around(np.minimum(heights, heights[0, 0] + 0.5), pad=0.06)
    length = span.end - span.start
    multiples = (1,) if length > 3 else (1, 2, 5) if length > 1.2 else (1, 1.5, 2, 3, 4, 5, 6, 8)
    powers = range(math.floor(span.start), math.ceil(span.end))
    ticks = {math.log10(it) + n: digits.short(it * 10.0**n) for n in powers for it in multiples}
    return Axis(
        span.start, span.end, label, {at: it for at, it in ticks.items() if span.start <= at <= span.end}
    )


def held_out_curves(scene: LessonScene) -> Card:
    t, curves = scene.t, _curves(scene)
    up, title = _log_axis(list(curves.values()), t.plain("overfitting.rates.axis")), "overfitting.rates.title"
    chart, _ = by_round(scene, list(curves.values()), up, t.plain(title), scene.round, _height)
    for name, curve in curves.items() if scene.round else ():
        m = stopping_round(scene.study.sides[name], scene.round)
        chart.points(m, _height(curve.values)[m], curve.colour, size=22, shape="wedge", ring="ink", id=name)
    if not scene.round:
        chart.hint(t.plain("bounds.empty"))
    key = legend([marker("card", "wedge", ring="ink"), t("overfitting.rates.mark", count=VALIDATION_SIZE)])
    diverged = any(it.values[scene.round] > 10 * it.values[0] for it in curves.values())
    formula = t(f"gradient.formula.{loss_name(scene.study.run)}")
    foot = [key, diverged and h.p[t("overfitting.rates.diverged")]]
    return Card(t(title), legend(formula), charts=(chart,), foot=foot)


def stopping_table(scene: LessonScene) -> Card:
    t, settings = scene.t, scene.study.settings

    def row(name: str, curve: Curve) -> h.Element:
        m = stopping_round(scene.study.sides[name], scene.round)
        cells = (str(m), digits.fixed(curve.values[m], 4), digits.fixed(curve.values[scene.round], 4))
        return h.tr[
            h.th(scope="row")[stroke(curve.colour, dashed=curve.dashed), curve.name],
            [h.td[it] for it in cells],
        ]

    head = [h.th(scope="col")[t(f"overfitting.rates.{it}")] for it in ("rate", "stop", "then", "now")]
    rows = [row(*it) for it in _curves(scene).items()]
    table = h.div(".fit")[h.table(".facts")[h.thead[h.tr[head]], h.tbody[rows]]]
    return Card(body=table, foot=[control(t, settings, "subsample")], grow=0)


def own_rate_picture(scene: LessonScene) -> Card:
    study, t = scene.study, scene.t
    chart = model_picture(scene, study, scene.round, COLOURS["boosting"])
    title = t("overfitting.rates.own", rate=digits.short(study.run.learning_rate), m=scene.round)
    return Card(title, picture_keys(scene), charts=(chart,))
