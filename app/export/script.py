"""A short Python script that makes the run on screen again."""

from __future__ import annotations

import inspect
import textwrap
from collections.abc import Callable
from typing import Any

import numpy as np

import boosting
from boosting import AdaBoostRun, BaggingRun, GradientRun, datasets

from ..scene import Study

_FITS: dict[type, Callable[..., Any]] = {
    AdaBoostRun: boosting.adaboost,
    GradientRun: boosting.gradient_boost,
    BaggingRun: boosting.bagging,
}


def _literal(value: object) -> str:
    """Every name and label goes through `repr`, so that none can be read as code."""
    if isinstance(value, np.ndarray):
        rows = [
            repr(row).replace("nan", "float('nan')") if value.dtype.kind == "f" else repr(row)
            for row in value.tolist()
        ]
        # A row's own spaces are hidden from the wrapping, so that no line breaks inside a label.
        packed = " ".join(f"{row},".replace(" ", "\0") for row in rows)
        lines = textwrap.wrap(packed, 100, break_long_words=False, break_on_hyphens=False)
        return "[\n    " + "\n    ".join(lines).replace("\0", " ") + "\n]"
    if type(value) is tuple:
        return "(" + ", ".join(map(_literal, value)) + ")"
    return repr(value)


def _loading(study: Study[Any]) -> str:
    """By name where the points are a built-in set, untouched; otherwise written out."""
    if loading := study.loading():
        return loading
    data, settings = study.data, study.settings
    drawing = {name: getattr(settings, name) for name in ("size", "noise", "flips", "seed")}
    for name in settings.values().values():
        if name in datasets.NAMES:
            built_in = datasets.load(name, **drawing)
            if np.array_equal(built_in.X, data.X) and np.array_equal(built_in.y, data.y):
                arguments = "".join(
                    f", {key}={it!r}" for key, it in drawing.items() if name not in datasets.TABLES
                )
                load = f"data = datasets.load({name!r}{arguments})"
                return f"from boosting import datasets\n\n{load}\nX, y = data.X, data.y"
    return f"\nX = {_literal(data.X)}\ny = {_literal(data.y)}"


def script(study: Study[Any], m: int) -> str:
    fit = _FITS[type(study.run)]
    defaults = inspect.signature(fit).parameters
    options = {
        name: it
        for name, it in study.run.options.items()
        if name == "rounds" or _literal(it) not in (repr(defaults[name].default), "{}")
    }
    arguments = "".join(f"    {name}={_literal(it)},\n" for name, it in options.items())
    stump = "from boosting import Stump\n" if "chosen" in options else ""
    return (
        f"import boosting\n{stump}{_loading(study)}\n\n"
        f"run = boosting.{fit.__name__}(\n    X,\n    y,\n{arguments})\n"
        f"state = run.at({min(m, study.run.rounds)})\n\nprint(run)\nprint(state)\n"
    )
