"""A round of regression: the fit with its residuals, and the residuals as the next training set."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

import htpy as h
import numpy as np

from boosting.arrays import Floats

from ... import digits
from ...axis import Axis, nice_ticks
from ...chart import Chart, align
from ...gradient_lab import GradientScene
from ...maths import tex
from ...scene import Card
from ...settings import STEPS
from ..legend import legend, marker, stroke
from ..names import data_title
from ..regions import add_up, staircase
from .fitted import (
    crowd,
    dot_size,
    feature_axis,
    fit_line,
    halo,
    model_chart,
    model_keys,
    shade,
    sign_colours,
    tips,
)
from .surface import draw_cuts, outline, plane_of, tree_boxes
from .worked import loss_name

_ZOOM, _MOST_ZOOMS = 4, 6
_MOST_TRAILS = 120

# A row to pick out, with its name and colour.
Pick = tuple[int, str, str]


def _residuals(scene: GradientScene) -> Floats:
    """They shrink when the tree is added."""
    state = scene.study.run.at(scene.round)
    return state.residuals if scene.step == STEPS else state.residuals_before


def _reach(scene: GradientScene) -> tuple[float, int]:
    """Half the height of the residuals' scale, and its zoom. It holds still while they can be seen."""
    run = scene.study.run
    state = run.at(scene.round)
    leaves = state.tree.predict(run.X) if state.tree else np.zeros(0)
    now = np.abs(np.concatenate([state.residuals_before, state.residuals, leaves])).max()
    full = max(np.abs(run.at(0).residuals).max(), now) or 1.0
    zoom = _ZOOM ** min(int(math.log(full / now, _ZOOM)) if now else _MOST_ZOOMS, _MOST_ZOOMS)
    return float(full / zoom), zoom


def _fit_chart(scene: GradientScene, tap: str) -> Chart:
    study, m = scene.study, scene.reached(4)
    chart = model_chart(scene, m, tap=tap)
    if study.data.X.shape[1] == 1:
        x, y, f = study.data.X[:, 0], study.data.y, study.run.at(m).scores
        width = dot_size(len(y)) / 6
        chart.sticks(
            x,
            f,
            x,
            y,
            sign_colours(y - f),
            width=width,
            alpha=crowd(len(y), 0.8)["alpha"],
            id=np.arange(len(y)),
        )
        if m == scene.round > 0:
            (xs, new), (_, old) = fit_line(study, m), fit_line(study, m - 1)
            chart.area(np.append(xs, xs[::-1]), np.append(new, old[::-1]), "stump", 0.55)
    return chart


def _over_one_feature(scene: GradientScene, reach: float, tap: str) -> Chart:
    study, m, r = scene.study, scene.round, _residuals(scene)
    up = Axis(-1.15 * reach, 1.15 * reach, "r", nice_ticks(-1.15 * reach, 1.15 * reach))
    chart = Chart(feature_axis(scene), up, scene.t.plain("gradient.picture.residuals"), grid=False, tap=tap)
    chart.rule("muted", y=0, width=1)
    x, size = study.data.X[:, 0], dot_size(len(r))
    if m and scene.step >= 3:
        leaves = tree_boxes(study, m).leaves
        order = np.argsort(leaves.limits[:, 0].sum(axis=1))
        (left, right), values = leaves.limits[order, 0].T, leaves.value[order]
        for colour, width in (("night", 7.5), ("stump", 4.5)):
            chart.line(*staircase(np.append(left, right[-1]), values), colour, width=width)
        if scene.step == STEPS:
            chart.bars(left, right, 0, study.run.learning_rate * values, "stump", 0.55)
    if m and scene.step == STEPS and len(r) <= _MOST_TRAILS:
        before = study.run.at(m).residuals_before
        chart.sticks(x, before, x, r, "rule", width=1.5)
        chart.points(x, before, "card", size=0.8 * size, ring="muted")
    chart.points(x, r, sign_colours(r), size=size, tip=tips(scene), id=np.arange(len(r)), **crowd(len(r)))
    return chart


def _over_two_features(scene: GradientScene, reach: float, tap: str) -> Chart:
    study, m, r = scene.study, scene.round, _residuals(scene)
    summary = scene.t.plain("gradient.picture.residuals")
    chart = Chart(feature_axis(scene), feature_axis(scene, 1), summary, grid=False, tap=tap)
    if m and scene.step >= 3:
        leaves = tree_boxes(study, m).leaves
        shade(chart, add_up(leaves, leaves.value[:, None], plane_of(study)), 0, reach)
    sizes = np.maximum(2.8 * dot_size(len(r)) * np.sqrt(np.abs(r) / reach), 4)
    x1, x2 = study.data.X.T
    chart.points(x1, x2, sign_colours(r), size=sizes, tip=tips(scene), id=np.arange(len(r)))
    return chart


def _keys(scene: GradientScene, zoom: int) -> list[h.Node]:
    study, t, m = scene.study, scene.t, scene.round
    flat = study.data.X.shape[1] == 1
    kind = t("gradient.residual" if loss_name(study.run) == "squared" else "gradient.pseudo_residual")
    tree = tex("T_@m", m=m or tex("m"))
    model = legend(
        *model_keys(scene, [t("gradient.picture.fit"), " ", tex("f_@m", m=scene.reached(4))]),
        [stroke("stump", on="night", dashed=not flat), t("gradient.picture.tree"), " ", tree],
        flat and [marker("stump", "square", alpha=0.6), t("gradient.picture.added", tree=tree)],
    )
    points = legend(
        [marker("class-1"), marker("class-0"), kind if flat else t("gradient.picture.area", what=kind)],
        flat
        and len(study.data.y) <= _MOST_TRAILS
        and [marker("card", ring="muted"), t("gradient.picture.was")],
        zoom > 1 and h.b[t("gradient.picture.zoom", times=digits.short(zoom))],
    )
    return [model, points]


def regression_picture(
    scene: GradientScene, picks: Sequence[Pick] = (), header: h.Node = None, tap: str = "follow"
) -> Card:
    study, m = scene.study, scene.round
    X, (reach, zoom) = study.data.X, _reach(scene)
    flat = X.shape[1] == 1
    above = _fit_chart(scene, tap)
    below = (_over_one_feature if flat else _over_two_features)(scene, reach, tap)
    if flat:
        above.x = replace(above.x, visible=False)
        align(above, below)
    if m and scene.step >= 2:
        boxes = tree_boxes(study, m)
        draw_cuts(below, study, boxes)
        for chart in (above, below) if 0 < scene.place.node < len(boxes.tree) else ():
            outline(chart, study, boxes.limits[scene.place.node])
    for chart, heights in ((above, study.data.y), (below, _residuals(scene))):
        for row, name, colour in picks:
            halo(chart, X[row, 0], heights[row] if flat else X[row, 1], dot_size(len(X)), name, colour)
    style = "" if flat else "maps"
    return Card(data_title(scene), header, charts=(above, below), foot=_keys(scene, zoom), style=style)
