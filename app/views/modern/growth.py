"""A tree's shape under each policy of growth, with its splits numbered in the order that they are made."""

from __future__ import annotations

from dataclasses import replace

import htpy as h
import numpy as np

from boosting import Tree

from ... import digits
from ...axis import Axis
from ...chart import Chart
from ...gradient_lab import ComparisonScene, GradientScene, side
from ...scene import Card
from ...widgets import control
from ..gradient.diagram import layout, parents, question
from ..gradient.fitted import sign_colours
from ..legend import legend, readings
from .picture import cut_chart
from .studies import brief, examined, tree_name

_MOST_NUMBERED = 16  # leaves


def turns(tree: Tree, growth: str) -> dict[int, int]:
    """When each split is made: a level at a time, or the one of most gain next."""
    if growth != "leafwise":
        return {node: level + 1 for node, (_, level) in layout(tree).items() if tree.feature[node] >= 0}
    order: dict[int, int] = {}
    waiting = [0]
    while waiting := [node for node in waiting if tree.feature[node] >= 0 and node not in order]:
        node = max(waiting, key=tree.gain.item)
        order[node] = len(order) + 1
        waiting += [int(tree.left[node]), int(tree.right[node])]
    return order


def _skeleton(scene: GradientScene, growth: str, levels: int) -> Chart:
    t, tree = scene.t, examined(scene).trees[0]
    x, y = np.array(list(layout(tree).values())).T
    margin = 0.4 * (x.max() + 1) if growth == "symmetric" else 0  # for each level's question
    across = Axis(-0.7 - margin, x.max() + 0.7, visible=False)
    down = Axis(-1.08 * levels, 0.08 * levels, visible=False)
    chart, above = Chart(across, down, t.plain("modern.growth.summary"), grid=False), parents(tree)
    chart.sticks(x, -y, x[above], -y[above], "rule", width=2.5)
    leaves, order = np.flatnonzero(tree.feature < 0), turns(tree, growth)
    size = float(np.clip(min(300 / len(leaves), 220 / (levels + 1)), 5, 32))
    tips = [f"n = {tree.count[node]}\nw = {brief(tree.value[node])}" for node in leaves]
    colours = np.where(tree.count[leaves] > 0, sign_colours(tree.value[leaves]), "rule")
    chart.points(x[leaves], -y[leaves], colours, size=0.8 * size, shape="square", tip=tips)
    inner, asked = list(order), [question(scene, tree, node) for node in order]
    tips = [
        f"{it}\n{t.plain('modern.gain')} {brief(tree.gain[node])}"
        for node, it in zip(inner, asked, strict=True)
    ]
    chart.points(x[inner], -y[inner], "ink", size=size, tip=tips)
    if inner and len(leaves) <= _MOST_NUMBERED:
        chart.labels(x[inner], -y[inner], [str(it) for it in order.values()], "card", font=0.6 * size)
    for level, text in dict(zip(y[inner], asked, strict=True)).items() if margin else ():
        chart.sticks(-0.5, -level, across.end, -level, "stump", width=size + 6, alpha=0.2)
        chart.labels(across.start, -level, text, font=18, align="left")
    return chart


def grown(scene: ComparisonScene, growth: str) -> Card:
    t, mine = scene.t, side(scene, growth)
    trees = {name: examined(side(scene, name)).trees[0] for name in scene.study.sides}
    tree, picture = trees[growth], cut_chart(mine, small=True)
    picture.x, picture.y = (replace(axis, visible=False) for axis in (picture.x, picture.y))
    facts = readings(
        t("modern.leaves", count=tree.n_leaves),
        t("modern.growth.depth", depth=tree.depth),
        t("modern.growth.loss", loss=digits.fixed(mine.study.run.losses[mine.round])),
    )
    charts = (_skeleton(mine, growth, max(1, *(it.depth for it in trees.values()))), picture)
    header: h.Node = [legend(t(f"modern.growth.{growth}"), style="readings"), facts]
    return Card(
        t(f"setting.growth.{growth}"),
        header,
        charts=charts,
        style="picked" if growth == scene.study.settings.values()["growth"] != "depthwise" else "",
    )


def growth_controls(scene: ComparisonScene) -> Card:
    t, settings = scene.t, scene.study.settings
    controls = [control(t, settings, name) for name in ("depth", "leaves")]
    return Card(tree_name(scene), legend(t("modern.growth.how")), foot=controls, grow=0)
