"""One point's story: its weight by round, and its prediction as a sum of votes."""

from __future__ import annotations

import htpy as h
import numpy as np

from boosting import undecided
from boosting.arrays import Floats, Ints

from ... import digits, url
from ...axis import Axis
from ...maths import tex
from ...scene import Card, lately_per_study
from ...widgets import button
from ..curves import Curve, by_round
from ..legend import legend, marker, readings
from ..names import class_colour, class_key, class_name
from ..steps import line
from .vote import AdaBoostScene, AdaBoostStudy

_MOST_TERMS = 8


@lately_per_study
def _history(study: AdaBoostStudy, row: int) -> tuple[Ints, Floats]:
    """The class that each round gives the row, and the row's weight from round 0."""
    run = study.run
    ballots = np.array([tree.predict(run.X[row : row + 1])[0] for tree in run.trees], dtype=np.intp)
    with np.errstate(divide="ignore"):
        growth = np.where(ballots == run.codes[row], -run.alphas, run.alphas) - np.log(run.zs)
    growth[run.errors == 0] = 0  # A perfect round changes no weight.
    return ballots, run.prior[row] * np.exp(np.append(0, np.cumsum(growth)))


def _tally(scene: AdaBoostScene, ballots: Ints, scores: Floats) -> h.Node:
    run, t = scene.study.run, scene.t
    alphas = run.alphas[: len(ballots)]
    totals = np.bincount(ballots, alphas, len(run.classes))
    verdict = t("follow.tied") if undecided(scores[None])[0] else class_name(run.classes[totals.argmax()])
    if len(run.classes) > 2:
        votes = [
            [class_key(k, label), f": {digits.fixed(totals[k], 2)} "] for k, label in enumerate(run.classes)
        ]
        return legend(t("follow.votes"), *votes, h.b["→ ", verdict], style="readings")
    says = alphas * (2 * ballots - 1) if len(ballots) <= _MOST_TERMS else np.array([totals[1], -totals[0]])
    terms = [
        h.span(style=f"color:var(--{class_colour(int(not np.signbit(say)))})")[
            tex(("-" if np.signbit(say) else "+") + r"\, @say \,", say=digits.fixed(abs(say), 2))
        ]
        for say in says
    ]
    total = 0.0 if undecided(scores[None])[0] else float(scores)
    summed = len(ballots) > _MOST_TERMS and t(
        "follow.summed",
        plus=class_name(run.classes[1]),
        minus=class_name(run.classes[0]),
        up=int(ballots.sum()),
        down=int((1 - ballots).sum()),
    )
    result = tex(r"\approx @total \rightarrow @verdict", total=digits.signed(total, 2), verdict=verdict)
    return [line(tex("f(x) ="), terms, result), summed and h.p(".muted")[summed]]


def followed(scene: AdaBoostScene, row: int) -> Card:
    run, t = scene.study.run, scene.t
    ballots, weights = _history(scene.study, row)
    code, voted, until = int(run.codes[row]), scene.reached(3), scene.reached(4)
    curve = Curve(t("weight"), weights, class_colour(code), places=4)
    chart, keys = by_round(scene, [curve], Axis.from_zero(weights.max()), t.plain("follow.summary"), until)
    wrong = np.flatnonzero(ballots[:until] != code) + 1
    chart.points(wrong, weights[wrong], curve.colour, size=15 if until <= 60 else 7, ring="ink", width=2.5)
    title = t("follow.title", number=row + 1, label=class_name(run.classes[code]))
    key = readings(*keys, [marker("card", ring="ink"), t("follow.wrong")])
    tally = _tally(scene, ballots[:voted], run.at(voted).scores[row]) if voted else t("follow.no_votes")
    return Card(
        title, [button(t("follow.stop"), url.query(point=0), "small"), key], charts=(chart,), foot=tally
    )
