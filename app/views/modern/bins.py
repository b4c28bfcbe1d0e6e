"""Histogram splits: the bins' edges over the data, and the gain of every cut at the root."""

from __future__ import annotations

from dataclasses import replace

import htpy as h
import numpy as np

from boosting.grow import Candidates

from ...axis import Axis
from ...chart import Chart
from ...gradient_lab import GradientScene, GradientStudy
from ...scene import Card, per_study
from ...widgets import control
from ..gradient.fitted import dot_size, feature_axis
from ..legend import marker, readings, stroke
from ..steps import said
from .picture import cut_card, cut_chart
from .studies import brief, examined

_BINNED = "bound"


@per_study
def _edges(study: GradientStudy) -> list[np.ndarray]:
    features = range(study.data.X.shape[1] if study.run.shape.max_bins else 0)
    return [study.run.bin_edges(feature) for feature in features]


def binned_picture(scene: GradientScene) -> Card:
    chart, edges = cut_chart(scene), _edges(scene.study)
    look = {"width": 1.5, "alpha": 0.5}
    for cuts in edges[:1]:
        chart.sticks(cuts, chart.y.start, cuts, chart.y.end, _BINNED, **look)
    for cuts in edges[1:]:
        chart.sticks(np.full(len(cuts), chart.x.start), cuts, chart.x.end, cuts, _BINNED, **look)
    return cut_card(scene, chart, bool(edges) and [stroke(_BINNED), scene.t("modern.bins.edges")])


def root_cuts(scene: GradientScene) -> tuple[list[Candidates], list[Candidates]]:
    """For each feature: the cuts that the search tried, and those that the exact search would."""
    state = examined(scene)
    run, features = state.run, range(state.run.X.shape[1])
    tried = [state.candidates(feature) for feature in features]
    if run.shape.max_bins is None:
        return tried, tried
    exact = replace(run, shape=replace(run.shape, max_bins=None)).at(state.round)
    return tried, [exact.candidates(feature) for feature in features]


def root_gains(scene: GradientScene) -> Card:
    t, settings, binned = scene.t, scene.study.settings, bool(_edges(scene.study))
    tried, exact = root_cuts(scene)
    few, every = (np.concatenate([it.gains for it in cuts]) for cuts in (tried, exact))
    up = Axis.around(np.append(every, 0), t.plain("modern.gain"), pad=0.12)
    charts = []
    for feature, (mine, theirs) in enumerate(zip(tried, exact, strict=True)):
        chart = Chart(feature_axis(scene, feature), up, t.plain("modern.bins.summary"))
        chart.points(*theirs, "muted", size=0.55 * dot_size(len(theirs.gains) + 1), width=0)
        if binned and len(mine.gains):
            chart.sticks(mine.thresholds, 0, mine.thresholds, mine.gains, _BINNED, width=1.5, alpha=0.5)
            chart.points(*mine, _BINNED, size=0.8 * dot_size(len(mine.gains)))
        charts.append(chart)
    sentence = t("modern.bins.no_edge" if len(every) else "modern.bins.none", every=len(every))
    if len(few):
        best = next(feature for feature, it in enumerate(tried) if few.max() in it.gains)
        at = tried[best].thresholds[tried[best].gains.argmax()]
        charts[best].points(at, few.max(), "stump", size=22, ring="night", width=2.5)
        numbers = {
            "tried": len(few),
            "every": len(every),
            "best": brief(few.max()),
            "most": brief(every.max()),
        }
        sentence = t("modern.bins.binned" if binned else "modern.bins.exact", **numbers)
    keys: list[h.Node] = [
        [marker("muted"), t("modern.bins.every")],
        binned and [marker(_BINNED), t("modern.bins.edges")],
        [marker("stump", ring="night"), t("modern.bins.best")],
    ]
    controls = [control(t, settings, "histogram"), control(t, settings, "bins", idle=not binned)]
    return Card(
        body=[said(sentence), h.div[readings(*keys)]], charts=tuple(charts), foot=controls, style="working"
    )
