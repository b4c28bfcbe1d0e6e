"""The training error by round, under the bounds that apply to the run."""

from __future__ import annotations

from boosting import theory

from ... import digits
from ...axis import Axis
from ...maths import tex
from ...scene import Card
from ..curves import Curve, by_round
from ..legend import readings
from .vote import AdaBoostScene


def chain(scene: AdaBoostScene) -> tuple[list[Curve], str]:
    """The error, then each bound that holds, tightest first; and the reason that any is missing."""
    run, t = scene.study.run, scene.t
    curves = [Curve(t("training_error"), run.training_errors, "ink", first=1)]
    if len(run.classes) > 2:
        return curves, t("bounds.two_classes", count=len(run.classes))
    curves.append(Curve(tex(r"\prod Z"), run.bounds, "bound", positive=True))
    if not theory.bounds_apply(run):
        return curves, t("bounds.shrunk", rate=digits.short(run.learning_rate))
    edges = Curve(
        tex(r"\exp(-2 \sum \gamma^2)"), theory.edge_bounds(run), "muted", dashed=True, positive=True
    )
    return [*curves, edges], ""


def error_bound(scene: AdaBoostScene) -> Card:
    t, until = scene.t, scene.reached(3)
    curves, missing = chain(scene)
    title = "bounds.title" if len(curves) > 1 else "bounds.title_alone"
    chart, keys = by_round(scene, curves, Axis.from_zero(1), t.plain(title), until)
    if until == 0 and scene.study.rounds:
        chart.hint(t.plain("bounds.empty"))
    return Card(t(title), readings(*keys), charts=(chart,), foot=missing or None)
