"""Gradient boosting's four steps, worked for one point, and the words for what they did."""

from __future__ import annotations

import htpy as h
import numpy as np

from boosting import losses

from ... import digits
from ...gradient_lab import GradientScene
from ...maths import tex
from ...scene import Card
from ...settings import STEPS
from ..names import column_symbol, is_cut
from ..steps import line, steps_card
from .worked import Worked, figure, loss_name, of_class, operand, places, worked

# The negative gradient, in symbols and with its numbers.
_GRADIENTS = {
    "squared": (r"y - f", r"@y - @f"),
    "absolute": (r"\operatorname{sign}(y - f)", r"\operatorname{sign}(@gap)"),
    "huber": (r"\operatorname{clip}(y - f, \pm \delta)", r"\operatorname{clip}(@gap, \pm @delta)"),
    "quantile": (r"q - [y < f]", r"@q - @below"),
    "log": (r"y - \sigma(f)", r"@label - \sigma(@score)"),
    "exponential": (r"y \exp(-y f)", r"@sign \exp(@against)"),
    "softmax": (r"1 - p_y", r"1 - @p"),
}
_MOST_LISTED_CUTS = 3


def _gradient(scene: GradientScene, it: Worked) -> h.Node:
    study = scene.study
    name, loss = loss_name(study.run), study.run.at(scene.round).loss_function
    symbols, numbers = _GRADIENTS[name]
    if not scene.round:
        return line(tex(rf"r = -\partial L / \partial f = {symbols}"))
    q = loss.q if isinstance(loss, losses.Quantile) else 0
    values = {
        "y": figure(study, it.y),
        "f": operand(figure(study, it.before)),
        "score": figure(study, it.before),
        "gap": digits.fixed(it.y - it.before, places(study)),
        "delta": figure(study, getattr(loss, "delta", 0)),
        "q": digits.short(q),
        "below": int(it.y < it.before),
        "label": digits.short(it.y),
        "sign": "−" if it.y < 0 else "",
        "against": figure(study, -it.y * it.before),
        "p": figure(study, 1 - it.residual),
    }
    # Exactly on the kink, the slope is taken to be 0.
    working = "" if name == "quantile" and it.y == it.before else f"= {symbols} = {numbers}"
    return line(tex(f"r_@i {working} = @r", i=it.row + 1, r=figure(study, it.residual), **values))


def _tree(scene: GradientScene, it: Worked) -> h.Node:
    t, run, tree = scene.t, scene.study.run, it.tree
    if not scene.round or scene.step < 2:
        rule = t("gradient.rule.newton" if run.recipe.newton else "gradient.rule.wanted")
    elif (
        1 < tree.n_leaves <= _MOST_LISTED_CUTS + 1
        and len(features := {*tree.feature.tolist()} - {-1}) == 1
        and is_cut(scene.study.data.features[min(features)], np.nanmax(tree.threshold))
    ):
        cuts = ", ".join(digits.short(cut) for cut in np.unique(tree.threshold[tree.feature >= 0]))
        rule = t(
            "gradient.rule.cuts", x=column_symbol(t, scene.study.data.features[min(features)]), cuts=cuts
        )
    else:
        rule = t("gradient.rule.leaves", count=tree.n_leaves)
    return line(tex(r"T_@m \text{: } @rule", m=scene.round or tex("m"), rule=rule))


def _leaf_rule(scene: GradientScene, it: Worked, known: bool) -> h.Node:
    """How a leaf gets its value."""
    study, t = scene.study, scene.t
    run, name, l2 = study.run, loss_name(study.run), study.run.recipe.l2
    if run.discrete:
        return t("gradient.leaf.discrete")
    if not run.loss.curved:
        rule = t(f"gradient.leaf.{name}", q=digits.short(getattr(run.loss, "q", 0)))
        return tex(r"\frac{n}{n + \lambda} \times @rule", rule=rule) if l2 else rule
    state = run.at(max(scene.round, 1))
    R, H = (
        of_class(values, it.k)[it.mates].sum() for values in (state.residuals_before, state.hessians_before)
    )
    curvature = {"squared": "n", "exponential": r"\Sigma {|r|}"}.get(name, r"\Sigma p (1 - p)")
    share = r"\frac{K - 1}{K} " if name == "softmax" and not run.recipe.newton else ""
    formula = rf"{share}\dfrac{{\Sigma r}}{{{curvature}" + (r" + \lambda}" if l2 else "}")
    if known:
        formula += rf" = {share}\dfrac{{@R}}{{@H" + (" + @penalty}" if l2 else "}")
    below = len(it.mates) if name == "squared" else digits.fixed(H)
    return tex(formula, R=figure(study, R), H=below, penalty=digits.short(l2))


def _leaf(scene: GradientScene, it: Worked) -> h.Node:
    known = scene.round > 0 and scene.step >= 3
    rule = _leaf_rule(scene, it, known)
    if not scene.round:
        return line(tex("T_m(x) = @rule", rule=rule), h.span(".muted")[" ", scene.t("gradient.leaf.where")])
    value = figure(scene.study, it.value) if known else "?"
    return line(tex("T_@m(x^{(@i)}) = @rule = @value", m=scene.round, i=it.row + 1, rule=rule, value=value))


def _update(scene: GradientScene, it: Worked) -> h.Node:
    study, m = scene.study, scene.round
    if not m:
        return line(tex(r"f_m(x) = f_{m-1}(x) + \eta \, T_m(x)"))
    if scene.step < STEPS:
        return line(tex(r"f_@m(x) = f_@last(x) + \eta \, T_@m(x)", m=m, last=m - 1))
    numbers = {
        "old": figure(study, it.before),
        "rate": digits.short(study.run.learning_rate),
        "value": operand(figure(study, it.value)),
        "new": figure(study, it.after),
    }
    return line(tex(r"f_@m(x^{(@i)}) = @old + @rate \times @value = @new", m=m, i=it.row + 1, **numbers))


def sentence(scene: GradientScene) -> h.Node:
    study, t, m = scene.study, scene.t, scene.round
    run, state = study.run, study.run.at(m)
    if not m:
        return t("gradient.say.start", button=t(f"control.add_{study.settings.learner}"))
    if scene.step < STEPS:
        plain = "plain" if loss_name(run) == "squared" and not run.recipe.l2 else "any"
        return t(f"gradient.say.{plain}_{scene.step}", m=m)
    # Both by this round's loss, since Huber's changes.
    before = float(state.loss_function.value(run.y, state.scores_before).mean())
    decimals = 4 if before < 100 else 0
    old, new = (digits.fixed(it, decimals) for it in (before, state.loss))
    change = "stays" if old == new else "falls" if state.loss < before else "rises"
    outcome = t(f"gradient.say.{change}", old=old, new=new)
    return t("gradient.say.added", m=m, rate=digits.short(run.learning_rate), outcome=outcome)


def under_way(scene: GradientScene) -> h.Node:
    """For a screen that shows only whole rounds: what to say before the first, and within one."""
    if not scene.round:
        return sentence(scene)
    return scene.step < STEPS and scene.t(f"gradient.say.wait_{scene.step}", m=scene.round)


def gradient_steps(scene: GradientScene) -> Card:
    t, it = scene.t, worked(scene)
    first = "residuals" if loss_name(scene.study.run) == "squared" else "gradient"
    workings = {first: _gradient, "tree": _tree, "leaves": _leaf, "update": _update}
    steps = [(t(f"gradient.step.{name}"), working(scene, it)) for name, working in workings.items()]
    return steps_card(scene, sentence(scene), steps)
