"""The loss in one leaf, its parabola, and the Newton step beside the gradient step."""

from __future__ import annotations

from dataclasses import dataclass

import htpy as h
import numpy as np
from numpy.typing import ArrayLike

from boosting import GradientState
from boosting.arrays import Floats, Ints

from ... import digits
from ...axis import Axis
from ...chart import Chart
from ...gradient_lab import GradientScene
from ...maths import tex
from ...scene import Card
from ...widgets import control
from ..gradient.worked import operand, worked
from ..legend import readings, stroke
from ..steps import line, said
from .picture import cut_card, cut_chart
from .studies import brief, examined

_STEPS = {"newton": "yours", "gradient": "class-2"}


@dataclass(frozen=True)
class Leaf:
    state: GradientState
    rows: Ints
    value: float

    @property
    def G(self) -> float:
        return -float(self.state.residuals_before[self.rows].sum())

    @property
    def H(self) -> float:
        return float(self.state.hessians_before[self.rows].sum())

    @property
    def l2(self) -> float:
        return self.state.run.recipe.l2

    @property
    def steps(self) -> dict[str, float]:
        return {"newton": self.value, "gradient": -self.G / (len(self.rows) + self.l2)}

    def change(self, values: ArrayLike) -> Floats:
        """In the leaf's loss, with its penalty, for each value that the leaf might take."""
        w, loss = np.atleast_1d(values), self.state.loss_function
        y, f = self.state.run.y[self.rows], self.state.scores_before[self.rows]
        return (loss.value(y, f + w[:, None]) - loss.value(y, f)).sum(axis=1) + self.l2 * w**2 / 2  # type: ignore[no-any-return]


def leaf_of(scene: GradientScene) -> Leaf:
    it = worked(scene)
    return Leaf(examined(scene), it.mates, it.value)


def leaf_picture(scene: GradientScene) -> Card:
    chart = cut_chart(scene, worked(scene).leaf, tap="follow")
    return cut_card(scene, chart, [stroke("yours"), scene.t("modern.newton.pick")])


def _sentence(scene: GradientScene, leaf: Leaf) -> h.Node:
    newton, gradient = leaf.change(list(leaf.steps.values()))
    if scene.study.run.classes is None:
        kind = "exact"
    else:
        kind = (
            "level" if brief(newton, 3) == brief(gradient, 3) else "better" if newton < gradient else "worse"
        )
    return scene.t(f"modern.newton.{kind}", newton=brief(newton, 3), gradient=brief(gradient, 3))


def newton_working(scene: GradientScene) -> Card:
    t, leaf = scene.t, leaf_of(scene)
    numbers = {"G": operand(brief(leaf.G, 3)), "penalty": digits.short(leaf.l2)}
    formula = r"w = -\dfrac{G}{%s + \lambda} = -\dfrac{@G}{@below + @penalty} = @w"
    sums = tex(r"G = -\Sigma r = @G, \quad H = \Sigma h = @H", G=brief(leaf.G, 3), H=brief(leaf.H, 3))
    rows = [h.li[h.span(".name")[t("modern.newton.sums", count=len(leaf.rows))], line(sums)]] + [
        h.li[
            h.span(".name")[stroke(_STEPS[name]), t(f"modern.newton.{name}")],
            line(tex(formula % symbol, below=below, w=brief(leaf.steps[name], 3), **numbers)),
        ]
        for name, symbol, below in (("newton", "H", brief(leaf.H, 3)), ("gradient", "n", len(leaf.rows)))
    ]
    return Card(body=[said(_sentence(scene, leaf)), h.ol[rows]], grow=0, style="steps unnumbered")


def parabola(scene: GradientScene) -> Card:
    t, leaf, settings = scene.t, leaf_of(scene), scene.study.settings
    reach = leaf.value if abs(leaf.value) > 1e-6 else 1.0
    w = np.sort(reach * np.linspace(-0.45, 2.3, 111))
    true, approximate = leaf.change(w), leaf.G * w + (leaf.H + leaf.l2) * w**2 / 2
    up = Axis.around(np.append(approximate, true.min()), t.plain("modern.newton.change"), pad=0.15)
    chart = Chart(Axis(w[0], w[-1], t.plain("modern.newton.axis")), up, t.plain("modern.newton.summary"))
    chart.rule("rule", y=0, width=1.5)
    chart.line(w, np.minimum(true, up.at(3)), "ink", width=5)
    chart.line(w, approximate, "stump", width=4, dash=9)
    chart.points(0, 0, "ink", size=12)
    for (name, step), size in zip(leaf.steps.items(), (24, 15), strict=True):
        height = min(leaf.change(step).item(), up.end)
        chart.sticks(step, up.start, step, height, _STEPS[name], dash=5)
        chart.points(step, height, _STEPS[name], size=size)
    keys = readings(
        [stroke("ink"), t("modern.newton.true")],
        [stroke("stump", dashed=True), tex(r"G w + (H + \lambda) w^2 / 2")],
    )
    effect = t("modern.newton.on" if scene.study.run.recipe.newton else "modern.newton.off")
    foot = [control(t, settings, "newton"), h.p(".muted")[effect]]
    return Card(None, keys, charts=(chart,), foot=foot)
