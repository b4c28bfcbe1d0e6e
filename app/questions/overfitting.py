"""Questions that set bagging beside boosting."""

from __future__ import annotations

import numpy as np

from .. import digits
from ..gradient_lab import ComparisonScene, errors_on
from ..views.gradient.worked import operand
from .problem import Problem

_ROUNDS_AHEAD = 10


def new_average(scene: ComparisonScene) -> Problem | None:
    """At the point where the next bagged tree disagrees most with the average."""
    side, m = scene.study.compared().get("bagging"), scene.reached(4) + 1
    if side is None or side.run.classes is not None or m == 1:
        return None
    state = side.run.at(m)
    says = state.tree.predict(side.run.X)
    row = int(np.abs(says - state.scores_before).argmax())
    old, value, new = (float(it[row]) for it in (state.scores_before, says, state.scores))
    if abs(new - old) < 0.003:
        return None
    values: dict[str, object] = {"m": m, "count": m - 1, "point": row + 1}
    values |= {name: digits.fixed(it, 4) for name, it in (("old", old), ("value", value), ("new", new))}
    values |= {"kept": operand(digits.fixed(old, 4)), "term": operand(digits.fixed(value, 4))}
    return Problem(values, [new], {"added": old + value, "halved": (old + value) / 2}, start=old)


def lowest_test_error(scene: ComparisonScene) -> Problem | None:
    sides, t = scene.study.compared(), scene.t
    if "bagging" not in sides:
        return None
    m = min(scene.reached(4) + _ROUNDS_AHEAD, scene.study.rounds)
    training, test = (
        np.array([errors_on(side, points)[min(m, side.rounds)] for side in sides.values()])
        for points in ("training", "test")
    )
    values = {"m": m, "errors": ", ".join(digits.fixed(error, 4) for error in test)}
    options = [t(f"overfitting.models.{name}.name") for name in sides]
    answers = (np.flatnonzero(test == test.min()) + 1).tolist()
    return Problem(values, answers, {"training": int(training.argmin()) + 1}, whole=True, options=options)
