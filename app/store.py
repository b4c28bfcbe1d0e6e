"""One visitor's state, and how a message from their page changes it."""

from __future__ import annotations

import logging
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import wait
from dataclasses import replace
from typing import Any

from . import url
from .fitting import Fit, study_for
from .lesson import Desk, Gesture, Pointer
from .lessons import LESSONS
from .moves import MOVES
from .scene import AnyScene, Scene
from .text import LANGUAGES, Text

_FIRST_LESSON = next(iter(LESSONS))
_MOST_UNDOS = 200
log = logging.getLogger("boosting")


class Store:
    """`desk` is on screen. `wanted` differs from it only while `fit` is under way."""

    def __init__(self, link: Mapping[str, str], language: str, wake: Callable[[], None]) -> None:
        self.language = language
        self.language_chosen = False
        self.desk = self.wanted = LESSONS.get(link.get("lesson", ""), LESSONS[_FIRST_LESSON]).desk()
        self.study = study_for(self.desk)
        self.fit: Fit | None = None
        self.refusals: list[url.Refusal] = []
        self._wake = wake
        self._left: dict[str, Desk] = {}  # the place in each lesson visited
        self._waiting: deque[Mapping[str, Any]] = deque()
        self._history: deque[dict[str, Any]] = deque(maxlen=_MOST_UNDOS)
        self._undoable = False  # whether the next edit starts a new entry, as a drag's later ones do not
        self._opening = True
        self._set(link)
        self.settle()

    @property
    def scene(self) -> AnyScene:
        return Scene(self.study, self.desk.place, Text(self.language))

    @property
    def link(self) -> str:
        desk = self.wanted
        fields: dict[str, object] = {}
        if desk.lesson.name != _FIRST_LESSON:
            fields["lesson"] = desk.lesson.name
        if self.language_chosen:
            fields["lang"] = self.language
        place = desk.place
        if desk is self.desk:
            place = type(place)(**place.values() | {"round": self.scene.round, "step": self.scene.step})
        return url.query(**fields, **url.changes(desk.settings), **url.changes(place))

    def handle(self, message: Mapping[str, Any]) -> None:
        self.refusals = []
        self._undoable |= "pointer" not in message
        match message["do"]:
            case "set":
                self._set(url.fields_of(message["fields"]))
            case "preset" if message["name"] in self.wanted.lesson.presets:
                self._want(self.wanted.lesson.preset(message["name"], self.wanted.settings))
            case "undo":
                self._undo()
            case "cancel":
                self._waiting.clear()
                self._want(self.desk)
            case _:
                # Steps and gestures speak of a run, so they wait for the one on its way.
                self._waiting.append(message)
        self.settle()

    def settle(self) -> None:
        """Show a fit that has finished, then do what waited for it."""
        while self.fit.outcome.done() if self.fit else self._waiting:
            if self.fit:
                self._finish(self.fit)
            else:
                self._set(url.fields_of(url.query(**self._answer(self._waiting.popleft()))))
        if self._opening and not self.fit:
            self._opening = False
            self._check_place()

    def wait(self, seconds: float | None = None) -> None:
        """Block until the fit under way is on screen, or for `seconds`."""
        while self.fit and wait([self.fit.outcome], seconds).done:
            self.settle()

    def attach(self, name: str, attachment: object, **fields: object) -> None:
        """Set `fields`, and a setting that no link can hold."""
        desk, self.refusals = self.wanted.changed(url.fields_of(url.query(**fields)))
        setattr(desk.settings, name, attachment)
        self._undoable = True
        self._want(desk)
        self.settle()

    def _undo(self) -> None:
        settings = self.wanted.settings
        if settings.undoable and self._history:
            self._undoable = False
            self._want(
                replace(self.wanted, settings=type(settings)(**settings.values() | self._history.pop()))
            )

    def _remember(self, new: Desk) -> None:
        old = self.wanted.settings
        earlier = {name: getattr(old, name) for name in old.undoable}
        edited = new.lesson is self.wanted.lesson and not earlier.items() <= new.settings.values().items()
        if edited and self._undoable:
            self._history.append(earlier)
            self._undoable = False

    def _answer(self, message: Mapping[str, Any]) -> Mapping[str, object]:
        self._undoable |= message.get("pointer", {}).get("phase") == "down"
        if move := MOVES.get(message["do"]):
            return move(self.scene)
        gesture: Gesture | None = self.desk.lesson.gestures.get(message["do"])
        return gesture(self.scene, Pointer(**message["pointer"])) if gesture else {}

    def _set(self, texts: Mapping[str, str]) -> None:
        fields, desk = dict(texts), self.wanted
        if language := self._take(fields, "lang", LANGUAGES):
            self.language, self.language_chosen = language, True
        if (name := self._take(fields, "lesson", tuple(LESSONS))) and name != desk.lesson.name:
            self._left[self.desk.lesson.name] = self.desk
            desk = self._left.get(name) or LESSONS[name].desk()
        desk, refusals = desk.changed(fields)
        self.refusals += refusals
        self._want(desk)

    def _take(self, fields: dict[str, str], name: str, allowed: tuple[str, ...]) -> str | None:
        value = fields.pop(name, None)
        if value is None or value in allowed:
            return value
        self.refusals.append(url.Refusal(name, value, "choice", ", ".join(allowed)))
        return None

    def _want(self, desk: Desk) -> None:
        self._remember(desk)
        self.wanted = desk
        if self.fit and self.fit.key != desk.fit_key:
            self.fit.cancel()
            self.fit = None
        if desk.fit_key == self.desk.fit_key:
            self.desk = desk
        elif not self.fit:
            self.fit = Fit(desk, self._wake)

    def _finish(self, fit: Fit) -> None:
        self.fit = None
        try:
            self.study, self.desk = fit.study(), self.wanted
        except Exception:
            log.exception("A fit failed in the lesson %s", self.wanted.lesson.name)
            self.refusals.append(url.Refusal("", "", "fit"))
            self.wanted = self.desk

    def _check_place(self) -> None:
        """Name the fields of a link that point past the end of its run or its data."""
        place, rounds, size = self.desk.place, self.study.rounds, len(self.study.data.y)
        if place.round > rounds:
            self.refusals.append(url.Refusal("round", str(place.round), "past_round", str(rounds)))
        if place.point > size:
            self.refusals.append(url.Refusal("point", str(place.point), "integer", f"1 … {size}"))
            place.point = 0
