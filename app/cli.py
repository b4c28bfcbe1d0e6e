"""The `boosting` command."""

from __future__ import annotations

import argparse
import errno
import sys
from collections.abc import Sequence


def _port(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 65536:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port: use a whole number from 1 to 65535")
    return int(text)


def _serve(arguments: argparse.Namespace) -> None:
    # Imported here because Panel takes a second to load, which `--help` should not cost.
    from .serving import serve

    try:
        serve(arguments.port, show=not arguments.no_show)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        sys.exit(f"Port {arguments.port} is in use. Choose another with --port.")


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="boosting", description="Teach and learn boosting.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    serve = commands.add_parser("serve", help="show the lessons in a browser on this computer")
    serve.add_argument("--port", type=_port, default=5006, help="default 5006")
    serve.add_argument("--no-show", action="store_true", help="do not open a browser")
    serve.set_defaults(command=_serve)

    arguments = parser.parse_args(argv)
    arguments.command(arguments)


if __name__ == "__main__":
    main()
