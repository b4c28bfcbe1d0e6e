"""What a view is given (a scene of a study) and what it answers (a card)."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache, partial, wraps
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, cast

from htpy import Node

from boosting import Run
from boosting.datasets import Dataset

from .chart import Chart
from .settings import STEPS, Place, Settings
from .text import Text

RunT = TypeVar("RunT", bound=Run, covariant=True)
StudyT = TypeVar("StudyT", bound="Study[Any]", covariant=True)
PlaceT = TypeVar("PlaceT", bound=Place, covariant=True)
_Study = TypeVar("_Study", bound="Study[Any]")
_Rest = ParamSpec("_Rest")
_Key = TypeVar("_Key", bound=Hashable)
_Result = TypeVar("_Result")


@dataclass(frozen=True, eq=False)
class Study(Generic[RunT]):
    """All that follows from the settings. Visitors share it, so nothing changes it.

    A lesson that compares runs adds them in a subclass.
    """

    settings: Settings
    data: Dataset
    run: RunT
    memo: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

    @property
    def rounds(self) -> int:
        return self.run.rounds

    def compared(self) -> Mapping[str, Any]:
        """By name, any studies of the same data that step together with this one."""
        return {}

    def loading(self) -> str | None:
        """Python that sets X and y, for data that a script should neither name nor write out."""
        return None


def per_study(
    compute: Callable[Concatenate[_Study, _Rest], _Result],
) -> Callable[Concatenate[_Study, _Rest], _Result]:
    """Remember `compute(study, *args)` for as long as the study lives."""

    @wraps(compute)
    def remembered(study: _Study, /, *args: _Rest.args, **kwargs: _Rest.kwargs) -> _Result:
        key = (compute, *args, *kwargs.items())
        if key not in study.memo:
            study.memo[key] = compute(study, *args, **kwargs)
        return cast(_Result, study.memo[key])

    return remembered


def lately_per_study(
    compute: Callable[[_Study, _Key], _Result],
) -> Callable[[_Study, _Key], _Result]:
    """As `per_study`, for a key that can take too many values to remember them all."""
    recent = per_study(lambda study: lru_cache(maxsize=4)(partial(compute, study)))
    return lambda study, key: recent(study)(key)


@dataclass(frozen=True)
class Scene(Generic[StudyT, PlaceT]):
    study: StudyT
    place: PlaceT
    t: Text

    @property
    def round(self) -> int:
        # The place keeps its round, so that passing through a shorter run does not lose it.
        return min(self.place.round, self.study.rounds)

    @property
    def step(self) -> int:
        """How many of this round's steps are done."""
        return self.place.step if self.place.stepping and 0 < self.round == self.place.round else STEPS

    @property
    def at_end(self) -> bool:
        return self.round == self.study.rounds and self.step == STEPS

    @property
    def point(self) -> int | None:
        """The row being followed."""
        return self.place.point - 1 if 0 < self.place.point <= len(self.study.data.y) else None

    def reached(self, step: int) -> int:
        """The last round whose `step` is done."""
        return self.round if self.step >= step else self.round - 1


@dataclass(frozen=True)
class Card:
    """One panel. From the top: title and legend, body, charts, foot."""

    title: Node = None
    legend: Node = None
    body: Node = None
    charts: tuple[Chart, ...] = ()
    foot: Node = None
    grow: float = 1  # its share of the column's spare height; 0 takes only what it needs
    style: str = ""  # a CSS class


AnyScene = Scene[Study[Any], Place]
View = Callable[[Any], Card]
