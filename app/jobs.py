"""Slow work runs beside the server's loop, so that one visitor's job holds up nobody's steps."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from typing import Generic, TypeVar

from .lesson import Progress

PATIENCE = 0.3  # seconds before a job shows its progress
_REPORT_EVERY = 0.1

_Result = TypeVar("_Result")


class Job(Generic[_Result]):
    def __init__(self) -> None:
        self.share: float | None = None  # known once the job has outlasted our patience
        self.outcome: Future[_Result] = Future()
        self._cancelled = False

    def start(self, work: Callable[[Progress], _Result], wake: Callable[[], None]) -> None:
        """`wake` is called, from the job's thread, whenever there is news."""
        next_report = time.monotonic() + PATIENCE

        def report(share: float) -> None:
            nonlocal next_report
            if self._cancelled:
                raise CancelledError
            if time.monotonic() > next_report:
                self.share, next_report = share, time.monotonic() + _REPORT_EVERY
                wake()

        def run() -> None:
            try:
                self.outcome.set_result(work(report))
            except Exception as error:
                self.outcome.set_exception(error)
            if not self._cancelled:
                wake()

        threading.Thread(target=run, daemon=True).start()

    def cancel(self) -> None:
        self._cancelled = True
