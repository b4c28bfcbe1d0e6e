"""Serving the lessons on Bokeh's own server, without Panel's command line."""

from __future__ import annotations

import errno
import gc
import sys
from collections.abc import Sequence

from bokeh.server.server import Server

from .page import open_page


class PortInUseError(OSError):
    pass


def listen(interface: str, port: int, hosts: Sequence[str] = ()) -> Server:
    """A started server, whose loop is still to be run. Pages may reach it as localhost or as `hosts`."""
    # A thread that is fitting hands the interpreter back to the steps this often.
    sys.setswitchinterval(0.0005)
    gc.freeze()  # What is loaded by now lives for good, so collections need not pause to walk it.
    origins = [f"{host}:{port}" for host in ("localhost", "127.0.0.1", *hosts)]
    try:
        server = Server({"/app": open_page}, port=port, address=interface, allow_websocket_origin=origins)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise PortInUseError(f"Port {port} is in use. Choose another with --port.") from error
        raise
    server.start()
    return server
