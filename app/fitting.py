"""Fitting a desk's study, once for all the visitors who ask for the same."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from cachetools import LRUCache

from .frame import cards
from .jobs import Job
from .lesson import Desk, Progress
from .scene import Scene, Study
from .text import LANGUAGES, Text

# Weighed in rounds and rows, which a study's memory follows. Only the server's loop touches it.
_studies: LRUCache[tuple[object, ...], Study[Any]] = LRUCache(
    20_000, getsizeof=lambda study: 100 + study.rounds * study.settings.depth + len(study.data.y) // 10
)


def study_for(desk: Desk) -> Study[Any]:
    """Fit at once, unless it is done already. For defaults, which are quick."""
    if desk.fit_key not in _studies:
        _studies[desk.fit_key] = desk.fit(desk.settings, lambda _: None)
    return _studies[desk.fit_key]


class Fit(Job[Study[Any]]):
    """One study on its way."""

    def __init__(self, desk: Desk, wake: Callable[[], None]) -> None:
        super().__init__()
        self.key, self._private = desk.fit_key, desk.settings.private
        if self.key in _studies:
            self.outcome.set_result(_studies[self.key])
        else:
            self.start(partial(self._work, desk), wake)

    def _work(self, desk: Desk, progress: Progress) -> Study[Any]:
        study = desk.fit(desk.settings, progress)
        if self.share is not None:
            # What views remember of a large study is slow to work out too, so that happens here.
            cards(Scene(study, desk.place, Text(LANGUAGES[0])), desk)
        return study

    def study(self) -> Study[Any]:
        """The finished study, or the fit's own error."""
        study = self.outcome.result()
        if not self._private:
            _studies[self.key] = study
        return study
