"""The proof as a picture: each point on the 0-1 step, and on the exponential above it."""

from __future__ import annotations

from typing import Any

import htpy as h
import numpy as np

from boosting import TOLERANCE

from ... import digits
from ...axis import Axis
from ...chart import Chart
from ...maths import tex
from ...scene import Card
from ..legend import readings, stroke
from ..names import class_colour, class_shape
from ..steps import line
from .study import BoundScene

_MOST_COUNTED_PILES = 10


def proof(scene: BoundScene) -> Card:
    study, t, m = scene.study, scene.t, scene.reached(4)
    run, state = study.run, study.run.at(m)
    margins = (2 * run.codes - 1) * state.scores
    steps, losses = (margins <= TOLERANCE).astype(float), np.exp(-margins)

    # Whole numbers, so that the axes hold still for most steps.
    left, right = (
        min(-1.5, np.floor(2 * margins.min()) / 2 - 0.25),
        max(4, 2 * np.ceil(margins.max() / 2 + 0.1)),
    )
    across = Axis(left, right, t.plain("bound.proof.margin"))
    chart = Chart(
        across,
        Axis.from_zero(max(3, np.ceil(1.2 * losses.max()))),
        t.plain("bound.proof.title"),
        tap="follow",
    )
    curve = np.concatenate([np.linspace(left, 4, 90), np.linspace(4, right, 20)])
    chart.line([left, 0, 0, right], [1, 1, 0, 0], "ink", width=3)
    chart.line(curve, np.exp(-curve), "bound", width=3)

    # Points that every stump treats alike share a margin, so a pile is drawn larger and counted.
    piles, pile_of, counts = np.unique(margins.round(9), return_inverse=True, return_counts=True)
    pile_sizes = np.maximum(9, 70 * np.sqrt(counts / len(margins)))
    if len(piles) <= _MOST_COUNTED_PILES:
        lifts = 22 * (np.arange(len(piles)) % 2) * (np.diff(piles, prepend=-np.inf) < 0.04 * (right - left))
        if scene.point is not None:
            lifts[pile_of[scene.point]] += 10  # Clear of its ring.
        chart.labels(piles, np.exp(-piles), counts.astype(str), dy=-0.63 * pile_sizes - 12 - lifts, dx=6)
    rows, size = np.arange(len(margins)), pile_sizes[pile_of]
    look: dict[str, Any] = {
        "colour": [class_colour(k) for k in run.codes],
        "shape": [class_shape(k) for k in run.codes],
    }
    tip = t.entries["bound.proof.tip"]
    tips = [
        tip.format(number=i + 1, margin=digits.fixed(margins[i]), loss=digits.fixed(losses[i])) for i in rows
    ]
    chart.sticks(margins, steps, margins, losses, "bound", alpha=0.3, id=rows)
    chart.points(margins, steps, size=9, alpha=0.6, id=[f"step {row}" for row in rows], **look)
    chart.points(margins, losses, size=size, alpha=0.9, tip=tips, id=rows, **look)
    if scene.point is not None:
        chart.ring(margins[scene.point], losses[scene.point], 1.3 * size[scene.point] + 16, id="halo")

    keys = readings(
        [stroke("ink"), t("bound.proof.step")],
        [stroke("bound"), tex(r"\exp(-y f(x))")],
        t("bound.proof.piles"),
    )
    means = {"error": digits.fixed(steps.mean()), "loss": digits.fixed(losses.mean())}
    words = {"step": t.plain("training_error"), "curve": t.plain("bound.chain.mean_loss")}
    mean = "< 10^{-300}" if losses.mean() < digits.TINIEST else r"= @loss = \prod Z"
    foot = [
        h.p[t("bound.proof.why" if m else "bound.proof.start")],
        line(tex(r"@step = @error \le @curve " + mean, **means, **words)),
    ]
    return Card(t("bound.proof.title"), keys, charts=(chart,), foot=foot)
