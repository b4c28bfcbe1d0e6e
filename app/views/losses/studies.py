"""The lesson's settings, and what each of its screens fits."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, ClassVar

import numpy as np
import param

import boosting
from boosting.arrays import Floats
from boosting.datasets import Dataset

from ... import gradient_lab as lab
from ...gradient_lab import Comparison, GradientStudy, TwoDataSettings
from ...lesson import Progress
from ...scene import Study, per_study
from ...settings import choice
from ..gradient.flipped import under_both_losses

ROBUST = {"squared": "class-0", "absolute": "class-1", "huber": "class-2"}
CLASS_LOSSES = ("log", "exponential")
LOWEST, HIGHEST = -0.6, 2.2
AS_ADABOOST = {"init": "zero", "learning_rate": 1.0, "discrete": True}


class LossSettings(TwoDataSettings):
    of_data: ClassVar[tuple[str, ...]] = ("outlier", "flipped")

    size = param.Integer(60)
    rounds = param.Integer(20)
    rate = param.Number(0.3)
    classes = choice("moons", "circles", "blobs", "lihang")
    quantile = param.Number(0.9, bounds=(0.55, 0.99), step=0.01)

    # These are set on the screens that they affect.
    loss = choice("absolute", "squared", "huber", "quantile", *CLASS_LOSSES, precedence=-1)
    outlier = param.Integer(0, bounds=(0, 2000), precedence=-1)  # counted from 1; 0 is the middle point
    height = param.Number(2.0, bounds=(LOWEST, HIGHEST), precedence=-1)  # 0 and 1 are the least and most y
    flipped = param.String("", regex=r"\A([0-9]{1,4}(,[0-9]{1,4}){0,1999})?\Z", precedence=-1)
    same = param.Boolean(False, precedence=-1)

    def options(self) -> dict[str, Any]:
        return super().options() | {"quantile": self.quantile}

    def outlier_row(self) -> int:
        x = self.dataset().X[:, 0]
        return int(self.outlier - 1 if self.outlier else np.argsort(x, kind="stable")[len(x) // 2])

    def scale(self) -> tuple[float, float]:
        """The y of height 0, and the length of height 1."""
        y = self.dataset().y
        return float(y.min()), float(np.ptp(y)) or 1.0

    def with_outlier(self) -> Dataset:
        data, (low, span) = self.dataset(), self.scale()
        y = data.y.copy()
        y[self.outlier_row()] = round(low + self.height * span, 3)
        return replace(data, y=y)

    def flipped_rows(self) -> set[int]:
        return {int(number) - 1 for number in self.flipped.split(",") if number}

    def labelled(self, rows: set[int] | None = None) -> Dataset:
        """The classes, with the labels of `rows` flipped, or those flipped by hand."""
        data, rows = self.draw(self.classes), self.flipped_rows() if rows is None else rows
        y = np.where(np.isin(np.arange(len(data.y)), list(rows)), -data.y, data.y)
        return replace(data, y=y, flipped=tuple(sorted(rows.symmetric_difference(data.flipped))))

    def misfits(self) -> set[str]:
        found, data = super().misfits(), self.labelled()
        if self.flipped and (
            found or lab.one_class(data) or not all(0 <= row < len(data.y) for row in self.flipped_rows())
        ):
            found.add("flipped")
        return found | ({"outlier"} if self.outlier > self.size else set())


def settings_of(study: Study[Any]) -> LossSettings:
    assert isinstance(study.settings, LossSettings)
    return study.settings


def one_loss(settings: LossSettings, progress: Progress) -> GradientStudy:
    data = settings.labelled() if settings.loss in CLASS_LOSSES else settings.with_outlier()
    return lab.boosted(settings, data, None, progress, loss=settings.loss)


def three_losses(settings: LossSettings, progress: Progress) -> Comparison:
    options = {loss: {"loss": loss} for loss in ROBUST}
    study = lab.variants(
        settings, settings.with_outlier(), settings.test_set(settings.data), progress, options
    )
    for it in study.sides.values():
        lab.errors_on(it, "test")
    return study


@per_study
def coverage(study: Comparison, test: bool) -> Floats:
    """The share of the points inside the band, from round 0."""
    points = study.test if test and study.test else study.data
    edges = (study.sides[name].run.staged_scores(points.X) for name in ("low", "high"))
    return np.array(
        [np.mean((low <= points.y) & (points.y <= high)) for low, high in zip(*edges, strict=True)]
    )


def two_quantiles(settings: LossSettings, progress: Progress) -> Comparison:
    levels = {"high": settings.quantile, "low": round(1 - settings.quantile, 12)}
    options = {name: {"loss": "quantile", "quantile": q} for name, q in levels.items()}
    study = lab.variants(settings, settings.dataset(), settings.test_set(settings.data), progress, options)
    for test in (False, True):
        coverage(study, test)
    return study


def two_class_losses(settings: LossSettings, progress: Progress) -> Comparison:
    return under_both_losses(settings, settings.labelled(), progress)


def beside_adaboost(settings: LossSettings, progress: Progress) -> Comparison:
    data, conditions = settings.labelled(), AS_ADABOOST if settings.same else {}
    gradient = lab.boosted(settings, data, None, lab.part(progress, 0, 2), loss="exponential", **conditions)
    run = boosting.adaboost(
        data.X,
        data.y,
        settings.rounds,
        max_depth=settings.depth,
        on_round=lambda m: lab.part(progress, 1, 2)(m / settings.rounds),
    )
    return lab.compare(gradient, {"adaboost": Study(settings, data, run), "gradient": gradient})
