"""What the gradient-boosting lessons share: their settings, their place and their fits."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

import numpy as np
import param

import boosting
from boosting import GradientRun, datasets
from boosting.arrays import Floats
from boosting.datasets import Dataset

from .lesson import Progress
from .scene import RunT, Scene, Study, per_study
from .settings import Place, Settings, choice
from .staged import errors_by_round

TEST_SIZE = 1000
LINES = tuple(name for name, curve in datasets.CURVES.items() if curve.n_features == 1)
NUMBER_TABLES = ("lihang82", "rent")
NUMBER_DATA = (*datasets.CURVES, *NUMBER_TABLES)


class GradientSettings(Settings):
    data = choice(*NUMBER_DATA)
    noise = param.Number(0.2)
    flips = param.Number(0.0, precedence=-1)
    rounds = param.Integer(12)
    depth = param.Integer(2)
    rate = param.Number(0.5)

    def options(self) -> dict[str, Any]:
        """The arguments of `gradient_boost`."""
        return {"learning_rate": self.rate, "max_depth": self.depth, "seed": self.seed}

    def draw(self, source: str, number: int = 0, size: int | None = None) -> Dataset:
        """One of many independent samples. Number 0 is the training set."""
        return datasets.load(source, size or self.size, self.noise, self.flips, self.seed, number)

    def test_set(self, source: str) -> Dataset | None:
        """A printed table has no fresh points."""
        return None if source in datasets.TABLES else self.draw(source, 1, TEST_SIZE)

    def misfits(self) -> set[str]:
        return {"flips"} if self.data in datasets.CLASSES and one_class(self.dataset()) else set()


class TwoDataSettings(GradientSettings):
    """For a lesson in which some screens need numbers, from `data`, and others classes."""

    data = choice(*LINES)
    flips = param.Number(0.0, precedence=0)
    classes = choice("moons", "circles", "blobs")

    def idle(self) -> set[str]:
        return super().idle() if {self.data, self.classes} <= datasets.TABLES.keys() else set()

    def misfits(self) -> set[str]:
        return {"flips"} if one_class(self.draw(self.classes)) else set()


def one_class(data: Dataset) -> bool:
    return len(np.unique(data.y)) < 2


class GradientPlace(Place):
    of_round: ClassVar[tuple[str, ...]] = ("node",)
    of_data: ClassVar[tuple[str, ...]] = (*Place.of_data, "node")

    node = param.Integer(0, bounds=(0, 100_000))  # selected in the tree diagram


@dataclass(frozen=True, eq=False)
class Tested(Study[RunT]):
    test: Dataset | None


@dataclass(frozen=True, eq=False)
class GradientStudy(Tested[GradientRun]):
    test_losses: Floats | None


@dataclass(frozen=True, eq=False)
class Comparison(GradientStudy):
    """Several studies that step together. It stands for the one of them that leads."""

    sides: Mapping[str, Any]

    def compared(self) -> Mapping[str, Any]:
        return self.sides


GradientScene = Scene[GradientStudy, GradientPlace]
ComparisonScene = Scene[Comparison, GradientPlace]


def compare(lead: GradientStudy, sides: Mapping[str, Any]) -> Comparison:
    return Comparison(lead.settings, lead.data, lead.run, lead.test, lead.test_losses, sides)


def side(scene: ComparisonScene, name: str) -> Scene[Any, GradientPlace]:
    """The same place in one of the compared studies."""
    return Scene(scene.study.sides[name], scene.place, scene.t)


def part(progress: Progress, index: int, count: int) -> Progress:
    """The progress of one of several fits."""
    return lambda share: progress((index + share) / count)


def boosted(
    settings: GradientSettings, data: Dataset, test: Dataset | None, progress: Progress, **options: Any
) -> GradientStudy:
    """`options` overrule the settings' own."""
    run = boosting.gradient_boost(
        data.X,
        data.y,
        settings.rounds,
        on_round=lambda m: progress(m / settings.rounds),
        **settings.options() | options,
    )
    return GradientStudy(settings, data, run, test, run.staged_losses(test.X, test.y) if test else None)


def variants(
    settings: GradientSettings,
    data: Dataset,
    test: Dataset | None,
    progress: Progress,
    options: Mapping[str, Mapping[str, Any]],
    lead: str | None = None,
) -> Comparison:
    """One study for each named set of options. Unless told, the first leads."""
    sides = {
        name: boosted(settings, data, test, part(progress, index, len(options)), **changes)
        for index, (name, changes) in enumerate(options.items())
    }
    return compare(sides[lead or next(iter(sides))], sides)


@per_study
def errors_on(study: Tested[Any], data: Literal["training", "test"]) -> Floats:
    points = study.data if data == "training" else study.test
    if points is None:
        raise ValueError("A table has no test set.")
    return errors_by_round(study.run, points)


def fit(settings: GradientSettings, progress: Progress) -> GradientStudy:
    return boosted(settings, settings.dataset(), settings.test_set(settings.data), progress)
