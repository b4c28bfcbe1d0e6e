"""One point that can be dragged, and three losses' fits to the same data."""

from __future__ import annotations

from collections.abc import Mapping

import htpy as h

from ...axis import Axis
from ...chart import Chart
from ...gradient_lab import ComparisonScene, errors_on
from ...lesson import Pointer
from ...scene import Card
from ..curves import Curve, by_round
from ..gradient.fitted import draw_data, feature_axis, fit_line
from ..gradient.steps import under_way
from ..gradient.worked import figure
from ..legend import legend, readings, stroke
from ..names import data_title
from ..steps import said
from .studies import HIGHEST, LOWEST, ROBUST, settings_of


def drag_outlier(scene: ComparisonScene, pointer: Pointer) -> Mapping[str, object]:
    """Pressing on another point makes that the outlier."""
    settings = settings_of(scene.study)
    low, span = settings.scale()
    fields: dict[str, object] = {"height": round(min(max((pointer.y - low) / span, LOWEST), HIGHEST), 3)}
    if pointer.phase == "down" and pointer.point is not None:
        fields["outlier"] = pointer.point + 1
    return fields


def _key(scene: ComparisonScene, loss: str) -> h.Node:
    return [stroke(ROBUST[loss]), scene.t(f"gradient.loss.{loss}")]


def three_fits(scene: ComparisonScene) -> Card:
    study, t, settings = scene.study, scene.t, settings_of(scene.study)
    (low, span), row = settings.scale(), settings.outlier_row()
    up = Axis(low + (LOWEST - 0.08) * span, low + (HIGHEST + 0.08) * span, "y")
    chart = Chart(feature_axis(scene), up, t.plain("losses.outlier.summary"), grid=False, drag="outlier")
    x, y = study.data.X[row, 0], study.data.y[row]
    chart.rule("rule", x=x, dash=5)
    for (loss, colour), width in zip(ROBUST.items(), (7, 5, 3), strict=True):
        chart.line(*fit_line(study.sides[loss], scene.reached(4)), colour, width=width, id=loss)
    draw_data(chart, scene)
    chart.points(x, y, "stump", size=28, ring="night", width=3)
    right = x < chart.x.at(0.7)
    chart.labels(
        x, y, t.plain("losses.outlier.drag"), align="left" if right else "right", dx=24 if right else -24
    )
    return Card(data_title(scene), legend(*(_key(scene, loss) for loss in ROBUST)), charts=(chart,))


def outlier_numbers(scene: ComparisonScene) -> Card:
    study, t, row = scene.study, scene.t, settings_of(scene.study).outlier_row()
    states = {loss: study.sides[loss].run.at(scene.reached(4)) for loss in ROBUST}

    def table_row(loss: str) -> h.Element:
        r = states[loss].residuals
        first = study.sides[loss].run.at(0).residuals[row]
        cells = [figure(study, it) for it in (first, r[row], states[loss].scores[row])]
        return h.tr[h.th(scope="row")[_key(scene, loss)], [h.td[cell] for cell in cells]]

    gaps = {loss: figure(study, abs(study.data.y[row] - it.scores[row])) for loss, it in states.items()}
    sentence = under_way(scene) or t("losses.outlier.gaps", m=scene.round, **gaps)
    head = [h.th(scope="col")[t(f"losses.outlier.{name}")] for name in ("at", "first", "pull", "fit")]
    table = h.table(".facts")[h.thead[h.tr[head]], h.tbody[map(table_row, ROBUST)]]
    return Card(body=[said(sentence), table], grow=0, style="working")


def clean_errors(scene: ComparisonScene) -> Card:
    t = scene.t
    curves = [
        Curve(t(f"gradient.loss.{loss}"), errors_on(scene.study.sides[loss], "test"), colour)
        for loss, colour in ROBUST.items()
    ]
    up = Axis.from_zero(max(it.values.max() for it in curves))
    chart, keys = by_round(scene, curves, up, t.plain("losses.outlier.errors"), scene.reached(4))
    if not scene.reached(4):
        chart.hint(t.plain("bounds.empty"))
    return Card(t("losses.outlier.errors"), readings(*keys), charts=(chart,))
