"""From the playground's settings to a run and its errors."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

import boosting
from boosting import Run, datasets
from boosting.arrays import Floats, Ints
from boosting.datasets import Dataset

from .. import upload
from ..gradient_lab import TEST_SIZE
from ..lesson import Progress
from ..scene import Scene, Study
from ..staged import errors_by_round
from ..upload import Table
from ..views.names import OwnColumn
from .fields import PlayPlace, PlaySettings, made_in

_LARGE_TABLE = 1_000_000  # cells
_one_large_fit = threading.Lock()
_penguins = cache(upload.penguins)


@dataclass(frozen=True, eq=False)
class PlayStudy(Study[Any]):
    """`data` holds the training rows. With nothing to learn from, `run` is a stand-in with no rounds."""

    settings: PlaySettings
    errors: Floats  # the share wrong, or the root mean squared error, from round 0
    test_errors: Floats | None = None
    test_size: int = 0
    lines: Ints | None = None  # of the training rows, in their file
    blank: bool = False

    def loading(self) -> str | None:
        settings = self.settings
        if settings.data not in ("penguins", "file"):
            return None
        made = made_in(settings.choices())
        choices = "".join(f", {name}={it!r}" for name, it in made.items())
        read = "penguins()" if settings.data == "penguins" else f"read_file({settings.file!r}{choices})"
        split = f"{settings.holdout!r}, {settings.seed}, by_class={not settings.numeric}"
        return (
            "from boosting.app import upload\nfrom boosting.datasets import training_rows\n\n"
            f"table = upload.{read}\nrows = training_rows(table.y, {split})\n"
            "X, y = table.X[rows], table.y[rows]"
        )


PlayScene = Scene[PlayStudy, PlayPlace]


def _split(table: Table, settings: PlaySettings) -> tuple[Dataset, Dataset | None, Ints]:
    features = tuple(OwnColumn(*feature) for feature in table.features)
    # As floats, the classes 1 and −1 of a file are not shown as the textbooks' ±1.
    y = table.y.astype(float) if table.y.dtype.kind == "i" else table.y
    rows = datasets.training_rows(y, settings.holdout, settings.seed, by_class=not settings.numeric)
    train, test = (Dataset(table.X[it], y[it], features, OwnColumn(table.target)) for it in (rows, ~rows))
    return train, test if len(test.y) else None, table.lines[rows]


def _data(settings: PlaySettings) -> tuple[Dataset, Dataset | None, Ints | None]:
    """The training rows, any rows to test on, and where in a file the training rows are."""
    if table := _penguins() if settings.data == "penguins" else settings.data == "file" and settings.table:
        return _split(table, settings)
    if settings.data in ("drawn", "file"):
        nothing = Dataset(np.empty((0, 2)), np.empty(0), ("x1", "x2"))
        return settings.drawing().dataset() if settings.data == "drawn" else nothing, None, None
    if settings.data in datasets.TABLES:
        return settings.dataset(), None, None
    fresh = datasets.load(settings.data, TEST_SIZE, settings.noise, settings.flips, settings.seed, draw=1)
    return settings.dataset(), fresh, None


def _run(settings: PlaySettings, data: Dataset, progress: Progress) -> Run:
    options: dict[str, Any] = {
        "rounds": settings.rounds,
        "max_depth": settings.depth,
        "max_bins": max(settings.bins, 2) if settings.bins else None,
        "seed": settings.seed,
        "on_round": lambda m: progress(0.9 * m / settings.rounds),
    }
    if settings.method == "adaboost":
        resample = settings.sampling == "resample"
        return boosting.adaboost(data.X, data.y, learning_rate=settings.rate, resample=resample, **options)
    if settings.method == "bagging":
        task = "regression" if settings.numeric else "classification"
        return boosting.bagging(data.X, data.y, task=task, colsample=settings.colsample, **options)
    # Exponential loss is defined for two classes.
    loss = settings.loss if settings.numeric else settings.class_loss if len(set(data.y)) == 2 else "log"
    names = {"rate": "learning_rate", "leaves": "max_leaves", "child_weight": "min_child_weight"}
    names |= {
        it: it for it in ("quantile", "init", "subsample", "colsample", "growth", "newton", "l2", "min_gain")
    }
    idle = settings.idle()
    options |= {option: getattr(settings, name) for name, option in names.items() if name not in idle}
    return boosting.gradient_boost(data.X, data.y, loss=loss, **options)


@contextlib.contextmanager
def _turn(progress: Progress) -> Iterator[None]:
    """A fit at the limits needs a gigabyte, so large ones go one at a time. Waiting can be cancelled."""
    while not _one_large_fit.acquire(timeout=0.1):
        progress(0)
    try:
        yield
    finally:
        _one_large_fit.release()


def shown_errors(run: Run, data: Dataset, progress: Progress = lambda _: None) -> Floats:
    """For numbers, in the target's own unit."""
    errors = errors_by_round(run, data, progress)
    return np.sqrt(errors) if run.classes is None else errors


def fit(settings: PlaySettings, progress: Progress) -> PlayStudy:
    data, test, lines = _data(settings)
    if len(data.y) < 2 or not (settings.numeric or len(set(data.y)) > 1):
        return PlayStudy(settings, data, boosting.adaboost([[0], [1]], [-1, 1], 0), np.ones(1), blank=True)
    with _turn(progress) if data.X.size > _LARGE_TABLE else contextlib.nullcontext():
        run = _run(settings, data, progress)
    errors = shown_errors(run, data, lambda share: progress(0.9 + 0.07 * share))
    test_errors = shown_errors(run, test, lambda share: progress(0.97 + 0.03 * share)) if test else None
    return PlayStudy(settings, data, run, errors, test_errors, len(test.y) if test else 0, lines)
