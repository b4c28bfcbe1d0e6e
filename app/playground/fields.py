"""The playground's settings and place."""

from __future__ import annotations

import json
from dataclasses import asdict
from typing import Any, ClassVar

import param

from boosting import datasets

from ..settings import Attachment, Place, Settings, choice
from ..upload import Choices
from . import drawing
from .drawing import Drawing

BUILT_IN = (*datasets.CLASSES, "lihang", "watermelon", "toy", *datasets.CURVES, "lihang82", "rent")
NUMERIC = (*datasets.CURVES, "lihang82", "rent")
_NEWTON_FIELDS = {"newton", "l2", "min_gain", "child_weight"}
_GRADIENT_FIELDS = {
    "loss",
    "class_loss",
    "quantile",
    "init",
    "subsample",
    "growth",
    "leaves",
    *_NEWTON_FIELDS,
}


def made_in(choices: Choices) -> dict[str, Any]:
    """The choices that were not left to the reader."""
    return {name: it for name, it in asdict(choices).items() if it != getattr(Choices(), name)}


def spell_reading(choices: Choices) -> str:
    made = made_in(choices)
    return json.dumps(made, ensure_ascii=False, separators=(",", ":")) if made else ""


def choices_in(made: Any) -> Choices:
    """From JSON's types. Raises ValueError unless each is a choice of the right kind."""
    kinds = {"header": int, "match_case": bool}
    kinds |= dict.fromkeys(("features", "leave_out", "as_categories", "as_numbers"), list)
    if not isinstance(made, dict) or made.keys() - asdict(Choices()).keys():
        raise ValueError(made)
    for name, it in made.items():
        if type(it) is not kinds.get(name, str) or (type(it) is list and {*map(type, it)} - {str}):
            raise ValueError(name)
    fields: dict[str, Any] = {name: tuple(it) if type(it) is list else it for name, it in made.items()}
    return Choices(**fields)


class PlaySettings(Settings):
    undoable: ClassVar[tuple[str, ...]] = ("data", "points", "file", "reading", "table")
    hides_idle: ClassVar[bool] = True

    data = choice("penguins", "drawn", "file", *BUILT_IN)
    size = param.Integer(100)
    rounds = param.Integer(20)
    holdout = param.Number(0.25, bounds=(0, 0.5), step=0.05)
    algorithm = choice("adaboost", "gradient", "bagging")
    sampling = choice("reweight", "resample")
    loss = choice("squared", "absolute", "huber", "quantile")
    class_loss = choice("log", "exponential")
    quantile = param.Number(0.9, bounds=(0.01, 0.99), step=0.01)
    init = choice("best", "zero")
    subsample = param.Number(1.0, bounds=(0.1, 1), step=0.05)
    colsample = param.Number(1.0, bounds=(0.1, 1), step=0.05)
    bins = param.Integer(0, bounds=(0, 255))
    growth = choice("depthwise", "leafwise", "symmetric")
    leaves = param.Integer(8, bounds=(2, 64))
    newton = param.Boolean(False)
    l2 = param.Number(0.0, bounds=(0, 1e6), softbounds=(0, 20), step=0.5)
    min_gain = param.Number(0.0, bounds=(0, 1e12), softbounds=(0, 5), step=0.05)
    child_weight = param.Number(0.0, bounds=(0, 1e6), softbounds=(0, 10), step=0.25)

    points = param.String("", regex=drawing.PATTERN, precedence=-1)
    # An uploaded table stays out of the link, which keeps only its name and how it was read.
    file = param.String("", regex=r"\A.{0,255}\Z", precedence=-1)
    reading = param.String("", regex=r"\A.{0,20000}\Z", precedence=-1)
    table = Attachment()

    @property
    def private(self) -> bool:
        return bool(self.points or self.file or self.table)

    @property
    def learner(self) -> str:
        return super().learner if self.method == "adaboost" else "tree"

    @property
    def numeric(self) -> bool:
        if self.data == "file":
            return self.table is not None and self.table.task == "numbers"
        return self.drawing().numeric if self.data == "drawn" else self.data in NUMERIC

    @property
    def method(self) -> str:
        """AdaBoost needs classes, so on numbers gradient boosting stands in for it."""
        return "gradient" if self.algorithm == "adaboost" and self.numeric else str(self.algorithm)

    def drawing(self) -> Drawing:
        return Drawing.read(self.points)

    def choices(self) -> Choices:
        return choices_in(json.loads(self.reading or "{}"))

    def idle(self) -> set[str]:
        own = self.data in ("penguins", "drawn", "file")
        idle = (super().idle() | ({"size", "noise", "flips"} if own else set())) - {"seed"}
        idle |= set() if self.data in ("penguins", "file") else {"holdout"}
        if self.method == "adaboost":
            return idle | _GRADIENT_FIELDS | {"colsample"}
        if self.method == "bagging":
            return idle | _GRADIENT_FIELDS | {"sampling", "rate"}
        idle |= {"sampling", "class_loss" if self.numeric else "loss"}
        idle |= set() if self.numeric and self.loss == "quantile" else {"quantile"}
        idle |= set() if self.growth == "leafwise" else {"leaves"}
        # Only a loss that curves has a second order.
        return idle | (_NEWTON_FIELDS if self.numeric and self.loss != "squared" else set())

    def misfits(self) -> set[str]:
        found = set()
        for name, read in (("points", self.drawing), ("reading", self.choices)):
            try:
                read()
            except (ValueError, RecursionError):
                found.add(name)
        return found


class PlayPlace(Place):
    of_data: ClassVar[tuple[str, ...]] = (*Place.of_data, "across", "up")

    view = choice("model", "draw", "features", "table")
    drawer = choice(*Place.param.drawer.objects, "upload")
    # The features on the axes, counted from 1. With 0, the most important are.
    across = param.Integer(0, bounds=(0, 200))
    up = param.Integer(0, bounds=(0, 200))
    tool = choice("add", "relabel", "erase")
    pen = param.Integer(1, bounds=(0, drawing.MOST_CLASSES - 1))
    heat = param.Number(1.0, bounds=(drawing.heat_value(0), drawing.heat_value(63)), step=0.05)
    held = param.Integer(0, bounds=(0, drawing.MOST_POINTS))  # the point being dragged, from 1
