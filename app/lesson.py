"""The shape of a lesson's declaration, and a visitor's choices within one."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from htpy import Node

from . import url
from .questions.problem import Question
from .scene import Study, View
from .settings import DATA_FIELDS, Fields, Place, Settings

# Told the share of a fit that is done. It raises to cancel the fit.
Progress = Callable[[float], None]


@dataclass(frozen=True)
class Pointer:
    """A press, drag or release on a chart, in the chart's own coordinates."""

    x: float
    y: float
    point: int | None  # the id of the point under it
    phase: str  # "down", "move" or "up"


# Answers a pointer on a scene with the fields to change.
Gesture = Callable[[Any, Pointer], Mapping[str, object]]


@dataclass(frozen=True)
class Screen:
    columns: tuple[tuple[View, ...], ...]
    widths: tuple[float, ...] = (55, 45)
    strip: View | None = None  # full width, under the columns
    fit: Callable[[Any, Progress], Study[Any]] | None = None  # in place of the lesson's
    unused: tuple[str, ...] = ()  # settings that do not affect it, and so are not offered
    staged: str = ""  # settings that it would look empty without, for the clicker and the offline file
    live: bool = False  # whether it is nothing without the server


@dataclass(frozen=True, eq=False)
class Lesson:
    """Its words are in `lessons/<name>.<language>.toml`."""

    name: str
    number: int  # its place in the course
    settings: type[Settings]
    place: type[Place]
    fit: Callable[[Any, Progress], Study[Any]]
    screens: Mapping[str, Screen]  # by `place.view`
    presets: Mapping[str, str]  # name -> link fields
    sources: tuple[Callable[..., Any], ...]  # shown in the notes
    questions: Mapping[str, Question]
    gestures: Mapping[str, Gesture] = field(default_factory=dict)
    buttons: tuple[Callable[[Any], Node], ...] = ()  # beside the common controls
    detour: Callable[[Any], Screen | None] = lambda _: None  # a screen that stands in for the chosen one

    def desk(self) -> Desk:
        return Desk(self, self.settings(), self.place())

    def preset(self, name: str, current: Settings) -> Desk:
        """From the defaults, but with the visitor's own drawing and table still at hand."""
        own = {it: getattr(current, it) for it in current.undoable if it != "data"}
        return Desk(self, self.settings(**own), self.place()).changed(url.fields_of(self.presets[name]))[0]


@dataclass(frozen=True)
class Desk:
    lesson: Lesson
    settings: Settings
    place: Place

    @property
    def fit(self) -> Callable[[Any, Progress], Study[Any]]:
        return self.lesson.screens[self.place.view].fit or self.lesson.fit

    @property
    def fit_key(self) -> tuple[object, ...]:
        return (self.fit, *self.settings.values().items())

    def staging(self, view: str) -> dict[str, str]:
        """The fields that go to a screen and give it something to show, leaving the visitor's own choices."""
        staged = url.fields_of(self.lesson.screens[view].staged)
        return {"view": view} | {
            name: it for name, it in staged.items() if name not in url.changes(self.settings)
        }

    def changed(self, texts: Mapping[str, str]) -> tuple[Desk, list[url.Refusal]]:
        """Apply the good fields and name the bad ones."""
        given, refusals = url.read(self.lesson.settings, texts)
        moves, refused_moves = url.read(self.lesson.place, texts)
        known = self.settings.declared() | self.place.declared()
        refusals += refused_moves
        refusals += [url.Refusal(name, text, "unknown") for name, text in texts.items() if name not in known]

        new_data = any(given[name] != getattr(self.settings, name) for name in DATA_FIELDS if name in given)
        new_round = any(
            moves[name] != getattr(self.place, name) for name in ("round", "view") if name in moves
        )

        def kept(fields: Fields) -> dict[str, Any]:
            stale = (fields.of_data if new_data else ()) + (fields.of_round if new_round else ())
            # An answer belongs to one question on one run.
            stale += ("answer",) if texts.keys() - {"point", "drawer"} else ()
            return {name: value for name, value in fields.values().items() if name not in stale}

        settings = self.lesson.settings(**kept(self.settings) | given)
        for name in sorted(settings.misfits()):
            refusals.append(url.Refusal(name, url.spell(getattr(settings, name)), "misfit"))
            setattr(settings, name, known[name].default)
        return Desk(self.lesson, settings, self.lesson.place(**kept(self.place) | moves)), refusals
