"""`boosting serve`."""

from __future__ import annotations

import argparse
import contextlib
import sys
import webbrowser
from typing import Any


def _port(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port: use a whole number from 1 to 65534")
    return int(text)


def _serve(arguments: argparse.Namespace) -> None:
    # Imported here because Panel takes a second to load, which the other commands should not cost.
    from .classroom import students_served
    from .serving import PortInUseError, listen

    try:
        with contextlib.ExitStack() as running, contextlib.suppress(KeyboardInterrupt):
            server = listen("127.0.0.1", arguments.port)
            if arguments.classroom:
                links = running.enter_context(students_served(arguments.port + 1, arguments.address))
                print("Students join at " + " or ".join(links) if links else _NO_NETWORK)
            address = f"http://localhost:{arguments.port}/app"
            print(f"Boosting Lab is at {address}  (Ctrl-C stops it)", flush=True)
            if not arguments.no_show:
                webbrowser.open(address)
            server.io_loop.start()
    except PortInUseError as error:
        sys.exit(str(error))


_NO_NETWORK = "This computer is on no network, so students cannot join. Connect it, and start again."


def add_to(commands: Any) -> None:
    serve = commands.add_parser("serve", help="show the lessons in a browser")
    serve.add_argument("--port", type=_port, default=5006, help="default 5006")
    serve.add_argument("--no-show", action="store_true", help="do not open a browser")
    serve.add_argument(
        "--classroom", action="store_true", help="also serve the local network, on the next port"
    )
    serve.add_argument("--address", help="with --classroom: the name or IP address that students should use")
    serve.set_defaults(command=_serve)
