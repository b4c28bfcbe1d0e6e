"""`boosting export`."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from .text import LANGUAGES


def _fields(lesson_or_link: str) -> str:
    if "?" in lesson_or_link or "/" in lesson_or_link:
        return urlsplit(lesson_or_link).query
    return lesson_or_link if "=" in lesson_or_link else f"lesson={lesson_or_link}"


def _export(arguments: argparse.Namespace) -> None:
    # Imported here because Bokeh is slow to load, which the other commands should not cost.
    from .export.site import BadLinkError, page_for, write_site

    try:
        if arguments.all:
            write_site(arguments.output)
        else:
            arguments.output.write_text(page_for(_fields(arguments.link), arguments.lang), encoding="utf-8")
    except (BadLinkError, OSError) as error:
        sys.exit(str(error))


def add_to(commands: Any) -> None:
    export = commands.add_parser("export", help="write a lesson as one HTML file that needs no server")
    what = export.add_mutually_exclusive_group(required=True)
    what.add_argument("link", nargs="?", metavar="LESSON-OR-LINK")
    what.add_argument("--all", action="store_true", help="every lesson in every language, with an index")
    export.add_argument("--output", type=Path, required=True, help="the file, or with --all the folder")
    export.add_argument("--lang", choices=LANGUAGES, default=LANGUAGES[0], help="unless the link says")
    export.set_defaults(command=_export)
