"""AdaBoost's four steps with this round's numbers, and the words for what they did."""

from __future__ import annotations

from collections.abc import Iterator

import htpy as h
import numpy as np
from markupsafe import Markup

from boosting import Stump, theory

from ... import digits, trial, url
from ...adaboost_lab import choices_of
from ...maths import tex
from ...scene import Card
from ...settings import STEPS
from ...widgets import button
from ..names import class_name, column_symbol, condition, is_cut
from ..steps import line, remark, share_bar, steps_card
from .vote import AdaBoostScene

_MOST_LISTED_DRAWS = 3


def stump_rule(scene: AdaBoostScene, stump: Stump) -> Markup:
    """What a stump says, as the right-hand side of a formula."""
    left, right = class_name(stump.left), class_name(stump.right)
    if stump.feature is None or stump.threshold is None or left == right:
        return scene.t("rule.constant", label=left)
    t, name = scene.t, scene.study.data.features[stump.feature]
    if not is_cut(name, stump.threshold):
        return t("rule.asks", asked=condition(t, name, stump.threshold), yes=right, no=left)
    return t(
        "rule.split", x=column_symbol(t, name), cut=digits.short(stump.threshold, 10), left=left, right=right
    )


def _chance(scene: AdaBoostScene) -> tuple[float, str]:
    """The error of guessing, and how it is written."""
    classes = len(scene.study.run.classes)
    return 1 - 1 / classes, "½" if classes == 2 else f"{classes - 1}/{classes}"


def _perfect(scene: AdaBoostScene) -> bool:
    stop = scene.study.run.stop
    return stop is not None and stop.reason == "perfect" and stop.round == scene.round


def learner_step(scene: AdaBoostScene) -> tuple[h.Node, h.Node]:
    run, t = scene.study.run, scene.t
    state, kind = run.at(scene.round), scene.study.settings.learner
    how = "chosen" if state.chosen else f"drawn_{kind}" if run.resample else kind
    if state.tree is None:
        rule = t(f"rule.wanted_{how}")
    elif state.stump is None:
        rule = t("rule.tree", count=state.tree.n_leaves)
    else:
        rule = stump_rule(scene, state.stump)
    return t(f"step.{how}"), line(tex("G_@m(x) = @rule", m=round_index(scene), rule=rule))


def round_index(scene: AdaBoostScene) -> object:
    return scene.round or tex("m")


def error_step(scene: AdaBoostScene, step: int = 2) -> tuple[h.Node, h.Node]:
    error = scene.study.run.at(scene.round).error
    formula = r"e_@m = \sum_@wrong w_i" + (" = @e" if scene.round else "")
    shown = digits.apart(error, _chance(scene)[0], 4) if error is not None and scene.step >= step else "?"
    return scene.t("step.error"), line(
        tex(formula, m=round_index(scene), wrong=scene.t.plain("wrong"), e=shown)
    )


def _say(scene: AdaBoostScene) -> h.Node:
    run = scene.study.run
    state, classes = run.at(scene.round), len(run.classes)
    known = state.alpha is not None and scene.step >= 3
    values = {"m": round_index(scene), "alpha": digits.fixed(state.alpha or 0) if known else "?"}
    if known and _perfect(scene):
        return line(tex(r"\alpha_@m = \sum_{k<@m} \alpha_k + \ln 2N = @alpha", **values))
    formula = r"\dfrac{1}{2} \ln \dfrac{1 - @e}{@e}"
    if classes > 2:
        formula += r" + \dfrac{1}{2} \ln @others"
    if run.learning_rate != 1:
        formula = r"@rate \times " + (rf"\left( {formula} \right)" if classes > 2 else formula)
    e = digits.apart(state.error or 0, _chance(scene)[0], 4) if known else tex("e_@m", m=round_index(scene))
    formula = rf"\alpha_@m = {formula}" + (" = @alpha" if scene.round else "")
    return line(tex(formula, e=e, others=classes - 1, rate=digits.short(run.learning_rate), **values))


def _new_weights(scene: AdaBoostScene) -> h.Node:
    run, t = scene.study.run, scene.t
    state = run.at(scene.round)
    exponent = r"-\alpha_@m y_i G_@m(x_i)" if len(run.classes) == 2 else r"\pm \alpha_@m"
    formula = line(tex(rf"w_i \leftarrow w_i \exp({exponent}) / Z_@m", m=round_index(scene)))
    if state.error is None or state.alpha is None or scene.step < 2:
        return [formula, share_bar(0, t("share.general"))]
    before = digits.percent(state.error)
    if _perfect(scene):
        return [formula, share_bar(0, t("share.none"))]
    if scene.step < STEPS:
        return [formula, share_bar(state.error, t("share.change", before=before, after="?"))]
    wrong, right = np.exp([state.alpha, -state.alpha]) / theory.loss_along(state.error, state.alpha)
    after = state.error * wrong
    values = {"before": before, "after": digits.percent(after)}
    values |= {"wrong": digits.apart(wrong, 1, 2), "right": digits.apart(right, 1, 2)}
    # Past two classes the mistakes fill most of the bar, which leaves room for one factor beside them.
    left, beside = ("change", "factors") if len(run.classes) == 2 else ("change_by", "rest_by")
    return [formula, share_bar(after, t(f"share.{left}", **values), t(f"share.{beside}", **values))]


def _sentence(scene: AdaBoostScene) -> h.Node:
    run, t, m = scene.study.run, scene.t, scene.round
    state, kind, size = run.at(m), scene.study.settings.learner, len(run.codes)
    values = {"m": m, "learner": t(kind), "size": size, "button": t(f"control.add_{kind}")}
    if state.error is None or state.alpha is None:
        return t(
            "say.stuck" if not run.rounds else "say.start_weighted" if np.ptp(run.prior) else "say.start",
            **values,
        )
    missed = (theory.margins(run, m) < 0) | state.undecided
    mistakes, left = (int(rows[run.prior > 0].sum()) for rows in (state.mistakes, missed))
    vote = t("say.vote_wrong" if left else "say.vote_right", count=left, size=size)
    key = f"say.step_{scene.step}" + ("_perfect" if _perfect(scene) and scene.step > 1 else "")
    share, alpha = digits.percent(state.error), digits.fixed(state.alpha)
    return t(key, count=mistakes, share=share, alpha=alpha, vote=vote, **values)


def remarks(scene: AdaBoostScene) -> Iterator[h.Node]:
    """Whatever is unusual about this round."""
    run, t, settings = scene.study.run, scene.t, scene.study.settings
    state, (limit, chance) = run.at(scene.round), _chance(scene)
    learner = t(settings.learner)
    if state.discarded:
        errors = [digits.apart(error, limit) for error in state.discarded]
        listed = ", ".join(errors[:_MOST_LISTED_DRAWS] + ["…"] * (len(errors) > _MOST_LISTED_DRAWS))
        yield remark(t("remark.discarded", count=len(errors), errors=listed, chance=chance))
    if state.chosen:
        undo = button(t("remark.unchoose"), url.query(**trial.carrying_on(scene, scene.round, None)))
        yield remark(t("remark.chosen"), undo)
    elif scene.round in choices_of(scene.study):
        yield remark(t("remark.refused"))
    if state.stump and state.stump.left == state.stump.right:
        searched = settings.depth == 1 and not run.resample and not state.chosen
        key = "remark.constant_best" if searched else "remark.constant"
        yield remark(t(key, label=class_name(state.stump.left), learner=learner))
    stump = state.stump
    if state.tree and stump and stump.feature is not None and np.isfinite(stump.threshold or 0):
        gaps = int(np.isnan(run.X[:, stump.feature]).sum())
        label = class_name(stump.left if state.tree.missing_left[0] else stump.right)
        yield from [remark(t("remark.missing", count=gaps, label=label))] if gaps else []
    if scene.round and scene.step >= 3 and state.undecided.any():
        yield remark(t("remark.tied", count=int(state.undecided.sum())))
    if _perfect(scene) and scene.step >= 3:
        yield remark(t("remark.perfect", learner=learner))
    if scene.at_end and run.stop and run.stop.reason == "chance":
        key = "remark.chance_drawn" if run.stop.discarded else f"remark.chance_{settings.learner}"
        key = "remark.chance_binned" if run.options.get("max_bins") and not run.stop.discarded else key
        deeper = button(t("remark.deeper"), url.query(depth=2))
        can_deepen = settings.depth == 1 < settings.declared()["depth"].bounds[1]
        tries, error = len(run.stop.discarded), digits.fixed(run.stop.error or limit)
        yield remark(t(key, m=run.stop.round, error=error, chance=chance, count=tries), can_deepen and deeper)


def adaboost_steps(scene: AdaBoostScene) -> Card:
    t = scene.t
    steps = [
        learner_step(scene),
        error_step(scene),
        (t("step.say"), _say(scene)),
        (t("step.weights"), _new_weights(scene)),
    ]
    return steps_card(scene, _sentence(scene), steps, list(remarks(scene)))
