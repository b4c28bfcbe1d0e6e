"""Questions on gradient boosting's next round."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Any

import numpy as np

import boosting
from boosting import GradientRun

from .. import digits
from ..gradient_lab import GradientScene
from ..settings import STEPS
from ..views.gradient.worked import Worked, loss_name, operand, worked
from .problem import Problem

_LISTED_POINTS = 5
_ROUNDING = 0.0003


def _figure(value: float) -> str:
    return digits.short(round(value, 4), 8)


def _legible(*args: Any, **kwargs: Any) -> Problem | None:
    """None where the answer would be lost in the rounding of the question's figures."""
    problem = Problem(*args, **kwargs)
    return problem if abs(problem.answers[0] - (problem.start or 0)) >= 10 * _ROUNDING else None


def _coming(scene: GradientScene, row: int | None = None) -> tuple[Worked, dict[str, Any]]:
    """One point's way through the next round, and the slots that most questions share."""
    m = scene.reached(4) + 1
    there = {"round": m, "step": STEPS} | (
        {} if row is None or scene.point is not None else {"point": row + 1}
    )
    it = worked(replace(scene, place=type(scene.place)(**scene.place.values() | there)))
    loss = scene.t(f"gradient.formula.{loss_name(scene.study.run)}")
    return it, {"m": m, "point": it.row + 1, "loss": loss, "f": _figure(it.before)}


def pseudo_residual(scene: GradientScene) -> Problem | None:
    run, t = scene.study.run, scene.t
    # Any point will do, and the worst miss would always pull the same way.
    it, values = _coming(scene, (7 * scene.round + run.seed - 1) % len(run.y))
    name, loss = loss_name(run), run.at(values["m"]).loss_function
    knobs = {"delta": _figure(getattr(loss, "delta", 0)), "q": digits.short(getattr(loss, "q", 0))}
    values |= {"y": digits.short(it.y), "r": _figure(it.residual), "rule": t(f"question.gradients.{name}")}
    values["given"] = t(f"question.gradients.{name}_given", **knobs) if name in ("huber", "quantile") else ""
    return _legible(
        values, [it.residual], {"uphill": -it.residual, "plain": it.y - it.before}, rounding=_ROUNDING
    )


def leaf_mean(scene: GradientScene) -> Problem | None:
    run, (it, values) = scene.study.run, _coming(scene)
    if loss_name(run) != "squared" or run.recipe.l2:
        return None
    total = it.value * len(it.mates)
    values |= {"count": len(it.mates), "total": _figure(total), "value": _figure(it.value)}
    values["rate"] = digits.short(run.learning_rate)
    return _legible(
        values, [it.value], {"shrunk": run.learning_rate * it.value, "sum": total}, rounding=_ROUNDING
    )


def leaf_for_loss(scene: GradientScene) -> Problem | None:
    """The worst miss and a few others, as if they shared a leaf."""
    run, (it, values) = scene.study.run, _coming(scene)
    if (name := loss_name(run)) not in ("squared", "absolute", "quantile"):
        return None
    gaps = (run.y - run.at(values["m"]).scores_before).round(2)
    gaps = np.sort([gaps[it.row], *np.delete(gaps, it.row)[: _LISTED_POINTS - 1]])
    leaf = boosting.gradient_boost(
        np.zeros((len(gaps), 1)), gaps, 1, loss=run.loss, init="zero", learning_rate=1
    )
    value = float(leaf.at(1).scores[0])
    values |= {"gaps": ", ".join(map(digits.short, gaps)), "value": _figure(value)}
    values["given"] = scene.t(
        "question.gradients.quantile_given", q=digits.short(getattr(run.loss, "q", 0))
    ) * (name == "quantile")
    values["rule"] = scene.t(f"question.leaf_for_loss.{name}", q=digits.short(getattr(run.loss, "q", 0)))
    slips = {"mean": float(gaps.mean()), "pulls": float(leaf.at(0).residuals.mean())}
    return _legible(values, [value], slips, rounding=0.005)


def new_score(scene: GradientScene) -> Problem | None:
    (it, values), rate = _coming(scene), scene.study.run.learning_rate
    values |= {
        "value": _figure(it.value),
        "term": operand(_figure(it.value)),
        "rate": digits.short(rate),
        "new": _figure(it.after),
    }
    slips = {"no_rate": it.before + it.value, "minus": it.before - rate * it.value}
    return _legible(values, [it.after], slips, start=it.before, rounding=_ROUNDING)


def _second_order(run: GradientRun) -> bool:
    """Whether G and H alone give the gains and the leaves."""
    return not run.discrete and (run.recipe.newton or loss_name(run) == "squared")


def newton_leaf(scene: GradientScene) -> Problem | None:
    run, (it, values) = scene.study.run, _coming(scene)
    G, H, l2 = float(it.tree.G[it.leaf]), float(it.tree.H[it.leaf]), run.recipe.l2
    if not _second_order(run) or H < 0.05:
        return None
    values |= {
        "G": operand(_figure(G)),
        "H": _figure(H),
        "penalty": digits.short(l2),
        "value": _figure(it.value),
    }
    return _legible(values, [it.value], {"sign": -it.value, "no_penalty": -G / H}, rounding=0.002)


def gain(scene: GradientScene) -> Problem | None:
    run, (it, values) = scene.study.run, _coming(scene)
    tree, l2 = it.tree, run.recipe.l2
    nodes = [tree.left[0], tree.right[0], 0]
    if not _second_order(run) or tree.n_leaves == 1 or tree.H[nodes].min() < 0.05:
        return None
    left, right, whole = (tree.G[nodes] ** 2 / (tree.H[nodes] + l2)).tolist()
    answer = math.fsum([left, right, -whole])
    values |= dict(
        zip(("GL", "GR", "HL", "HR"), map(_figure, [*tree.G[nodes[:2]], *tree.H[nodes[:2]]]), strict=True)
    )
    values |= dict(
        zip(("left", "right", "whole", "gain"), map(_figure, (left, right, whole, answer)), strict=True)
    )
    values["penalty"] = digits.short(l2)
    return _legible(values, [answer], {"halved": answer / 2, "no_parent": left + right}, rounding=0.002)
