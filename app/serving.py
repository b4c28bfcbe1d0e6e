"""Serving the lessons without Panel's command line."""

from __future__ import annotations

import contextlib
import webbrowser

from bokeh.server.server import Server

from .page import open_page


def serve(port: int, show: bool) -> None:
    """Serve this computer alone, until Ctrl-C."""
    origins = [f"localhost:{port}", f"127.0.0.1:{port}"]
    server = Server({"/app": open_page}, port=port, address="127.0.0.1", allow_websocket_origin=origins)
    server.start()
    address = f"http://localhost:{port}/app"
    print(f"Boosting Lab is at {address}  (Ctrl-C stops it)", flush=True)
    if show:
        webbrowser.open(address)
    with contextlib.suppress(KeyboardInterrupt):
        server.io_loop.start()
