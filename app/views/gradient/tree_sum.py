"""The model, written out as f₀ + η × a sum of trees."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import htpy as h
import numpy as np
from markupsafe import Markup

from boosting.arrays import Floats

from ... import digits
from ...gradient_lab import GradientScene, GradientStudy
from ...maths import tex
from ...scene import Card, per_study
from ..regions import Boxes, Plane
from ..sum_strip import terms
from ..thumbnails import tree_thumbnail
from .fitted import opacity, sign_colours
from .surface import plane_of, tree_boxes
from .worked import figure


@per_study
def _largest_leaves(study: GradientStudy) -> Floats:
    """Of each round's tree; under softmax, of the first class's."""
    trees = (study.run.at(m).trees[0] for m in range(1, study.rounds + 1))
    return np.array([np.abs(tree.value[tree.feature < 0]).max() for tree in trees])


def _as_bars(leaves: Boxes, shares: Floats) -> Boxes:
    """Over one feature a leaf is a bar from zero."""
    limits = leaves.limits.copy()
    limits[:, 1] = np.column_stack(
        [np.zeros(len(shares)), np.copysign(np.maximum(abs(shares), 0.04), shares)]
    )
    return Boxes(limits, leaves.tree, leaves.feature, leaves.threshold, leaves.value)


@per_study
def _thumbnail(study: GradientStudy, m: int) -> Markup:
    leaves, plane, largest = tree_boxes(study, m).leaves, plane_of(study), _largest_leaves(study)
    # One scale, so that trees are seen to shrink; but from zero, the first would dwarf the rest.
    top = max(min(largest.max(), 2 * largest[1:].max(initial=0)), largest[m - 1])
    shares = leaves.value / (top or 1)
    colours = sign_colours(shares).tolist()
    if study.data.X.shape[1] > 1:
        return tree_thumbnail(leaves, plane, zip(colours, opacity(shares), strict=True))
    return tree_thumbnail(
        _as_bars(leaves, shares), Plane(plane.x, (-1.1, 1.1)), [(it, 0.8) for it in colours]
    )


def tree_sum(scene: GradientScene, thumbnail: Callable[[Any, int], h.Node] = _thumbnail) -> Card:
    study, t, added = scene.study, scene.t, scene.reached(4)
    run, starts = study.run, np.atleast_1d(study.run.init)
    name = tex("f(x)") if len(starts) == 1 else tex("f_@label(x)", label=run.classes[0])  # type: ignore[index]
    rate = digits.short(run.learning_rate)
    body: list[h.Node] = [
        tex(r"@name = @start + @rate \times", name=name, start=figure(study, starts[0]), rate=rate),
        h.span(".bracket")["("],
        terms(
            scene,
            lambda m: (None, thumbnail(study, m)),
            _largest_leaves(study)[:added],
            "gradient.sum.folded",
        ),
        h.span(".bracket")[")"],
        not added and h.span(".muted")[t("gradient.sum.empty")],
    ]
    return Card(body=body, grow=0, style="sum")
