"""Workbooks, split into cells.

The parser lays a sheet out in full, so a tiny file with one far-off cell asks for gigabytes, and failing to
get them ends the process. It therefore runs in a child process, bounded in memory and time.
"""

from __future__ import annotations

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

from . import limits
from .messages import refusal
from .records import Grid, Native
from .shapes import CONTROLS

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_CHILD = Path(__file__).with_name("workbook_child.py")


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLE))


def split(content: bytes, sheet: str | None) -> Grid:
    if content.startswith(_ZIP) and _unpacked_size(content) > limits.MAX_UNPACKED_BYTES:
        raise refusal("unpacked", limit=limits.MAX_UNPACKED_BYTES // limits.MB)
    request = {
        "sheet": sheet,
        "controls": CONTROLS.pattern,
        "memory": limits.WORKBOOK_MEMORY,
        "max_rows": limits.MAX_FILLED_LINES,
        "max_columns": limits.MAX_COLUMNS,
        "max_cells": limits.MAX_CELLS,
        "max_characters": limits.MAX_UNPACKED_BYTES,
    }
    try:
        child = subprocess.run(
            [sys.executable, "-P", _CHILD],
            input=json.dumps(request).encode() + b"\n" + content,
            capture_output=True,
            timeout=limits.WORKBOOK_SECONDS,
            check=True,
        )
    except (subprocess.SubprocessError, OSError):
        raise refusal("workbook") from None

    facts, _, cells = child.stdout.partition(b"\n")
    answer = json.loads(facts)
    rows, lines = json.loads(cells, parse_float=Native, parse_int=Native), answer["lines"]
    problems = {
        "sheet": refusal("sheet", sheet=sheet, sheets=", ".join(answer["sheets"])),
        "rows": refusal("rows", limit=f"{limits.MAX_ROWS:,}"),
        "columns": refusal("columns", limit=f"{limits.MAX_COLUMNS:,}"),
        "cells": refusal("cells", limit=f"{limits.MAX_CELLS:,}"),
        "characters": refusal("unpacked", limit=limits.MAX_UNPACKED_BYTES // limits.MB),
    }
    blank = sorted(set(range(1, max(lines, default=0))) - set(lines))
    problem = problems[answer["problem"]].problem if answer["problem"] else None
    return Grid(rows, lines, blank, sheet=answer["sheet"], sheets=tuple(answer["sheets"]), problem=problem)


def _unpacked_size(content: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError, OverflowError):
        raise refusal("workbook") from None
