"""How much of the weight the flipped labels take."""

from __future__ import annotations

import htpy as h
import numpy as np

from ... import digits, url
from ...axis import Axis
from ...scene import Card
from ...widgets import button
from ..adaboost.decision import decision
from ..curves import Curve, by_round
from ..legend import readings
from .study import BoundScene


def flipped_picture(scene: BoundScene) -> Card:
    card, data = decision(scene), scene.study.data
    flipped = data.X[list(data.flipped)]
    if len(flipped):
        card.charts[0].labels(flipped[:, 0], flipped[:, 1], "?", "ink", font=24)
    return card


def flipped_share(scene: BoundScene) -> Card:
    study, t, m = scene.study, scene.t, scene.reached(4)
    count, size = len(study.data.flipped), len(study.data.y)
    curves = [
        Curve(t("bound.noise.weight"), study.flipped_shares, "bad"),
        Curve(t("bound.noise.points"), np.full(study.rounds + 1, count / size), "muted", dashed=True),
    ]
    up = Axis.from_zero(max(0.6, study.flipped_shares.max()))
    chart, keys = by_round(scene, curves, up, t.plain("bound.noise.title"), m)
    said: h.Node = t("bound.noise.say", count=count, size=size, share=digits.percent(study.flipped_shares[m]))
    if not count:
        chart.hint(t.plain("bound.noise.none"))
        spoil = url.query(flips=0.1, **({"data": "blobs"} if "flips" in study.settings.idle() else {}))
        said = button(t("bound.noise.flip"), spoil)
    return Card(t("bound.noise.title"), readings(*keys), charts=(chart,), foot=h.p[said])
