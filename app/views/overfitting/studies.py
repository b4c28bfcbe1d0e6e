"""The lesson's settings, and what each of its screens fits."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import param

import boosting
from boosting import BaggingRun, datasets
from boosting.arrays import Floats
from boosting.datasets import Dataset

from ... import gradient_lab as lab
from ... import url
from ...gradient_lab import Comparison, GradientPlace, GradientStudy, Tested, TwoDataSettings
from ...lesson import Progress
from ...scene import Scene
from ...settings import choice
from ..gradient.flipped import under_both_losses

COLOURS = {"tree": "class-0", "bagging": "class-2", "boosting": "bound"}
RATES = (1.0, 0.3, 0.1, 0.03)
UNSAMPLED = "all points"
SAMPLES = 16
VALIDATION_SIZE = 200
_PROBES = 150
_VALIDATION_DRAW, _FIRST_FRESH_DRAW = 2, 3


class OverfittingSettings(TwoDataSettings):
    size = param.Integer(60)
    noise = param.Number(0.3)
    flips = param.Number(0.1, precedence=0)
    rounds = param.Integer(40)
    rate = param.Number(0.1)
    subsample = param.Number(1.0, bounds=(0.1, 1), step=0.05)
    task = choice("numbers", "classes")

    @property
    def source(self) -> str:
        return str(self.data if self.task == "numbers" else self.classes)

    @property
    def loss(self) -> str:
        return "squared" if self.task == "numbers" else "log"

    def options(self) -> dict[str, Any]:
        return super().options() | {"subsample": self.subsample}


class OverfittingPlace(GradientPlace):
    view = choice("compare", "bias", "rates", "noise")
    whole_rounds = tuple(view.objects)
    test = param.Boolean(False)  # whether test points are drawn


def _bagged(
    settings: OverfittingSettings, data: Dataset, progress: Progress, alone: bool = False
) -> BaggingRun:
    """Fully grown trees: many on resamples, or one `alone` on the data."""
    rounds = 1 if alone else settings.rounds
    return boosting.bagging(
        data.X,
        data.y,
        rounds,
        task="regression" if data.y.dtype.kind == "f" else "classification",
        bootstrap=not alone,
        seed=settings.seed,
        on_round=lambda m: progress(m / rounds),
    )


def three_models(settings: OverfittingSettings, progress: Progress) -> Comparison:
    data, test = settings.draw(settings.source), settings.test_set(settings.source)
    boosted = lab.boosted(settings, data, test, lab.part(progress, 0, 3), loss=settings.loss)
    sides: dict[str, Tested[Any]] = {
        "tree": Tested(settings, data, _bagged(settings, data, lambda _: None, alone=True), test),
        "bagging": Tested(
            settings, data, _bagged(settings, data, lambda it: progress((1 + 2 * it) / 3)), test
        ),
        "boosting": boosted,
    }
    for it in sides.values():
        for points in ("training", "test"):
            progress(1)
            lab.errors_on(it, points)
    return lab.compare(boosted, sides)


@dataclass(frozen=True)
class Spread:
    """One method's fits to many samples."""

    fits: Floats  # (rounds from 0, samples, probes)
    bias: Floats  # squared, by round
    variance: Floats

    @classmethod
    def of(cls, fits: Floats, truth: Floats) -> Spread:
        variance = fits.var(axis=1, ddof=1).mean(axis=1)
        # The mean of a few fits is itself uncertain, which would pass for bias.
        bias = ((fits.mean(axis=1) - truth) ** 2).mean(axis=1) - variance / fits.shape[1]
        return cls(fits.astype(np.float32), np.maximum(bias, 0), variance)


@dataclass(frozen=True, eq=False)
class Resampled(GradientStudy):
    probes: Floats
    truth: Floats
    spreads: Mapping[str, Spread]


ResampledScene = Scene[Resampled, OverfittingPlace]


def on_fresh_samples(settings: OverfittingSettings, progress: Progress) -> Resampled:
    curve = datasets.CURVES[settings.data]
    probes = (np.arange(_PROBES)[:, None] + 0.5) * curve.span / _PROBES
    lead = lab.boosted(settings, settings.dataset(), None, lambda _: progress(0))
    fits = {name: np.empty((settings.rounds + 1, SAMPLES, _PROBES)) for name in ("bagging", "boosting")}
    for index in range(SAMPLES):
        data, mine = (
            settings.draw(settings.data, _FIRST_FRESH_DRAW + index),
            lab.part(progress, index, SAMPLES),
        )
        runs = (
            _bagged(settings, data, lab.part(mine, 0, 2)),
            lab.boosted(settings, data, None, lab.part(mine, 1, 2)).run,
        )
        for kept, run in zip(fits.values(), runs, strict=True):
            kept[:, index] = list(run.staged_scores(probes))
    truth = curve.truth(probes)
    spreads = {name: Spread.of(it, truth) for name, it in fits.items()}
    return Resampled(settings, lead.data, lead.run, None, None, probes[:, 0], truth, spreads)


def at_several_rates(settings: OverfittingSettings, progress: Progress) -> Comparison:
    """The visitor's own rate leads. Under subsampling it is also fitted without."""
    source, held_out = settings.source, settings.draw(settings.source, _VALIDATION_DRAW, VALIDATION_SIZE)
    shared = {"loss": settings.loss, "validation": (held_out.X, held_out.y)}
    rates = sorted({*RATES, settings.rate}, reverse=True)
    options = {url.spell(float(rate)): shared | {"learning_rate": rate} for rate in rates}
    if settings.subsample < 1:
        options[UNSAMPLED] = shared | {"subsample": 1.0}
    own = url.spell(float(settings.rate))
    return lab.variants(settings, settings.draw(source), settings.test_set(source), progress, options, own)


def with_flipped_labels(settings: OverfittingSettings, progress: Progress) -> Comparison:
    return under_both_losses(settings, settings.draw(settings.classes), progress)
