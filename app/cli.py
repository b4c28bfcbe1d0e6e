"""The `boosting` command. Each subcommand's module has an `add_to(commands)`."""

from __future__ import annotations

import argparse
from collections.abc import Sequence

from . import export_command, fit_command, serve_command


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="boosting", description="Teach and learn boosting.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    serve_command.add_to(commands)
    export_command.add_to(commands)
    fit_command.add_to(commands)

    arguments = parser.parse_args(argv)
    arguments.command(arguments)


if __name__ == "__main__":
    main()
