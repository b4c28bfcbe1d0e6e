"""One loss: its curve and its negative gradient with the points on them, and one point's three numbers."""

from __future__ import annotations

import htpy as h
import numpy as np

from boosting.arrays import Floats

from ...axis import Axis, nice_ticks
from ...chart import Chart
from ...gradient_lab import GradientScene
from ...scene import Card
from ...widgets import segments
from ..gradient.classes import classification_picture
from ..gradient.fitted import dot_size, halo, sign_colours
from ..gradient.regression import regression_picture
from ..gradient.worked import figure, loss_name, worked, worked_row
from ..names import class_colour, class_shape
from .studies import CLASS_LOSSES, ROBUST

_LEAST_SCORE_SHOWN = 3


def chosen_loss_picture(scene: GradientScene) -> Card:
    run, t, row = scene.study.run, scene.t, worked_row(scene)
    picks = [(row, str(row + 1), "yours")]
    choices = segments(t, "loss", [*ROBUST, "quantile", *CLASS_LOSSES], loss_name(run), "gradient.loss")
    header = h.div(".field.fit")[choices]
    if run.classes is None:
        card = regression_picture(scene, picks)
    else:
        card = classification_picture(scene, None, picks)
    return Card(None, header, charts=card.charts, foot=card.foot)


def _curve(scene: GradientScene, gradient: bool) -> Chart:
    """Against y − f for numbers. For classes against f, with a curve for each."""
    run, state = scene.study.run, scene.study.run.at(scene.round)
    loss, f = state.loss_function, state.scores_before
    function = loss.negative_gradient if gradient else loss.value
    heights = function(run.y, f)
    branches: list[tuple[Floats, str]]
    if run.codes is None or loss.labels is None:
        x, label = run.y - f, "y − f"
        reach = 1.1 * max(np.abs(x).max(), np.abs(run.y - run.at(0).scores).max()) or 1
        along = np.sort(np.append(np.linspace(-reach, reach, 120), [-1e-9, 1e-9]))
        branches = [(function(along, np.zeros(len(along))), "ink")]
        top, colours, shapes = np.abs(branches[0][0]).max() or 1, sign_colours(x), ["circle"] * len(x)
    else:
        x, label, reach = f, "f", max(1.1 * np.abs(f).max(), _LEAST_SCORE_SHOWN)
        along = np.linspace(-reach, reach, 160)
        branches = [
            (function(np.full(len(along), y), along), class_colour(k)) for k, y in enumerate(loss.labels)
        ]
        top = max(np.abs(heights).max(), 1 if gradient and loss_name(run) == "log" else 3)
        colours, shapes = ([name(k) for k in run.codes.tolist()] for name in (class_colour, class_shape))

    name = scene.t.plain("losses.shape.gradient" if gradient else "losses.shape.loss")
    up = Axis(-1.15 * top, 1.15 * top, name) if gradient else Axis.from_zero(1.05 * top, name)
    chart = Chart(Axis(-reach, reach, label, nice_ticks(-reach, reach)), up, name)
    chart.rule("rule", x=0, width=1)
    for values, colour in branches:
        chart.line(along, np.clip(values, -2 * top, 2 * top), colour, width=3)
    size, row = dot_size(len(x)), worked_row(scene)
    chart.points(x, heights, colours, size=size, shape=shapes, alpha=0.8, id=np.arange(len(x)))
    halo(chart, x[row], heights[row], size, "")
    return chart


def _three_numbers(scene: GradientScene) -> h.Element:
    study, t, it = scene.study, scene.t, worked(scene)
    run = study.run
    if run.codes is None:
        kind, residual = "number", it.y - it.before
    else:
        kind, residual = "class", run.codes[it.row] - run.loss.probabilities(np.array([it.before]))[0, 1]
    tiles = {
        f"residual_{kind}": figure(study, residual),
        "pseudo": figure(study, it.residual),
        "leaf": figure(study, it.value) if scene.round and scene.step >= 3 else "?",
    }
    return h.div(".tiles")[
        [
            h.div[h.span[t(f"losses.shape.{name}.name")], h.b[value], h.small[t(f"losses.shape.{name}.is")]]
            for name, value in tiles.items()
        ]
    ]


def loss_shape(scene: GradientScene) -> Card:
    t, name = scene.t, loss_name(scene.study.run)
    title = t("losses.shape.title", m=max(scene.round, 1), formula=t(f"gradient.formula.{name}"))
    note = h.p(".muted")[t(f"losses.shape.note.{name}", number=worked_row(scene) + 1)]
    charts = (_curve(scene, gradient=False), _curve(scene, gradient=True))
    return Card(title, charts=charts, foot=[_three_numbers(scene), note], style="abreast")
