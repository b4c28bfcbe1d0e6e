"""The sums at every node of a tree, and the gain and the value that follow from them."""

from __future__ import annotations

import htpy as h
import numpy as np

from boosting import GradientState
from boosting.arrays import Floats

from ... import digits
from ...gradient_lab import GradientScene
from ...maths import tex
from ...scene import Card
from ...widgets import control
from ..gradient.diagram import diagram, selected
from ..gradient.worked import operand
from ..legend import legend, stroke
from ..steps import line
from .picture import cut_card, cut_chart
from .studies import brief, curvatures, examined, tree_name


def _values(state: GradientState) -> Floats:
    """What each node predicts, or would as a leaf."""
    tree, below = state.trees[0], curvatures(state) + state.run.recipe.l2
    inner = np.divide(-tree.G, below, out=np.zeros(len(below)), where=below > 1e-150)
    return np.where(tree.feature < 0, tree.value, inner)


def _weight(state: GradientState) -> str:
    """Without second order, the gain counts points where it would sum Hessians."""
    return "H" if state.run.recipe.newton else "n"


def node_picture(scene: GradientScene) -> Card:
    chart = cut_chart(scene, selected(scene, examined(scene).trees[0]), small=True)
    return cut_card(scene, chart, [stroke("yours"), scene.t("modern.penalty.node")])


def sums_diagram(scene: GradientScene) -> Card:
    t, state = scene.t, examined(scene)
    tree, weight = state.trees[0], _weight(state)
    G, H, gain, value = (
        [brief(it) for it in column] for column in (tree.G, tree.H, tree.gain, _values(state))
    )
    H = H if weight == "H" else [str(count) for count in tree.count]

    def facts(node: int) -> h.Node:
        if tree.feature[node] < 0:
            return [h.b[f"w {value[node]}"], h.small[f"G {G[node]}"], h.small[f"{weight} {H[node]}"]]
        return [
            h.small[h.span[f"G {G[node]}"], h.span[f"{weight} {H[node]}"]],
            h.small[h.span(".gain")[t("modern.gain"), " ", gain[node]], h.span[f"w {value[node]}"]],
        ]

    width = 2.2 + 0.62 * max(map(len, (*G, *H, *gain, *value)))
    keys = legend(t("modern.leaves", count=tree.n_leaves), t("modern.penalty.how"))
    return Card(tree_name(scene), keys, body=diagram(scene, tree, facts, width), style="tree")


def _gain(scene: GradientScene, state: GradientState, node: int) -> h.Node:
    tree, weight = state.trees[0], _weight(state)
    sums = (rf"\dfrac{{G{side}^2}}{{{weight}{side} + \lambda}}" for side in ("_L", "_R", ""))
    formula = r"@name = {} + {} - {}".format(*sums)
    if tree.feature[node] < 0:
        return tex(formula, name=scene.t.plain("modern.gain"))
    term, penalty = r"\dfrac{@G^2}{@H + @penalty}", digits.short(state.run.recipe.l2)
    left, right, whole = (
        tex(
            term,
            G=operand(brief(tree.G[it])),
            H=brief(tree.H[it]) if weight == "H" else tree.count[it],
            penalty=penalty,
        )
        for it in (tree.left[node], tree.right[node], node)
    )
    numbers = {"left": left, "right": right, "whole": whole, "gain": brief(tree.gain[node])}
    return tex(formula + " = @left + @right - @whole = @gain", name=scene.t.plain("modern.gain"), **numbers)


def _verdict(state: GradientState, node: int) -> str:
    tree, shape = state.trees[0], state.run.shape
    if tree.feature[node] < 0:
        return "leaf"
    if shape.growth == "symmetric":
        return "level"
    return "kept" if tree.gain[node] >= shape.min_gain * (1 - 1e-9) else "carried"


def gain_working(scene: GradientScene) -> Card:
    t, state, settings = scene.t, examined(scene), scene.study.settings
    tree = state.trees[0]
    node = selected(scene, tree)
    value = tex(
        r"w = -G / (H + \lambda) = -@G / (@H + @penalty) = @w",
        G=operand(brief(tree.G[node])),
        H=brief(curvatures(state)[node]),
        penalty=digits.short(state.run.recipe.l2),
        w=brief(_values(state)[node]),
    )
    verdict = h.span(".muted.aside")[t(f"modern.penalty.{_verdict(state, node)}")]
    return Card(
        body=[line(_gain(scene, state, node)), line(value, verdict)],
        foot=[control(t, settings, name) for name in ("l2", "gain", "child")],
        grow=0,
        style="gains",
    )
