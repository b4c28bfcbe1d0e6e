"""What the AdaBoost lessons share: their settings, their place and their fit."""

from __future__ import annotations

from typing import ClassVar

import numpy as np
import param

import boosting
from boosting import AdaBoostRun, Stump, datasets

from . import url
from .lesson import Progress
from .scene import Study
from .settings import MAX_ROUNDS, Place, Settings, choice

TABLES = ("lihang", "watermelon", "toy", "corners", "tie", "five", "clash")
TWO_CLASS_DATA = tuple(name for name in (*datasets.CLASSES, *TABLES) if name != "three")

_CHOICE = r"[0-9]{1,4}:[0-9]{1,3}:-?[0-9]{1,17}(\.[0-9]{1,25})?(e[-+]?[0-9]{1,2})?:[0-9]{1,2}:[0-9]{1,2}"


def spell_choices(stumps: dict[int, Stump]) -> str:
    return ",".join(":".join(map(url.spell, (m, *stump))) for m, stump in sorted(stumps.items()))


class AdaBoostSettings(Settings):
    of_data: ClassVar[tuple[str, ...]] = ("chosen",)

    data = choice(*datasets.CLASSES, *TABLES)
    # On these points both axes get cut, and the error reaches 0 late in the first eight rounds.
    seed = param.Integer(279)
    sampling = choice("reweight", "resample")
    # The stumps that the class kept, as round:feature:threshold:left:right, with classes by index.
    chosen = param.String("", regex=rf"\A({_CHOICE}(,{_CHOICE})*)?\Z", precedence=-1)

    def choices(self) -> dict[int, Stump]:
        """The kept stumps by round. They rest while the learners are deeper trees."""
        entries = [entry.split(":") for entry in self.chosen.split(",") if entry and self.depth == 1]
        return {
            int(m): Stump(int(j), float(cut), int(left), int(right)) for m, j, cut, left, right in entries
        }

    def idle(self) -> set[str]:
        # The seed also picks the draws.
        return super().idle() - ({"seed"} if self.sampling == "resample" else set())

    def misfits(self) -> set[str]:
        if not (self.chosen or self.flips):
            return set()
        data = self.dataset()
        if len(np.unique(data.y)) < 2:
            return {"flips"}
        features, classes = range(data.X.shape[1]), range(len(np.unique(data.y)))
        fits = all(
            1 <= m <= MAX_ROUNDS and it.feature in features and it.left in classes and it.right in classes
            for m, it in self.choices().items()
        )
        return set() if fits else {"chosen"}


class AdaBoostPlace(Place):
    of_round: ClassVar[tuple[str, ...]] = ("trying", "axis", "cut", "left", "right")
    of_data: ClassVar[tuple[str, ...]] = Place.of_data + of_round

    # "You try": the stump being placed.
    trying = param.Boolean(False)
    axis = param.Integer(0, bounds=(0, 1))
    cut = param.Number(None, bounds=(-1e6, 1e6))
    left = param.Integer(1, bounds=(0, 2))
    right = param.Integer(0, bounds=(0, 2))


def in_labels(stump: Stump, y: np.ndarray) -> Stump:
    """From class indices to the data's own labels."""
    classes = np.unique(y).tolist()
    return stump._replace(left=classes[stump.left], right=classes[stump.right])


def fit(settings: AdaBoostSettings, progress: Progress) -> Study[AdaBoostRun]:
    data = settings.dataset()
    run = boosting.adaboost(
        data.X,
        data.y,
        rounds=settings.rounds,
        learning_rate=settings.rate,
        max_depth=settings.depth,
        resample=settings.sampling == "resample",
        seed=settings.seed,
        chosen={m: in_labels(stump, data.y) for m, stump in settings.choices().items()},
        on_round=lambda m: progress(m / settings.rounds),
    )
    return Study(settings, data, run)


def choices_of(study: Study[AdaBoostRun]) -> dict[int, Stump]:
    return study.settings.choices() if isinstance(study.settings, AdaBoostSettings) else {}
