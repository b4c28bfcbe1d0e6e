"""The playground's picture: any run on two of its features, or on one."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import htpy as h
import numpy as np

from boosting import AdaBoostRun, BaggingRun, GradientRun, Tree
from boosting.arrays import Floats, Ints

from .. import digits
from ..axis import Axis
from ..chart import Chart
from ..scene import Card
from ..views.board import SMALLEST_POINT, Board, point_scale
from ..views.gradient.fitted import crowd, dot_size, heat_map, sign_colours
from ..views.gradient.surface import bold_cuts
from ..views.legend import learner_key, legend, marker, mistake_key, stroke, tied_key
from ..views.names import class_key, class_name, column_name, condition
from ..views.regions import Plane, boxes_of, staircase
from ..views.score_grid import class_shares, score_grid, single_score
from ..widgets import select
from .study import PlayScene
from .window import drawable, looks, plane_of, rows_drawn, target_axis

_MOST_KEYS_A_LINE = 5


@dataclass(frozen=True)
class _Focus:
    """What the algorithm attends to in each row, and the entry that names it."""

    amounts: Floats
    name: str


def _focus(scene: PlayScene) -> _Focus:
    run = scene.study.run
    state = run.at(scene.reached(4))
    if isinstance(run, AdaBoostRun):
        return _Focus(state.weights, "weight")
    if isinstance(run, BaggingRun):
        draws = run.at(scene.round).draws
        return _Focus(np.ones(len(run.X)) if draws is None else draws.astype(float), "draws")
    return _Focus(np.abs(state.residuals).reshape(len(run.X), -1).max(axis=1), "residual")


def _tips(scene: PlayScene, rows: Ints, focus: _Focus) -> list[str]:
    study, entries = scene.study, scene.t.entries
    tip = entries["playground.tip.point" if study.lines is None else "playground.tip.line"]
    tip += entries[f"playground.tip.{focus.name}"]
    lines = rows if study.lines is None else study.lines[rows]
    columns = (it.tolist() for it in (rows, lines, study.data.y[rows], focus.amounts[rows]))
    return [
        tip.format(number=row + 1, line=line, y=class_name(y), amount=digits.short(amount, 3))
        for row, line, y, amount in zip(*columns, strict=True)
    ]


def rounds_in(scene: PlayScene) -> int:
    """How many learners are in the model on screen."""
    return scene.reached(4 if isinstance(scene.study.run, GradientRun) else 3)


def _tree(scene: PlayScene) -> Tree | None:
    run = scene.study.run
    return run.at(scene.round).tree if scene.step >= 2 or isinstance(run, AdaBoostRun) else None


def _classes(
    scene: PlayScene, plane: Plane, rows: Ints, focus: _Focus, **gestures: str
) -> tuple[Chart, list[h.Node]]:
    study, t, m = scene.study, scene.t, rounds_in(scene)
    run, names = study.run, [study.data.features[j] for j in plane.axes]
    grid = score_grid(study, plane, m)
    lead = single_score(grid)
    top_score = max(1, float(np.ceil(np.abs(lead).max())))
    board = Board(
        t,
        study.data.X[:, plane.axes][rows],
        names,
        t.plain("decision.summary"),
        top_score,
        plane,
        **gestures,
    )

    tied = board.vote(grid, class_shares(run, grid) @ np.eye(looks(study).max() + 1)[looks(study)])
    if len(run.classes) == 2:
        board.score_line(grid, lead)
    if tree := _tree(scene):
        board.cuts(boxes_of([tree], plane).in_view)

    weights = focus.amounts[rows] / (focus.amounts[rows].sum() or 1)
    sizes = 0.8 * point_scale(len(rows), max(weights.max(initial=0), 1e-9)) * np.sqrt(weights)
    wrong = run.at(scene.round).mistakes & (scene.step >= 2) if isinstance(run, AdaBoostRun) else None
    ringed = np.zeros(len(rows), bool) if wrong is None else wrong[rows]
    board.points(looks(study)[run.codes[rows]], sizes, ringed, _tips(scene, rows, focus), ids=rows)
    for row in np.flatnonzero(rows == scene.point):
        board.halo(int(row), sizes[row])
    return board.chart, [
        t(f"playground.area.{focus.name}"),
        wrong is not None and mistake_key(t),
        tied and tied_key(t),
        bool((sizes < SMALLEST_POINT).any())
        and t("playground.undrawn" if focus.name == "draws" else "legend.hollow"),
    ]


def _numbers(
    scene: PlayScene, plane: Plane, rows: Ints, focus: _Focus, **gestures: Any
) -> tuple[Chart, list[h.Node]]:
    study, t = scene.study, scene.t
    data, grid = study.data, score_grid(study, plane, rounds_in(scene))
    across, *up = (
        Axis(*span, column_name(t, data.features[j]))
        for span, j in zip((plane.x, plane.y), plane.axes, strict=False)
    )
    target, summary = column_name(t, data.target), t.plain("gradient.picture.summary")
    chart = Chart(across, up[0] if up else target_axis(study, target), summary, grid=False, **gestures)
    x, y, size = data.X[rows, plane.axes[0]], data.y[rows], 1.2 * dot_size(max(len(rows), 1))
    tips = _tips(scene, rows, focus)
    if up:
        heights = data.X[rows, plane.axes[1]]
        heat_map(chart, grid, data.X[:, plane.axes], data.y, rows, size, tips)
        ends = (("class-0", data.y.min()), ("class-1", data.y.max()))
        keys: list[h.Node] = [f"{target}:"]
        keys += [[marker(colour, "square"), digits.short(end, 4)] for colour, end in ends]
    else:
        heights, fit = y, study.run.at(rounds_in(scene)).scores[rows]
        chart.sticks(x, fit, x, y, sign_colours(y - fit), width=size / 8, alpha=0.8, id=rows)
        chart.line(*staircase(grid.x_edges, grid.sums[0, :, 0]), "bound", width=5, id="fit")
        chart.points(x, y, "ink", size=size, tip=tips, id=rows, **crowd(max(len(rows), 1), 0.8))
        keys = [[stroke("bound"), t("gradient.picture.fit")]]
    if tree := _tree(scene):
        x0, y0, x1, y1 = boxes_of([tree], plane).in_view.cuts().T
        y0, y1 = (y0, y1) if up else (chart.y.start, chart.y.end)
        bold_cuts(chart, x0, y0, x1, y1)
    followed = rows == scene.point
    chart.ring(x[followed], heights[followed], size + 18)
    return chart, keys


def unseen_split(scene: PlayScene, tree: Tree, plane: Plane) -> str | None:
    """The tree's first question that the axes cannot show."""
    unseen = (tree.feature >= 0) & (~np.isin(tree.feature, plane.axes) | np.isinf(tree.threshold))
    node = int(unseen.argmax())
    name = scene.study.data.features[tree.feature[node]]
    return condition(scene.t, name, float(tree.threshold[node])) if unseen[node] else None


def _caveats(scene: PlayScene, plane: Plane, drawn: int, placed: int) -> list[h.Node]:
    """What the picture leaves out."""
    t, (size, count) = scene.t, scene.study.data.X.shape
    tree = _tree(scene)
    unseen = unseen_split(scene, tree, plane) if tree else None
    notes = [
        drawn < placed and t("playground.sampled", drawn=drawn, count=placed),
        placed < size and t("playground.unplaced", count=size - placed),
        unseen and h.b[t("playground.unseen", split=unseen)],
    ]
    slice_ = "slice" if scene.point is None else "slice_through"
    sliced = count > len(plane.axes)
    return [
        sliced and h.p(".muted")[t(f"playground.{slice_}", number=(scene.point or 0) + 1)],
        (sliced or any(notes)) and legend(*notes),
    ]


def _axis_pickers(scene: PlayScene, plane: Plane) -> h.Node:
    t, names = scene.t, scene.study.data.features
    options = {j + 1: column_name(t, names[j]) for j in sorted(drawable(scene.study))}
    pickers = [
        h.label[t(f"playground.{name}"), " ", select(name, options, j + 1)]
        for name, j in zip(("across", "up"), plane.axes, strict=False)
    ]
    return len(names) > 2 and h.div(".field.axes")[pickers]


def _class_legends(scene: PlayScene) -> list[h.Node]:
    run = scene.study.run
    keys = [class_key(code, label) for code, label in zip(looks(scene.study), run.classes, strict=True)]
    if len(keys) == 2 and isinstance(run, AdaBoostRun) and run.classes.dtype.kind != "i":
        keys = [[keys[1], " (+1)"], [keys[0], " (−1)"]]
    lines = range(0, len(keys), _MOST_KEYS_A_LINE)
    return [legend(*keys[at : at + _MOST_KEYS_A_LINE], style="classes") for at in lines]


def title(scene: PlayScene) -> h.Node:
    settings, t = scene.study.settings, scene.t
    name = settings.file if settings.data == "file" else t(f"data.{settings.data}")
    held_out = scene.study.lines is not None and scene.study.test_size > 0
    return t(
        "playground.training_title" if held_out else "data_title", name=name, count=len(scene.study.data.y)
    )


def picture(scene: PlayScene, drag: str = "") -> Card:
    study, t, plane, focus = scene.study, scene.t, plane_of(scene), _focus(scene)
    rows, placed = rows_drawn(study, plane, focus.amounts, scene.point)
    draw = _numbers if study.run.classes is None else _classes
    chart, keys = draw(scene, plane, rows, focus, **({"drag": drag} if drag else {"tap": "follow"}))
    tree = _tree(scene)
    is_cut = tree is not None and len(boxes_of([tree], plane).in_view.cuts()) > 0
    foot = [
        study.run.classes is not None and _class_legends(scene),
        legend(is_cut and learner_key(t, study.settings.learner), *keys),
        _caveats(scene, plane, len(rows), placed),
    ]
    return Card(title(scene), _axis_pickers(scene, plane), charts=(chart,), foot=foot, style="own")
