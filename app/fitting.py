"""Fits run beside the server's loop, so that one visitor's long fit holds up nobody's steps."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from typing import Any

from cachetools import LRUCache

from .lesson import Desk
from .scene import Study

PATIENCE = 0.3  # seconds before a fit shows its progress
_REPORT_EVERY = 0.1

# Weighed in rounds and rows, which a study's memory follows. Only the server's loop touches it.
_studies: LRUCache[tuple[object, ...], Study[Any]] = LRUCache(
    20_000, getsizeof=lambda study: 100 + study.rounds * study.settings.depth + len(study.data.y) // 10
)


def study_for(desk: Desk) -> Study[Any]:
    """Fit at once, unless it is done already. For defaults, which are quick."""
    if desk.fit_key not in _studies:
        _studies[desk.fit_key] = desk.lesson.fit(desk.settings, lambda _: None)
    return _studies[desk.fit_key]


class Fit:
    """One study on its way. `wake` is called, from the fit's thread, whenever there is news."""

    def __init__(self, desk: Desk, wake: Callable[[], None]) -> None:
        self.key = desk.fit_key
        self.share: float | None = None  # known once the fit has outlasted our patience
        self.outcome: Future[Study[Any]] = Future()
        self._wake = wake
        self._cancelled = False
        self._next_report = time.monotonic() + PATIENCE
        if self.key in _studies:
            self.outcome.set_result(_studies[self.key])
        else:
            threading.Thread(target=self._run, args=(desk,), daemon=True).start()

    def cancel(self) -> None:
        self._cancelled = True

    def study(self) -> Study[Any]:
        """The finished study, or the fit's own error."""
        _studies[self.key] = study = self.outcome.result()
        return study

    def _run(self, desk: Desk) -> None:
        try:
            self.outcome.set_result(desk.lesson.fit(desk.settings, self._report))
        except Exception as error:
            self.outcome.set_exception(error)
        if not self._cancelled:
            self._wake()

    def _report(self, share: float) -> None:
        if self._cancelled:
            raise CancelledError
        if time.monotonic() > self._next_report:
            self.share, self._next_report = share, time.monotonic() + _REPORT_EVERY
            self._wake()
