"""A tree as a diagram. A deep one is shown a few levels at a time, and a click goes further down."""

from __future__ import annotations

from collections.abc import Callable

import htpy as h
import numpy as np

from boosting import Tree
from boosting.arrays import Ints

from ... import url
from ...gradient_lab import GradientScene
from ...scene import AnyScene, Card
from ...widgets import button, pressed
from ..names import condition
from .fitted import sign_colours
from .worked import figure, worked

_LEVELS = 3


def parents(tree: Tree) -> Ints:
    """The root is its own."""
    found, inner = np.zeros(len(tree.feature), np.intp), np.flatnonzero(tree.feature >= 0)
    found[tree.left[inner]] = found[tree.right[inner]] = inner
    return found


def layout(tree: Tree, top: int = 0, levels: float = np.inf) -> dict[int, tuple[float, int]]:
    """The (column, level) of each node within `levels` of `top`. The lowest take a column each."""
    spots: dict[int, tuple[float, int]] = {}
    columns = iter(range(len(tree.feature)))

    def put(node: int, level: int) -> float:
        if tree.feature[node] < 0 or level == levels:
            column = float(next(columns))
        else:
            column = (put(int(tree.left[node]), level + 1) + put(int(tree.right[node]), level + 1)) / 2
        spots[node] = column, level
        return column

    put(top, 0)
    return dict(sorted(spots.items()))


def question(scene: AnyScene, tree: Tree, node: int) -> str:
    return condition(scene.t, scene.study.data.features[tree.feature[node]], float(tree.threshold[node]))


def selected(scene: GradientScene, tree: Tree) -> int:
    return int(scene.place.node) if scene.place.node < len(tree.feature) else 0


def _top(tree: Tree, node: int) -> int:
    """The top of the levels that show `node` with its children."""
    above, path = parents(tree), [node]
    while path[0]:
        path.insert(0, int(above[path[0]]))
    depth = max(len(path) - 1 - (tree.feature[node] < 0), 0)
    return path[depth - depth % _LEVELS]


def diagram(scene: GradientScene, tree: Tree, facts: Callable[[int], h.Node], width: float) -> h.Element:
    """`facts(node)` is written in each node, and needs `width` em."""
    t, chosen, above = scene.t, selected(scene, tree), parents(tree)
    top = _top(tree, chosen)
    spots = layout(tree, top, _LEVELS)
    columns, levels = (1 + max(values) for values in zip(*spots.values(), strict=True))
    at = {
        node: (round(100 * (column + 0.5) / columns, 2), round(100 * (level + 0.5) / levels, 2))
        for node, (column, level) in spots.items()
    }

    def box(node: int) -> h.Element:
        is_leaf, folded = tree.feature[node] < 0, spots[node][1] == _LEVELS
        head = None if is_leaf else t("gradient.diagram.more") if folded else question(scene, tree, node)
        style = f"left:{at[node][0]}%;top:{at[node][1]}%;--sign:var(--{sign_colours(tree.value[node])})"
        label = t.plain("gradient.diagram.select", number=node + 1)
        # The button lies over the node, which then stands alone in a file that cannot answer it.
        cover = button(None, url.query(node=node), aria_current=pressed(node == chosen), aria_label=label)
        kinds = {"leaf": is_leaf, "folded": folded and not is_leaf, "chosen": node == chosen}
        return h.div(class_=["node", kinds], style=style)[head and h.b[head], facts(node), cover]

    branches = "".join("M{} {}L{} {}".format(*at[above[node]], *at[node]) for node in at if node != top)
    return h.div(".diagram")[
        h.svg(viewBox="0 0 100 100", preserveAspectRatio="none", aria_hidden="true")[h.path(d=branches)],
        h.div(style=f"--across:{columns * width:.1f}")[map(box, at)],
        top > 0 and button(t("gradient.diagram.up"), url.query(node=above[top]), "small up"),
    ]


def tree_diagram(scene: GradientScene) -> Card:
    """This round's tree, as far as the steps have come."""
    study, t, m = scene.study, scene.t, scene.round
    tree = worked(scene).tree

    def facts(node: int) -> h.Node:
        value = figure(study, tree.value[node]) if scene.step >= 3 else "?"
        return [bool(tree.feature[node] < 0) and h.b[value], h.small[f"n = {tree.count[node]}"]]

    title = t("gradient.diagram.title", m=max(m, 1))
    if m and scene.step >= 2:
        longest = max(len(figure(study, value)) for value in tree.value[tree.feature < 0])
        drawn = diagram(scene, tree, facts, max(4.6, 0.8 + 0.62 * longest))
        return Card(title, body=drawn, foot=t("gradient.diagram.how"), style="tree")
    root = h.div(".node", style="left:50%;top:25%")[h.b["?"], h.small[f"n = {tree.count[0]}"]]
    waiting = h.div(".diagram")[h.div[root], h.p(".muted")[t("gradient.diagram.waiting")]]
    return Card(title, body=waiting, foot=t("gradient.diagram.how"), style="tree")
