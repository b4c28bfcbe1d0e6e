"""What the AdaBoost lessons share: their settings and their fit."""

from __future__ import annotations

import boosting
from boosting import datasets

from .lesson import Progress
from .scene import Study
from .settings import Settings, choice
from .views.vote import AdaBoostStudy

TABLES = ("lihang", "watermelon", "toy", "corners", "tie", "five", "clash")


class AdaBoostSettings(Settings):
    data = choice(*datasets.CLASSES, *TABLES)
    sampling = choice("reweight", "resample")

    def idle(self) -> set[str]:
        # The seed also picks the draws.
        return super().idle() - ({"seed"} if self.sampling == "resample" else set())


def fit(settings: AdaBoostSettings, progress: Progress) -> AdaBoostStudy:
    data = settings.dataset()
    run = boosting.adaboost(
        data.X,
        data.y,
        rounds=settings.rounds,
        learning_rate=settings.rate,
        max_depth=settings.depth,
        resample=settings.sampling == "resample",
        seed=settings.seed,
        on_round=lambda m: progress(m / settings.rounds),
    )
    return Study(settings, data, run)
