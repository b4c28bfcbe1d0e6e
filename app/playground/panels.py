"""The cards beside the playground's picture: the steps, the errors, the importances and the sum."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import Any

import htpy as h
import numpy as np

from boosting import AdaBoostRun, BaggingRun, GradientRun, losses, undecided

from .. import digits
from ..axis import Axis
from ..maths import tex
from ..scene import Card
from ..views.adaboost.ensemble import ensemble
from ..views.adaboost.followed import followed
from ..views.adaboost.steps import adaboost_steps
from ..views.adaboost.weight_table import weight_table
from ..views.curves import Curve, by_round
from ..views.gradient.fitted import opacity, sign_colours
from ..views.gradient.residual_table import residual_table
from ..views.gradient.steps import gradient_steps
from ..views.gradient.tree_sum import tree_sum
from ..views.legend import readings
from ..views.names import class_colour, class_name, column_name
from ..views.regions import boxes_of
from ..views.steps import line, remark, steps_card
from ..views.sum_strip import terms
from ..views.table import Column, table_by_round
from ..views.thumbnails import tree_thumbnail
from .picture import rounds_in
from .study import PlayScene
from .window import looks, plane_of, source_of

_MOST_BARS = 8


def _bagging_steps(scene: PlayScene) -> Card:
    run, t, m = scene.study.run, scene.t, scene.round
    state, size = run.at(m), len(run.X)
    values: dict[str, Any] = {"m": m, "size": size, "button": t("control.add_tree")}
    if m:
        error = state.oob_error or 0
        values |= {"unseen": int((state.draws == 0).sum()), "count": state.tree.n_leaves}
        values["error"] = digits.fixed(np.sqrt(error) if run.classes is None else error)

    def working(number: int, name: str) -> tuple[h.Node, h.Node]:
        known = m > 0 and scene.step >= number and (name != "test" or state.oob_error is not None)
        return t(f"playground.bag.{name}"), line(
            t(f"playground.bag.{name}_{'done' if known else 'rule'}", **values)
        )

    steps = [working(number, name) for number, name in enumerate(("draw", "grow", "join", "test"), 1)]
    return steps_card(scene, t("playground.bag.say" if m else "playground.bag.start", **values), steps)


def steps(scene: Any) -> Card:
    settings, run, t = scene.study.settings, scene.study.run, scene.t
    if isinstance(run, AdaBoostRun):
        return adaboost_steps(scene)
    if isinstance(run, BaggingRun):
        return _bagging_steps(scene)
    if not run.rounds or type(run.loss) not in (*losses.LOSSES.values(), losses.Softmax):
        return Card(
            body=h.p(".sentence")[t("playground.plain_round", m=scene.round)], grow=0, style="working"
        )
    card = gradient_steps(scene)
    swapped = settings.class_loss == "exponential" and isinstance(run.loss, losses.Softmax)
    stand_in = "numbers" if settings.algorithm == "adaboost" else "softmax" if swapped else None
    return replace(card, body=[card.body, stand_in and remark(t(f"playground.stand_in.{stand_in}"))])


def errors(scene: PlayScene) -> Card:
    study, t, until = scene.study, scene.t, rounds_in(scene)
    numeric = study.run.classes is None
    curves = [Curve(t("gradient.training"), study.errors, "ink", first=1 - numeric)]
    if study.test_errors is not None:
        name = t(
            "playground.held_out" if study.lines is not None else "playground.fresh", count=study.test_size
        )
        curves.append(Curve(name, study.test_errors, "class-2", first=1 - numeric))
    top = max(curve.values[curve.first :].max(initial=0) for curve in curves)
    title = "playground.rmse" if numeric else "playground.share_wrong"
    chart, keys = by_round(scene, curves, Axis.from_zero(top), t.plain(title), until)
    if until == 0 < study.rounds:
        chart.hint(t.plain("bounds.empty"))
    tied = 0 if numeric or not until else int(undecided(study.run.at(until).scores).sum())
    foot = t("playground.undecided", count=tied) if tied and isinstance(study.run, GradientRun) else None
    return Card(t(title), readings(*keys), charts=(chart,), foot=foot)


def errors_or_point(scene: Any) -> Card:
    follows = scene.point is not None and isinstance(scene.study.run, AdaBoostRun)
    return followed(scene, scene.point) if follows else errors(scene)


def shares_by_column(scene: PlayScene, m: int) -> list[tuple[str, float]]:
    """Importances, largest first. The categories of one column count together."""
    shares: Counter[str] = Counter()
    for name, share in zip(scene.study.data.features, scene.study.run.importances(m), strict=True):
        shares[column_name(scene.t, name) if source_of(name) is name else source_of(name)] += share
    return list(shares.most_common())


def importances(scene: PlayScene) -> Card:
    t, shares = scene.t, shares_by_column(scene, rounds_in(scene))
    shown, rest = shares[:_MOST_BARS], shares[_MOST_BARS:]
    if rest:
        shown.append((t.plain("playground.others", count=len(rest)), sum(share for _, share in rest)))
    bars = [
        [
            h.span(".name", title=name)[name],
            h.span(".track")[h.i(style=f"width:{100 * share:.1f}%")],
            h.b[digits.percent(share)],
        ]
        for name, share in shown
    ]
    note = h.p(".muted")[t("playground.importance_note")]
    return Card(t("playground.importance"), body=h.div(".bars")[bars], foot=note, grow=0)


def table(scene: Any) -> Card:
    run, t = scene.study.run, scene.t
    if isinstance(run, AdaBoostRun):
        return weight_table(scene)
    if isinstance(run, GradientRun):
        return residual_table(scene)

    def column(m: int) -> Column:
        draws = run.at(m).draws if m else np.ones(len(run.X))
        return str(m) if m else t("playground.bag.all"), draws, draws == 0

    def target(row: int) -> str:
        return class_name(scene.study.data.y[row])

    title, note = t("playground.bag.table"), t("playground.bag.note")
    return table_by_round(scene, title, note, target, column, scene.round, places=0)


def _thumbnail(scene: PlayScene, m: int) -> h.Node:
    """A tree that begins off the axes would look blank, so it is named after its first feature."""
    run, plane = scene.study.run, plane_of(scene)
    tree = run.at(m).trees[0]
    leaves = boxes_of([tree], plane).in_view.leaves
    if run.classes is None or isinstance(run, GradientRun):
        values = tree.value[tree.feature < 0]
        middle = (values.max() + values.min()) / 2 if isinstance(run, BaggingRun) else 0
        shares = (leaves.value - middle) / (np.abs(values - middle).max() or 1)
        fills = list(zip(sign_colours(shares).tolist(), 0.7 * opacity(shares), strict=True))
    else:
        fills = [(class_colour(code), 0.5) for code in looks(scene.study)[leaves.value].tolist()]
    hidden = tree.n_leaves > 1 and tree.feature[0] not in plane.axes
    name = hidden and h.span(".off-axes")[column_name(scene.t, scene.study.data.features[tree.feature[0]])]
    return [tree_thumbnail(leaves, plane, fills), name]


def model_sum(scene: Any) -> Card:
    run, t = scene.study.run, scene.t

    def thumbnail(_: object, m: int) -> h.Node:
        return _thumbnail(scene, m)

    if isinstance(run, AdaBoostRun):
        return ensemble(scene, thumbnail=thumbnail)
    if isinstance(run, GradientRun):
        return tree_sum(scene, thumbnail=thumbnail)
    trees = terms(
        scene, lambda m: (None, _thumbnail(scene, m)), np.ones(rounds_in(scene)), "playground.bag.folded"
    )
    name = (
        tex(r"f(x) = \dfrac{1}{@m}", m=rounds_in(scene) or tex("m"))
        if run.classes is None
        else tex("G(x) = @it", it=t.plain("sum.winner"))
    )
    return Card(body=[name, h.span(".bracket")["("], trees, h.span(".bracket")[")"]], grow=0, style="sum")
