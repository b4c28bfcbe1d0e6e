"""Each point's weight, residual or number of draws, by round."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from boosting import AdaBoostRun, BaggingRun

from ..lesson import Progress
from ..scene import Study
from ..text import Text
from ..views.names import column_name

MOST_CELLS = 1_000_000  # past this, the round on screen alone


def _columns(run: Any, m: int) -> Iterator[tuple[str, Any]]:
    state = run.at(m)
    if isinstance(run, AdaBoostRun):
        yield f"weight_{m}", state.weights
    elif isinstance(run, BaggingRun):
        yield from [(f"drawn_{m}", state.draws)] if m else []
    elif state.residuals.ndim == 1:
        yield f"residual_{m}", state.residuals
    else:
        yield from zip((f"residual_{m}_{label}" for label in run.classes), state.residuals.T, strict=True)


def points_table(
    study: Study[Any], t: Text, m: int, progress: Progress
) -> tuple[list[str], Iterator[list[Any]]]:
    run, data = study.run, study.data
    cells = len(data.y) * len(list(_columns(run, run.rounds))) * (run.rounds + 1)
    rounds = range(run.rounds + 1) if cells <= MOST_CELLS else [min(m, run.rounds)]
    columns = [
        ("point", np.arange(1, len(data.y) + 1)),
        *zip((column_name(t, name) for name in data.features), data.X.T, strict=True),
        (column_name(t, data.target), data.y),
        *(column for k in rounds for column in _columns(run, k)),
    ]

    def rows() -> Iterator[list[Any]]:
        for row in range(len(data.y)):
            progress(row / len(data.y))
            yield [values.item(row) for _, values in columns]

    return [name for name, _ in columns], rows()
