"""Flipping a label by hand."""

from __future__ import annotations

from collections.abc import Mapping

from ...gradient_lab import ComparisonScene, one_class
from ...lesson import Pointer
from ...scene import Card
from ...widgets import button
from ..gradient.flipped import shares_by_round
from .studies import settings_of


def flip(scene: ComparisonScene, pointer: Pointer) -> Mapping[str, object]:
    """The last point of a class keeps its label."""
    settings = settings_of(scene.study)
    if pointer.point is None or one_class(
        settings.labelled(rows := settings.flipped_rows() ^ {pointer.point})
    ):
        return {}
    return {"flipped": ",".join(str(row + 1) for row in sorted(rows))}


def hand_flipped_shares(scene: ComparisonScene) -> Card:
    t, untouched = scene.t, not settings_of(scene.study).flipped
    undo = button(t("losses.flip.undo"), "flipped=", "small", disabled=untouched)
    return shares_by_round(scene, [t("gradient.flipped.how"), undo])
