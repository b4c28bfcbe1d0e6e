"""A visitor's uploaded table, from its bytes to the run. It stays in this object and goes nowhere else."""

from __future__ import annotations

import base64
import json
from collections.abc import Callable, Mapping
from typing import Any

from ..jobs import Job
from ..store import Store
from ..upload import Choices, Reading, Upload
from .fields import PlaySettings, choices_in, spell_reading

_LONGEST_NAME = 255
_FEWEST_ROWS_TO_SPLIT = 50  # A smaller table is an example to work through, and its test would say little.


class Intake:
    """Until the visitor presses Use, a file is only a preview, and the work on screen stays as it is."""

    def __init__(self, store: Store, wake: Callable[[], None]) -> None:
        self._store, self._wake = store, wake
        self._upload: Upload | None = None
        self._asked = Choices()
        self._resume = False
        self.job: Job[Reading] | None = None
        self.reading: Reading | None = None

    def handle(self, message: Mapping[str, Any]) -> None:
        settings = self._store.wanted.settings
        if not isinstance(settings, PlaySettings):
            return
        if message["do"] == "upload":
            name = " ".join(message["name"].split())[:_LONGEST_NAME]
            self._upload = Upload(base64.b64decode(message["content"]), name)
            # The file that a link asks for is read as it was before, and the run carries on.
            self._resume = settings.table is None and name == settings.file
            self._read(settings.choices() if self._resume else Choices())
        elif message["do"] == "choose":
            made = json.loads(spell_reading(self._asked) or "{}") | message["changes"]
            self._read(choices_in({name: it for name, it in made.items() if it is not None}))
        elif not self.job:
            self._use(afresh=True)

    def cancel(self) -> None:
        if self.job:
            self.job.cancel()
            self.job = None

    def settle(self) -> None:
        if self.job and self.job.outcome.done():
            self.reading, self.job = self.job.outcome.result(), None
            if self._resume:
                self._resume = False
                self._use(afresh=False)

    def _read(self, choices: Choices) -> None:
        self.cancel()
        if upload := self._upload:
            self._asked, self.job = choices, Job()
            self.job.start(lambda _: upload.read(choices), self._wake)

    def _use(self, afresh: bool) -> None:
        if not (self.reading and (table := self.reading.table)):
            return
        fields: dict[str, object] = {"file": self.reading.name, "reading": spell_reading(self._asked)}
        if afresh:
            holdout = PlaySettings.holdout if len(table.y) >= _FEWEST_ROWS_TO_SPLIT else 0
            fields |= {
                "holdout": holdout,
                "view": "model",
                "round": 0,
                "across": 0,
                "up": 0,
                "point": 0,
                "page": 1,
            }
        self._store.attach("table", table, data="file", drawer="none", **fields)
