"""AdaBoost's classifier, written out as a sum of α × learner."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import htpy as h
from markupsafe import Markup

from ... import digits
from ...maths import tex
from ...scene import Card, per_study
from ..names import class_colour
from ..regions import Plane
from ..sum_strip import terms
from ..thumbnails import tree_thumbnail
from .vote import AdaBoostScene, AdaBoostStudy, forest, says


@per_study
def _thumbnail(study: AdaBoostStudy, m: int) -> Markup:
    boxes = forest(study)
    leaves = boxes[boxes.tree == m - 1].leaves
    fills = [(class_colour(code), 0.5) for code in leaves.value.tolist()]
    return tree_thumbnail(leaves, Plane.around(study.data.X), fills)


def ensemble(
    scene: AdaBoostScene, alpha: float | None = None, thumbnail: Callable[[Any, int], h.Node] = _thumbnail
) -> Card:
    study, t = scene.study, scene.t
    alphas = says(scene, alpha)

    def term(m: int) -> tuple[h.Node, h.Node]:
        say = digits.fixed(alphas[m - 1], 2 if abs(alphas[m - 1]) >= 0.1 else 3)
        return f"({say})" if alphas[m - 1] < 0 else say, thumbnail(study, m)

    decide = "sign" if len(study.run.classes) == 2 else t.plain("sum.winner")
    body: list[h.Node] = [
        tex("G(x) = @decide", decide=decide),
        h.span(".bracket")["("],
        terms(scene, term, alphas),
        h.span(".bracket")[")"],
        not len(alphas) and h.span(".muted")[t("sum.empty", learner=t(study.settings.learner))],
    ]
    return Card(body=body, grow=0, style="sum")
