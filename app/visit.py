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
from .playground.intake import Intake
from .playground.preview import preview
from .questions.drawer import questions
from .sharing import share
from .store import Store

log = logging.getLogger("boosting")


class Visit:
    def __init__(self, link: Mapping[str, str], language: str, wake: Callable[[], None]) -> None:
        self.store = Store(link, language, wake)
        self.intake = Intake(self.store, wake)
        self.address = ""  # of the page, as the browser sees it
        self.download: Job[File] | None = None
        self.shown: Frame = {}
        self._wake = wake
        self._seen = 0  # the number of the last message handled

    def handle(self, message: Mapping[str, Any]) -> None:
        self._seen = message.get("number", 0)
        if message["do"] in ("download", "cancel") and self.download:
            self.download.cancel()
            self.download = None
        if message["do"] == "cancel":
            self.intake.cancel()
        if message["do"] in ("upload", "choose", "use"):
            self.intake.handle(message)
        elif message["do"] == "hello":
            # The page may have come from another process, so its frame is sent whole once.
            self.address, self.shown = message["address"], {}
        elif message["do"] == "download":
            make, scene, desk = DOWNLOADS[message["name"]], self.store.scene, self.store.desk
            self.download = Job()
            self.download.start(lambda progress: make(scene, desk, progress), self._wake)
        else:
            self.store.handle(message)

    def close(self) -> None:
        for job in (self.store.fit, self.download, self.intake.job):
            if job:
                job.cancel()

    def frame(self) -> Frame:
        store = self.store
        scene, wanted, job = store.scene, store.wanted, store.fit or self.download
        t = scene.t
        return cards(scene, store.desk) | {
            "html/top": html(chrome.top_bar(t, wanted)),
            "html/bar": html(chrome.lesson_bar(t, wanted)),
            "html/controls": html(chrome.controls(scene, store.desk)),
            "html/drawer": html(drawer(t, wanted, self._drawer_contents())),
            "html/notices": html(chrome.notices(t, store.refusals, job.share if job else None, store.desk)),
            "page": page_facts(scene, store.desk)
            | {"link": store.link, "fitting": bool(store.fit or self.intake.job)},
        }

    def _drawer_contents(self) -> h.Node:
        store = self.store
        if store.wanted.place.drawer == "share":
            return share(store.scene.t, self.address, store.link, has_run=store.study.rounds > 0)
        if store.wanted.place.drawer == "upload":
            return preview(store.scene.t, self.intake)
        if store.wanted.place.drawer == "questions" and store.desk.lesson.questions:
            return questions(store.scene, store.desk.lesson.questions)
        return None

    def news(self) -> Frame | None:
        """What the page has not been told yet. None while a quick fit is about to answer."""
        self.intake.settle()
        self.store.settle()
        if self.store.fit and self.store.fit.share is None:
            return None
        file = self._finished_file()
        changes = {key: value for key, value in self.frame().items() if self.shown.get(key) != value}
        self.shown |= changes
        return changes | {"seen": self._seen} | ({"file": file._asdict()} if file else {})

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
