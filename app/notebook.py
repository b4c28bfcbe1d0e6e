"""The stepping view for any run, inside a notebook."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import htpy as h

from boosting import AdaBoostRun, BaggingRun, GradientRun, Run
from boosting.datasets import Dataset

from .export.offline import offline_page
from .lesson import Desk
from .lessons import LESSONS
from .playground.fields import PlaySettings
from .playground.study import PlayStudy, shown_errors
from .text import LANGUAGES, Text
from .views.names import OwnColumn

_ALGORITHMS: dict[type, str] = {AdaBoostRun: "adaboost", GradientRun: "gradient", BaggingRun: "bagging"}


@dataclass(frozen=True, repr=False)
class SteppingView:
    """A whole offline page, so it goes on working in a saved notebook, with no kernel."""

    page: str
    height: int

    def _repr_html_(self) -> str:
        return str(
            h.iframe(
                srcdoc=self.page, title="Boosting Lab", style=f"width:100%;height:{self.height}px;border:0"
            )
        )


def _study(run: Any, names: Sequence[str], title: str) -> PlayStudy:
    y = run.y if run.classes is None else run.classes[run.codes]
    data = Dataset(run.X, y, tuple(OwnColumn(str(name)) for name in names), OwnColumn("y"))
    algorithm = _ALGORITHMS[type(run)]
    depth = 1 if run.options.get("max_depth", 1) == 1 else 2
    settings = PlaySettings(data="file", file=title, algorithm=algorithm, depth=depth)  # type: ignore[no-untyped-call]
    return PlayStudy(settings, data, run, shown_errors(run, data))


def show(
    run: Run, features: Sequence[str] | None = None, language: str = "en", height: int = 640
) -> SteppingView:
    """Make this the last line of a cell. `features` names the columns of X; a DataFrame has its own."""
    count = run.X.shape[1]
    own = run.columns or [f"x{j}" for j in range(count)]
    names = list(own if features is None else features)
    if len(names) != count:
        raise ValueError(f"The run has {count} features, but {len(names)} names were given.")
    if language not in LANGUAGES:
        raise ValueError(f"language must be one of {LANGUAGES}, not {language!r}.")
    playground = LESSONS["playground"]
    lesson = replace(
        playground, presets={}, screens={name: playground.screens[name] for name in ("model", "features")}
    )
    study = _study(run, names, Text(language).plain("playground.file.notebook"))
    return SteppingView(
        offline_page(Desk(lesson, study.settings, lesson.place()), study, language, lambda _: None), height
    )
