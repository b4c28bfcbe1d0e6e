"""A short Python script that makes the run on screen again."""

from __future__ import annotations

import inspect
import textwrap
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

import boosting
from boosting import AdaBoostRun, BaggingRun, GradientRun, Run, datasets

from ..scene import Study

_FITS: dict[type, Callable[..., Any]] = {
    AdaBoostRun: boosting.adaboost,
    GradientRun: boosting.gradient_boost,
    BaggingRun: boosting.bagging,
}


def _literal(values: NDArray[Any]) -> str:
    """Built-in or drawn points, which hold no text of the visitor's."""
    rows = " ".join(f"{row!r},".replace(" ", "") for row in values.tolist())
    lines = textwrap.wrap(rows, 100, break_on_hyphens=False)
    return "[\n    " + "\n    ".join(lines) + "\n]"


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


def _call(run: Run) -> str:
    fit = _FITS[type(run)]
    defaults = inspect.signature(fit).parameters
    options = {
        name: name if name == "validation" else repr(it) for name, it in run.options.items() if it != {}
    }
    given = (
        f"{name}={it}"
        for name, it in options.items()
        if name == "rounds" or it != repr(defaults[name].default)
    )
    return f"boosting.{fit.__name__}({', '.join(['X', 'y', *given])})"


def script(study: Study[Any], m: int) -> str:
    run = study.run
    others = {name: it.run for name, it in study.compared().items() if it.run is not run}
    lines = [
        "import boosting",
        *["from boosting import Stump"] * bool(run.options.get("chosen")),
        _loading(study),
    ]
    if validation := run.options.get("validation"):
        lines.append(f"validation = ({', '.join(map(_literal, validation))})")
    lines += [
        "",
        f"run = {_call(run)}",
        f"state = run.at({min(m, run.rounds)})",
        "print(run)",
        "print(state)",
    ]
    if others:
        lines += ["", "others = {", *(f"    {name!r}: {_call(it)}," for name, it in others.items()), "}"]
        lines += ["for name, other in others.items():", "    print(name, other)"]
    return "\n".join([*lines, ""])
