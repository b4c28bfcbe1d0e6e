"""Questions on AdaBoost's next round."""

from __future__ import annotations

import math

import numpy as np
from markupsafe import Markup

from boosting import TOLERANCE, AdaBoostState, Stump, theory

from .. import digits, trial
from ..adaboost_lab import in_labels
from ..trial import Candidate
from ..views.adaboost.steps import stump_rule
from ..views.adaboost.vote import AdaBoostScene
from .problem import Problem

_OPTIONS = 4


def _coming(scene: AdaBoostScene) -> tuple[AdaBoostState, float, dict[str, object]]:
    """The next round, its error, and the slots that most questions share."""
    state = scene.study.run.at(scene.reached(4) + 1)
    error = state.error or 0
    return state, error, {"m": state.round, "e": digits.apart(error, 0.5, 4), "size": len(state.weights)}


def heaviest(scene: AdaBoostScene) -> Problem | None:
    state, error, values = _coming(scene)
    if state.stump is None or error == 0:
        return None
    tied = np.flatnonzero(np.isclose(state.weights, state.weights.max(), rtol=1e-9, atol=0))
    values |= {
        "rule": stump_rule(scene, state.stump),
        "point": tied[0] + 1,
        "before": digits.fixed(state.weights_before[tied[0]], 4),
        "after": digits.fixed(state.weights[tied[0]], 4),
        "ties": scene.t("question.heaviest.ties", count=len(tied) - 1) if len(tied) > 1 else "",
    }
    heavy = int(state.weights_before.argmax())
    slips = {} if state.mistakes[heavy] else {"heavy_now": heavy + 1}
    return Problem(values, (tied + 1).tolist(), slips, whole=True)


def alpha(scene: AdaBoostScene) -> Problem | None:
    run, (state, error, values) = scene.study.run, _coming(scene)
    if error == 0 or state.alpha is None:
        return None
    t, say, classes = scene.t, state.alpha, len(run.classes)
    values |= {"alpha": digits.fixed(say), "rate": digits.short(run.learning_rate), "classes": classes}
    values["given"] = t("question.alpha.given", **values) if classes > 2 or run.learning_rate != 1 else ""
    extras = [
        name for name, applies in (("classes", classes > 2), ("rate", run.learning_rate != 1)) if applies
    ]
    values["extras"] = Markup(" ").join(
        t(f"question.alpha.for_{name}", **values) for name in [*extras, "so"] if extras
    )
    values["plain"] = digits.fixed(theory.best_alpha(error))
    slips = {"no_half": 2 * say, "upside_down": -say, "log_ten": say / math.log(10)}
    return Problem(values, [say], slips | {"no_extras": theory.best_alpha(error)})


def next_cut(scene: AdaBoostScene) -> Problem | None:
    study, (state, _, values) = scene.study, _coming(scene)
    run, best = study.run, trial.best(study, state.round - 1)
    searched = study.settings.depth == 1 and not run.resample and not state.chosen
    if best is None or not searched or len(run.classes) > 2:
        return None
    # The rivals are the last stump, and good cuts elsewhere.
    last = run.at(state.round - 1).tree
    stumps = [best.stump, *filter(None, [last.as_stump() if last else None])]
    for share in (0.5, 0.2, 0.8):
        for feature in range(run.X.shape[1]):
            thresholds, errors = theory.stump_errors(run, state.round, feature)
            if len(thresholds):
                at = int(share * len(thresholds))
                stumps.append(Stump(feature, thresholds[at], int(errors[at] > 0.5), int(errors[at] <= 0.5)))
    rivals = [Candidate.of(run, state.weights_before, stump) for stump in stumps]
    distinct: dict[bytes, Candidate] = {}
    for rival in rivals:
        distinct.setdefault(rival.wrong.tobytes(), rival)
    shown = sorted(list(distinct.values())[:_OPTIONS], key=lambda it: (it.feature, it.threshold))

    values["errors"] = ", ".join(digits.apart(it.error, 0.5, 4) for it in shown)
    answers = [number for number, it in enumerate(shown, 1) if it.error < best.error + TOLERANCE]
    again = [n for n, it in enumerate(shown, 1) if last and np.array_equal(it.wrong, rivals[1].wrong)]
    options = [stump_rule(scene, in_labels(it.stump, study.data.y)) for it in shown]
    return Problem(values, answers, {"again": again[0]} if again else {}, whole=True, options=options)


def factor(scene: AdaBoostScene) -> Problem | None:
    state, error, values = _coming(scene)
    if error == 0 or state.z is None or scene.study.run.learning_rate != 1:
        return None
    slips = {"no_two": state.z / 2, "no_root": 2 * error * (1 - error), "squared": state.z**2}
    return Problem(values | {"z": digits.apart(state.z, 1, 4)}, [state.z], slips, start=1)


def next_bound(scene: AdaBoostScene) -> Problem | None:
    state, _, values = _coming(scene)
    old, z = scene.study.run.bounds[state.round - 1], state.z or 0
    if state.bound < 1e-3:
        return None
    values |= {"old": digits.short(old, 4), "z": digits.short(z, 4), "new": digits.short(state.bound, 4)}
    return Problem(values, [state.bound], {"alone": z, "added": old + z}, start=old, rounding=2e-4 * old)


def most_mistakes(scene: AdaBoostScene) -> Problem | None:
    state, _, values = _coming(scene)
    size, bound = len(state.weights), math.ceil(state.bound * 1e4 - 1e-9) / 1e4
    most = math.floor(bound * size + 1e-9)
    values |= {"bound": digits.short(bound), "product": digits.short(bound * size, 6), "most": most}
    values["actual"] = round(state.training_error * size)
    return Problem(values, [most], {"rounded_up": most + 1}, whole=True)


def loss_at(scene: AdaBoostScene) -> Problem | None:
    state, error, values = _coming(scene)
    tried = (0.5, 1.0, 0.25)[state.round % 3]
    z = float(theory.loss_along(error, tried))
    values |= {"tried": digits.short(tried), "z": digits.fixed(z)}
    return Problem(values, [z], {"swapped": float(theory.loss_along(error, -tried))}, rounding=0.005)


def new_weight(scene: AdaBoostScene) -> Problem | None:
    state, error, values = _coming(scene)
    if error == 0 or state.alpha is None or state.z is None:
        return None
    row = int(np.argmax(state.weights_before * state.mistakes))
    before, after = state.weights_before[row], state.weights[row]
    values |= {"point": row + 1, "before": digits.short(before, 4), "after": digits.short(after, 3)}
    values |= {"alpha": digits.short(state.alpha, 4), "z": digits.short(state.z, 4)}
    slips = {"unscaled": after * state.z, "shrunk": before * math.exp(-state.alpha) / state.z}
    return Problem(values, [after], slips, rounding=0)
