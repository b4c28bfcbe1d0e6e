"""One open page: messages in, and what has changed of the frame out."""

from __future__ import annotations

import logging
from collections.abc import Callable, Mapping
from typing import Any

import htpy as h

from . import chrome, url
from .drawers import drawer
from .export.downloads import DOWNLOADS, File
from .export.offline import TooLargeError
from .frame import Frame, cards, html, page_facts
from .jobs import Job
from .lesson import Desk
from .playground.intake import Intake
from .playground.preview import preview
from .questions.drawer import questions
from .scene import AnyScene
from .sharing import share
from .store import Store

log = logging.getLogger("boosting")

MOST_ROWS_ON_THE_LOOP = 2000  # A round of a larger run can take long enough to hold up other visitors.

Stage = tuple[Frame, h.Node]


def _stage(scene: AnyScene, desk: Desk) -> Stage:
    """All that needs the run's state at a round: the cards, and any questions."""
    asking = desk.place.drawer == "questions"
    return cards(scene, desk), questions(scene, desk.lesson.questions) if asking else None


class Visit:
    def __init__(self, link: Mapping[str, str], language: str, wake: Callable[[], None]) -> None:
        self.store = Store(link, language, wake)
        self.intake = Intake(self.store, wake)
        self.address = ""  # of the page, as the browser sees it
        self.download: Job[File] | None = None
        self.drawing: Job[Stage] | None = None
        self.shown: Frame = {}
        self._wake = wake
        self._seen = 0  # the number of the last message handled
        self._drawing_for: object = None

    def handle(self, message: Mapping[str, Any]) -> None:
        self._seen = message.get("number", 0)
        match message["do"]:
            case "hello":
                # The page may have come from another process, so its frame is sent whole once.
                self.address, self.shown = message["address"], {}
            case "upload" | "choose" | "use":
                self.intake.handle(message)
            case "download":
                self._drop_download()
                make, scene, desk = DOWNLOADS[message["name"]], self.store.scene, self.store.desk
                self.download = Job()
                self.download.start(lambda progress: make(scene, desk, progress), self._wake)
            case "cancel":
                self._drop_download()
                self.intake.cancel()
                self.store.handle(message)
            case _:
                self.store.handle(message)

    def close(self) -> None:
        self.handle({"do": "cancel"})

    def news(self) -> Frame | None:
        """What the page has not been told yet. None while a job is about to answer."""
        self.intake.settle()
        self.store.settle()
        if (self.store.fit and self.store.fit.share is None) or not (stage := self._ready_stage()):
            return None
        file = self._finished_file()
        changes = {key: value for key, value in self.frame(stage).items() if self.shown.get(key) != value}
        self.shown |= changes
        return changes | {"seen": self._seen} | ({"file": file._asdict()} if file else {})

    def frame(self, stage: Stage | None = None) -> Frame:
        store = self.store
        scene, wanted, job, t = store.scene, store.wanted, store.fit or self.download, store.scene.t
        frame, contents = stage or _stage(scene, store.desk)
        if wanted.place.drawer == "share":
            contents = share(t, self.address, store.link, has_run=store.study.rounds > 0)
        elif wanted.place.drawer == "upload":
            contents = preview(t, self.intake)
        working = bool(store.fit or self.intake.job)
        return frame | {
            "html/top": html(chrome.top_bar(t, wanted)),
            "html/bar": html(chrome.lesson_bar(t, wanted)),
            "html/controls": html(chrome.controls(scene, store.desk)),
            "html/drawer": html(drawer(t, wanted, contents)),
            "html/notices": html(chrome.notices(t, store.refusals, job.share if job else None, store.desk)),
            "page": page_facts(scene, store.desk) | {"link": store.link, "fitting": working},
        }

    def _ready_stage(self) -> Stage | None:
        scene, desk = self.store.scene, self.store.desk
        if len(scene.study.data.y) <= MOST_ROWS_ON_THE_LOOP:
            self.drawing = None
            return _stage(scene, desk)
        wanted = (scene.study, scene.place.values(), scene.t.language)
        if self.drawing is None or (self.drawing.outcome.done() and self._drawing_for != wanted):
            self.drawing, self._drawing_for = Job(), wanted
            self.drawing.start(lambda _: _stage(scene, desk), self._wake)
        ready = self.drawing.outcome.done() and self._drawing_for == wanted
        return self.drawing.outcome.result() if ready else None

    def _drop_download(self) -> None:
        if self.download:
            self.download.cancel()
            self.download = None

    def _finished_file(self) -> File | None:
        if not (self.download and self.download.outcome.done()):
            return None
        outcome, self.download = self.download.outcome, None
        if error := outcome.exception():
            if not isinstance(error, TooLargeError):
                log.error("A download failed", exc_info=error)
            kind = "too_large" if isinstance(error, TooLargeError) else "download"
            self.store.refusals.append(url.Refusal("", "", kind))
            return None
        return outcome.result()
