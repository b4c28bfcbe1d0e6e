"""How a stump that the class has placed, in "You try", would fare in the next round."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

import boosting
from boosting import TOLERANCE, AdaBoostRun, Stump
from boosting.arrays import Floats, Mask

from .adaboost_lab import AdaBoostPlace, choices_of, spell_choices
from .axis import Axis
from .lesson import Pointer
from .moves import to_round
from .scene import Scene, Study, per_study
from .settings import MAX_ROUNDS, Place

TrialScene = Scene[Study[AdaBoostRun], AdaBoostPlace]


@dataclass(frozen=True)
class Candidate:
    """A stump, with class indices for labels, measured against one round's weights."""

    feature: int
    threshold: float
    left: int
    right: int
    wrong: Mask
    error: float
    chance: float

    @classmethod
    def of(cls, run: AdaBoostRun, weights: Floats, stump: Stump) -> Candidate:
        feature, threshold = stump.feature or 0, stump.threshold or 0.0
        wrong = np.where(run.X[:, feature] <= threshold, stump.left, stump.right) != run.codes
        error = min(float(weights[wrong].sum()), 1.0)
        return cls(feature, threshold, stump.left, stump.right, wrong, error, 1 - 1 / len(run.classes))

    @property
    def stump(self) -> Stump:
        return Stump(self.feature, self.threshold, self.left, self.right)

    @property
    def useful(self) -> bool:
        return self.error < self.chance - TOLERANCE

    @property
    def at_chance(self) -> bool:
        return abs(self.error - self.chance) <= TOLERANCE


def can_try(scene: TrialScene) -> bool:
    run, m = scene.study.run, scene.reached(4)
    finished = run.stop is not None and run.stop.reason == "perfect" and m == run.rounds
    return scene.study.settings.depth == 1 and m < MAX_ROUNDS and not finished


def is_trying(scene: TrialScene) -> bool:
    return scene.place.trying and can_try(scene)


def cut_range(scene: TrialScene) -> tuple[float, float, int]:
    """Where the cut can go along the chosen feature, and its decimals."""
    X = scene.study.data.X
    span = Axis.around(X[:, min(scene.place.axis, X.shape[1] - 1)], pad=0.05)
    decimals = 2 - math.floor(math.log10(span.end - span.start) - 0.5)
    return round(span.start, decimals), round(span.end, decimals), decimals


def yours(scene: TrialScene) -> Candidate:
    run, place = scene.study.run, scene.place
    low, high, decimals = cut_range(scene)
    cut = round((low + high) / 2, decimals) if place.cut is None else min(max(place.cut, low), high)
    last_class = len(run.classes) - 1
    stump = Stump(
        min(place.axis, run.X.shape[1] - 1), cut, min(place.left, last_class), min(place.right, last_class)
    )
    return Candidate.of(run, run.at(scene.reached(4)).weights, stump)


@per_study
def best(study: Study[AdaBoostRun], after: int) -> Candidate | None:
    """The best stump for the weights after a round, unless none beats chance."""
    run, weights = study.run, study.run.at(after).weights
    # The floor keeps every row, and so every threshold, in the search.
    search = boosting.adaboost(run.X, run.codes, rounds=1, sample_weight=np.maximum(weights, 1e-300))
    stump = search.at(search.rounds).stump
    return stump and Candidate.of(run, weights, stump)


def last(scene: TrialScene) -> Stump | None:
    """The latest round's stump, with class indices for labels."""
    tree = scene.study.run.at(scene.reached(4)).tree
    return tree.as_stump() if tree else None


def placing(stump: Stump) -> dict[str, object]:
    return {"axis": stump.feature or 0, "cut": stump.threshold, "left": stump.left, "right": stump.right}


def place_cut(scene: TrialScene, pointer: Pointer) -> Mapping[str, object]:
    low, high, decimals = cut_range(scene)
    along = (pointer.x, pointer.y)[yours(scene).feature]
    return {"cut": round(min(max(along, low), high), decimals)}


def carrying_on(scene: Scene[Study[AdaBoostRun], Place], m: int, kept: Stump | None) -> dict[str, object]:
    """Go to round m with the `kept` stump, or the fitted one. Later choices no longer apply."""
    choices = {k: stump for k, stump in choices_of(scene.study).items() if k < m} | (
        {m: kept} if kept else {}
    )
    rounds = max(scene.study.settings.rounds, m)
    return {"chosen": spell_choices(choices), "rounds": rounds, "trying": False, **to_round(m)}
