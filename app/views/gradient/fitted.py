"""Numeric targets and a model of them: a line over one feature, or a heat map over two."""

from __future__ import annotations

from typing import Any

import htpy as h
import numpy as np

from boosting.arrays import Floats, Ints

from ...axis import Axis
from ...chart import Chart
from ...scene import AnyScene, Study, per_study
from ...text import Text
from ..legend import marker, stroke
from ..names import column_name
from ..regions import Grid, staircase
from .surface import model_grid, plane_of
from .worked import figure

FIT = "bound"
_SHADES = 16
_UNCROWDED = 250  # dots


def sign_colours(values: Any) -> Any:
    return np.where(np.asarray(values) < 0, "class-0", "class-1")


def opacity(shares: Any) -> Any:
    """Of the shade for a value, given as a share of the largest."""
    return 0.04 + 0.8 * np.minimum(np.abs(shares), 1)


def dot_size(count: int) -> float:
    return float(np.clip(95 / np.sqrt(count), 5, 18))


def crowd(count: int, alpha: float = 1) -> dict[str, Any]:
    """The look of dots drawn over a fit. Very many fade and lose their rims, so that it shows through."""
    share = min(_UNCROWDED / count, 1)
    return {"alpha": round(alpha * share**0.6, 2), "width": 1.5 if share > 0.5 else 0}


def feature_axis(scene: AnyScene, feature: int = 0) -> Axis:
    plane = plane_of(scene.study)
    return Axis(*(plane.x, plane.y)[feature], column_name(scene.t, scene.study.data.features[feature]))


@per_study
def _tips(study: Study[Any], language: str) -> list[str]:
    tip = Text(language).entries["gradient.tip"]
    return [tip.format(number=row + 1, y=y) for row, y in enumerate(study.data.y.tolist())]


def tips(scene: AnyScene) -> list[str]:
    return _tips(scene.study, scene.t.language)


def target_axis(scene: AnyScene) -> Axis:
    """It holds the targets and the last fit, and a start far from them until the fit has come near."""
    run, y = scene.study.run, scene.study.data.y
    seen, fit = [y, run.at(run.rounds).scores], run.at(scene.round).scores_before
    if np.abs(fit - np.clip(fit, y.min(), y.max())).max() > 0.05 * np.ptp(y):
        seen += [run.at(0).scores, fit]
    return Axis.around(np.concatenate(seen), column_name(scene.t, scene.study.data.target))


def draw_data(chart: Chart, scene: AnyScene) -> None:
    data = scene.study.data
    rows = np.arange(len(data.y))
    look = crowd(len(rows), 0.8)
    chart.points(data.X[:, 0], data.y, "ink", size=dot_size(len(rows)), tip=tips(scene), id=rows, **look)


def fit_line(study: Study[Any], m: int) -> tuple[Floats, Floats]:
    grid = model_grid(study, m)
    return staircase(grid.x_edges, grid.sums[0, :, 0])


def shade(chart: Chart, grid: Grid, middle: float, reach: float) -> None:
    """Blue above `middle` and orange below, deepest at a distance of `reach`."""
    levels = np.linspace(-1, 1, 2 * _SHADES + 1)
    palette = list(zip(sign_colours(levels).tolist(), opacity(levels).round(3).tolist(), strict=True))
    shares = np.clip((grid.sums[..., 0] - middle) / reach, -1, 1)
    chart.heat(grid.x_edges, grid.y_edges, np.round(_SHADES * (shares + 1)), palette)


def heat_map(
    chart: Chart, grid: Grid, X: Floats, y: Floats, rows: Ints, size: float, tips: list[str]
) -> None:
    """A model over two features, under some rows of the data."""
    middle, reach = (y.max() + y.min()) / 2, np.ptp(y) / 2 or 1
    shade(chart, grid, middle, reach)
    # On a blank disc a point has its target's shade, so it melts into a model that fits it.
    (x1, x2), heights = X[rows].T, y[rows] - middle
    chart.points(x1, x2, "card", size=size)
    alpha = opacity(heights / reach).round(2)
    chart.points(
        x1, x2, sign_colours(heights), size=size, alpha=alpha, ring="ink", width=1, tip=tips, id=rows
    )


def model_chart(scene: AnyScene, m: int, colour: str = FIT, up: Axis | None = None, **gestures: Any) -> Chart:
    """The data, and the model after round m."""
    study, summary = scene.study, scene.t.plain("gradient.picture.summary")
    X, y = study.data.X, study.data.y
    if X.shape[1] == 1:
        chart = Chart(feature_axis(scene), up or target_axis(scene), summary, grid=False, **gestures)
        chart.line(*fit_line(study, m), colour, width=5, id="fit")
        draw_data(chart, scene)
        return chart
    chart = Chart(feature_axis(scene), feature_axis(scene, 1), summary, grid=False, **gestures)
    rows = np.arange(len(y))
    heat_map(chart, model_grid(study, m), X, y, rows, 1.4 * dot_size(len(y)), tips(scene))
    return chart


def model_keys(scene: AnyScene, name: h.Node) -> list[h.Node]:
    """What `model_chart` shows, for a legend."""
    study = scene.study
    if study.data.X.shape[1] == 1:
        return [[stroke(FIT), name]]
    low, high = (figure(study, it) for it in (study.data.y.min(), study.data.y.max()))
    return [name, [marker("class-0", "square"), low], [marker("class-1", "square"), high]]


def halo(chart: Chart, x: float, y: float, size: float, name: str, colour: str = "yours") -> None:
    """Pick out a point, and name it."""
    around = 1.2 * size + 14
    chart.ring(x, y, around, colour, 3.5, id=f"halo {colour}")
    inward = 1 if x < chart.x.at(0.9) else -1
    align, gap = "left" if inward > 0 else "right", around / 2 + 2
    # Aslant, since its neighbours often lie level with it.
    dy = gap if y > chart.y.at(0.75) else -gap
    chart.labels(x, y, name, colour, font=22, align=align, dx=inward * gap, dy=dy, backed=True)
