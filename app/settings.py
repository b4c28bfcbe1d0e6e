"""What a visitor can change. Each field is declared once: its widget, label, check and link follow.

`Settings` decide the fit. A `Place` is where the visitor stands in it, and causes a refit only on
moving to a screen that has a fit of its own.
A field with a negative precedence has no widget in the drawer.
"""

from __future__ import annotations

from typing import Any, ClassVar

import param

from boosting import datasets

MAX_ROUNDS = 1000
STEPS = 4
DATA_FIELDS = ("data", "classes", "size", "noise", "flips", "seed")


def choice(*options: str, **kwargs: Any) -> Any:
    """One of a few words. The first is the default."""
    return param.Selector(default=options[0], objects=list(options), **kwargs)


class Attachment(param.Parameter):  # type: ignore[type-arg]
    """Something of the visitor's own, which no link sets or holds."""


class Fields(param.Parameterized):
    # Fields that go back to their defaults when the data change, and when the round or screen does.
    of_data: ClassVar[tuple[str, ...]] = ()
    of_round: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def declared(cls) -> dict[str, Any]:
        """The fields of the link."""
        fields = cls.param.objects(False).items()
        return {name: it for name, it in fields if name != "name" and not isinstance(it, Attachment)}

    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.param if name != "name"}


class Settings(Fields):
    undoable: ClassVar[tuple[str, ...]] = ()  # the fields that Undo puts back
    hides_idle: ClassVar[bool] = False  # for want of room in the drawer

    data = choice(*datasets.CLASSES)
    size = param.Integer(40, bounds=(4, 2000), softbounds=(10, 400), step=2)
    noise = param.Number(0.15, bounds=(0, 2), softbounds=(0, 0.6), step=0.01)
    flips = param.Number(0.0, bounds=(0, 0.5), step=0.01)
    seed = param.Integer(0, bounds=(0, 999_999), softbounds=(0, 999))
    rounds = param.Integer(8, bounds=(1, MAX_ROUNDS), softbounds=(1, 200))
    depth = param.Integer(1, bounds=(1, 6))
    rate = param.Number(1.0, bounds=(0.001, 1), softbounds=(0.01, 1), step=0.01)

    @property
    def private(self) -> bool:
        """Whether these hold a visitor's own data, which must enter nothing that is shared."""
        return False

    @property
    def learner(self) -> str:
        return "stump" if self.depth == 1 else "tree"

    def dataset(self) -> datasets.Dataset:
        return datasets.load(self.data, self.size, self.noise, self.flips, self.seed)

    def idle(self) -> set[str]:
        """The fields that have no effect, given the others."""
        if self.data in datasets.TABLES:
            return {"size", "noise", "flips", "seed"}
        return {"flips"} if self.data in datasets.CURVES else set()

    def misfits(self) -> set[str]:
        """The fields that are valid alone but not with the others."""
        return set()


class Place(Fields):
    of_data: ClassVar[tuple[str, ...]] = ("point", "page")
    whole_rounds: ClassVar[tuple[str, ...]] = ()  # the screens that have no steps to show

    round = param.Integer(0, bounds=(0, MAX_ROUNDS))
    step = param.Integer(STEPS, bounds=(1, STEPS))
    stepwise = param.Boolean(False)
    view = choice("picture")
    drawer = choice("none", "settings", "notes", "keys", "share", "questions")
    point = param.Integer(0, bounds=(0, 100_000))  # counted from 1; 0 follows none
    question = param.Integer(1, bounds=(1, 9))
    answer = param.String("", regex=r"\A.{0,30}\Z")
    page = param.Integer(1, bounds=(1, 100_000))

    @property
    def has_steps(self) -> bool:
        return self.view not in self.whole_rounds

    @property
    def stepping(self) -> bool:
        return self.stepwise and self.has_steps
