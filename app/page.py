"""The Panel page: it carries a visitor's messages to their store, and frames back."""

from __future__ import annotations

import json
import zlib
from concurrent.futures import wait
from functools import cache
from pathlib import Path
from typing import Any

import panel as pn
from bokeh.document import Document
from bokeh.embed.bundle import extension_dirs
from panel.custom import JSComponent
from panel.io.resources import get_env
from panel.io.state import set_curdoc

from .fitting import PATIENCE
from .frame import Frame, frame_of
from .plot import plot_item
from .store import Store
from .text import preferred_language

STATIC = Path(__file__).parent.parent / "static"
# Bokeh serves the folders listed here, with no flag on the command line.
extension_dirs["boosting-lab"] = STATIC


class Wire(JSComponent):
    """The page's one live component. It draws nothing."""

    _esm = """
    export function render({ model }) {
      model.on("msg:custom", (changes) => lab.receive(JSON.parse(changes)))
      lab.connect((message) => model.send_msg(JSON.stringify(message)))
    }
    """


class Visit:
    def __init__(self, document: Document, link: dict[str, str], language: str) -> None:
        self._document = document
        self._seen = 0  # the number of the last message handled
        self._connected = False
        self.store = Store(link, language, wake=self._wake)
        if self.store.fit:
            wait([self.store.fit.outcome], timeout=PATIENCE / 3)
            self.store.settle()
        self.shown: Frame = frame_of(self.store)
        self.wire = Wire()  # type: ignore[no-untyped-call]
        self.wire.on_msg(self._receive)

    def close(self, _: object) -> None:
        self._connected = False
        if self.store.fit:
            self.store.fit.cancel()

    def _wake(self) -> None:
        if self._connected:
            self._document.add_next_tick_callback(self._refresh)

    def _receive(self, event: Any) -> None:
        message = json.loads(event.data)
        self._seen, self._connected = message["number"], True
        if message["do"] != "hello":
            self.store.handle(message)
        self._refresh()

    def _refresh(self) -> None:
        self.store.settle()
        if self.store.fit and self.store.fit.share is None:
            return  # A quick fit is about to answer.
        frame = frame_of(self.store)
        changes = {key: value for key, value in frame.items() if self.shown.get(key) != value}
        self.shown |= changes
        self.wire._send_msg(json.dumps(changes | {"seen": self._seen}, ensure_ascii=False, allow_nan=False))


@cache
def _template() -> Any:
    return get_env().from_string((Path(__file__).parent / "page.html").read_text(encoding="utf-8"))


@cache
def _static_version() -> int:
    """Changes with the files, so that browsers may keep them for good."""
    return zlib.crc32(b"".join(path.read_bytes() for path in sorted(STATIC.glob("*.*s"))))


def open_page(document: Document) -> None:
    """Fill a new visitor's document."""
    context: Any = document.session_context
    link = {
        name: values[-1].decode(errors="replace")
        for name, values in context.request.arguments.items()
        if not name.startswith("bokeh-")
    }
    visit = Visit(document, link, preferred_language(context.request.headers.get("Accept-Language", "")))
    document.on_session_destroyed(visit.close)

    with set_curdoc(document):
        pn.extension()  # Declaring no extensions keeps their scripts off the page.
        template = pn.Template(_template(), items={"wire": visit.wire}, location=False)
        # The first frame comes with the page, so the picture does not wait for the websocket.
        template.add_variable("first_frame", visit.shown)
        template.add_variable("plot_item", plot_item())
        template.add_variable("static_version", _static_version())
        template.server_doc(document, title="Boosting Lab", location=False)
