"""The Panel page: it carries a visitor's messages to the server, and frames back."""

from __future__ import annotations

import json
import zlib
from functools import cache
from pathlib import Path
from typing import Any

import panel as pn
from bokeh.document import Document
from bokeh.embed.bundle import extension_dirs
from panel.custom import JSComponent
from panel.io.resources import get_env
from panel.io.state import set_curdoc

from .assets import SCRIPTS, SKELETON, STATIC, STYLESHEETS
from .plot import plot_item
from .text import preferred_language
from .visit import Visit

# Bokeh serves the folders listed here, with no flag on the command line.
extension_dirs["boosting-lab"] = STATIC

_FIRST_FIT_WAIT = 0.1  # seconds; a slower link opens on the defaults and shows its progress


class Wire(JSComponent):
    """The page's one live component. It draws nothing."""

    _esm = "export function render({ model, view }) { connection.open(model, view.model.document) }"


def _send_without_delay(document: Document) -> None:
    """Bokeh writes a message in three parts, and TCP would hold the last two back for 40 ms."""
    context: Any = document.session_context
    for connection in context.session._subscribed_connections:
        connection._socket.set_nodelay(True)


class Line:
    """Joins a visit to its document. Panel lets a message overtake another, so each is numbered."""

    def __init__(self, document: Document, link: dict[str, str], language: str) -> None:
        self._document = document
        self._connected = False
        self._early: dict[int, dict[str, Any]] = {}
        self._handled = self._sent = 0
        self.visit = Visit(link, language, wake=self._wake)
        self.visit.store.wait(_FIRST_FIT_WAIT)
        self.visit.shown = self.visit.frame()
        self.wire = Wire()  # type: ignore[no-untyped-call]
        self.wire.on_msg(self._receive)

    def close(self, _: object) -> None:
        self._connected = False
        self.visit.close()

    def _wake(self) -> None:
        if self._connected:
            self._document.add_next_tick_callback(self._send_news)

    def _receive(self, event: Any) -> None:
        if not self._connected:
            self._connected = True
            _send_without_delay(self._document)
        if event.data == "ping":
            self.wire._send_msg("pong")
            return
        arrival = json.loads(event.data)
        self._early[arrival["number"]] = arrival
        while message := self._early.pop(self._handled + 1, None):
            self._handled += 1
            self.visit.handle(message)
            self._send_news()

    def _send_news(self) -> None:
        if news := self.visit.news():
            text = json.dumps(news | {"number": self._sent + 1}, ensure_ascii=False, allow_nan=False)
            self._sent += 1
            self.wire._send_msg(text)


@cache
def _template() -> Any:
    shared = {
        "stylesheets": STYLESHEETS,
        "scripts": (*SCRIPTS, "connection.js", "upload.js"),
        "skeleton": SKELETON,
        "plot_item": plot_item(),
        # Changes with the files, so that browsers may keep them for good.
        "static_version": zlib.crc32(b"".join(path.read_bytes() for path in sorted(STATIC.glob("*.*s")))),
    }
    return get_env().from_string((Path(__file__).parent / "page.html").read_text(encoding="utf-8"), shared)


def open_page(document: Document) -> None:
    """Fill a new visitor's document."""
    context: Any = document.session_context
    link = {
        name: values[-1].decode(errors="replace")
        for name, values in context.request.arguments.items()
        if not name.startswith("bokeh-")
    }
    line = Line(document, link, preferred_language(context.request.headers.get("Accept-Language", "")))
    document.on_session_destroyed(line.close)
    # The page comes back by reloading its link, which outlives both the session and the server.
    document.config.update(reconnect_session=False, notify_connection_status=False)

    with set_curdoc(document):
        pn.extension(browser_info=False)  # Declaring no extensions keeps their scripts off the page.
        line.wire.server_doc(document, title="Boosting Lab", location=False)
    # Panel's own stylesheets are not needed, and under --num-procs it would fetch them from a CDN.
    document.roots[0].update(stylesheets=[])
    document.template = _template()
    # The first frame comes with the page, so the picture does not wait for the websocket.
    document.template_variables["first_frame"] = line.visit.shown
