"""One deep tree, bagging and boosting on the same data, with their errors."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Literal

import htpy as h
import numpy as np

from boosting import datasets

from ... import digits
from ...axis import Axis
from ...chart import Chart
from ...gradient_lab import Comparison, Tested, errors_on
from ...scene import Card, Scene
from ...widgets import control
from ..curves import Curve, by_round
from ..gradient.classes import class_board
from ..gradient.fitted import dot_size, model_chart
from ..legend import legend, marker, readings, stroke
from ..names import class_colour, class_shape
from .studies import COLOURS, OverfittingPlace

_TEST_POINTS_DRAWN = 300

LessonScene = Scene[Comparison, OverfittingPlace]


def model_picture(scene: LessonScene, study: Tested[Any], m: int, colour: str) -> Chart:
    """The model after round m, with the training points and perhaps some of the test points."""
    mine, run = Scene(study, scene.place, scene.t), study.run
    test = study.test if scene.place.test else None
    if run.classes is None:
        chart = model_chart(mine, m, colour, Axis.around(study.data.y, "y", pad=0.12))
        x = np.linspace(chart.x.start, chart.x.end, 200)
        chart.line(x, datasets.CURVES[study.settings.data].truth(x[:, None]), "muted", width=2, dash=6)
        if test:
            x, y = test.X[:_TEST_POINTS_DRAWN, 0], test.y[:_TEST_POINTS_DRAWN]
            chart.ring(x, y, 6, "class-1", width=1.2)
        return chart
    board = class_board(mine, m)
    for data, hollow in ((test, True), (study.data, False)):
        if data:
            rows = slice(_TEST_POINTS_DRAWN if hollow else None)
            codes = np.searchsorted(run.classes, data.y[rows]).tolist()
            colours, shapes = ([name(code) for code in codes] for name in (class_colour, class_shape))
            look: dict[str, Any] = {"size": 1.2 * dot_size(len(codes))}
            if hollow:
                look = {"size": 7, "alpha": 0, "ring": colours}
            board.chart.points(data.X[rows, 0], data.X[rows, 1], colours, shape=shapes, **look)
    return board.chart


def picture_keys(scene: LessonScene) -> h.Node:
    t = scene.t
    return legend(
        scene.study.run.classes is None and [stroke("muted", dashed=True), t("overfitting.truth")],
        scene.place.test
        and [marker("card", ring="class-1"), t("overfitting.some_test", count=_TEST_POINTS_DRAWN)],
    )


def model_card(scene: LessonScene, name: str) -> Card:
    t, study = scene.t, scene.study.sides[name]
    m = 1 if name == "tree" else scene.round
    chart = model_picture(scene, study, m, COLOURS[name])
    chart.x, chart.y = (replace(axis, visible=False) for axis in (chart.x, chart.y))
    errors = [
        t(
            f"overfitting.models.{points}",
            error=digits.fixed(errors_on(study, points)[m]) if m or name != "bagging" else "–",
        )
        for points in ("training", "test")
    ]
    how = t(f"overfitting.models.{name}.how", depth=study.settings.depth)
    title: h.Node = [stroke(COLOURS[name]), t(f"overfitting.models.{name}.name")]
    header: h.Node = [legend(how, style="readings"), readings(*errors)]
    return Card(title, header, charts=(chart,), foot=picture_keys(scene), style="keyed")


def errors_by_round(scene: LessonScene) -> Card:
    study, t = scene.study, scene.t

    def curves(points: Literal["training", "test"]) -> list[Curve]:
        errors = {name: errors_on(it, points) for name, it in study.sides.items()}
        errors["tree"] = np.full(study.rounds + 1, errors["tree"][1])
        return [
            Curve(None, values, COLOURS[name], dashed=name == "tree", first=int(name != "tree"))
            for name, values in errors.items()
        ]

    both = {"training": curves("training"), "test": curves("test")}
    top = max(it.values[1:].max() for some in both.values() for it in some)
    # The differences are near the end, but this round's errors must be in view.
    now = max(it.values[max(scene.round, 1)] for some in both.values() for it in some)
    top = min(top, max(now, 3.3 * max(it.values[-1] for it in both["test"])))
    charts = []
    for points, some in both.items():
        label = t.plain(f"overfitting.models.{points}_axis")
        chart, _ = by_round(scene, some, Axis.from_zero(top, label), label, scene.round)
        chart.rule(COLOURS["tree"], y=some[0].values[0], dash=8, alpha=0.35)
        if not scene.round:
            chart.hint(t.plain("bounds.empty"))
        charts.append(chart)
    measure = t("overfitting.models.squared" if study.run.classes is None else "overfitting.models.wrong")
    controls = [control(t, study.settings, "task"), control(t, scene.place, "test", words="overfitting.test")]
    return Card(measure, controls, charts=tuple(charts), grow=0.72, style="abreast")
