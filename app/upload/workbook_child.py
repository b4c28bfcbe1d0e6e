"""The child process of `workbook.py`. It imports nothing of the app, so that it starts at once.

In: a line of JSON, then the workbook. Out: a line of JSON with the facts, then one with the rows.
"""

import io
import json
import math
import re
import sys
from contextlib import suppress
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

_PREVIEW_ROWS = 50


def _confine(memory: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A core dump would put the data on disk.
        with suppress(ValueError):  # macOS has no such limit.
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))


def _cell(value: object, controls: re.Pattern[str]) -> str | float:
    if type(value) is float and math.isfinite(value):
        return int(value) if value.is_integer() and abs(value) < 1e16 else value
    if isinstance(value, bool):
        return str(value).upper()
    return value if isinstance(value, int) else controls.sub("", str(value))


def _rows(sheet: CalamineSheet, request: dict[str, Any]) -> tuple[dict[int, list[str | float]], str | None]:
    """The rows that hold anything, by their numbers, and any limit that cut them short."""
    if sheet.width > request["max_columns"]:
        return {}, "columns"
    if sheet.width * sheet.height > request["max_cells"]:
        return {}, "cells"
    controls, rows, characters = re.compile(request["controls"]), {}, 0
    first = sheet.start[0] + 1 if sheet.start else 1
    for line, values in enumerate(sheet.to_python(), first):
        row = [_cell(value, controls) for value in values]
        if any(not isinstance(cell, str) or cell.strip() for cell in row):
            rows[line] = row
        characters += sum([len(cell) for cell in row if type(cell) is str])
        if len(rows) > request["max_rows"]:
            return dict(list(rows.items())[:_PREVIEW_ROWS]), "rows"
        if characters > request["max_characters"]:
            return {}, "characters"
    return rows, None


def main() -> None:
    request = json.loads(sys.stdin.buffer.readline())
    _confine(request["memory"])
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = [it for it in book.sheets_metadata if it.typ == SheetTypeEnum.WorkSheet]
    names = [it.name for it in sheets]
    visible = [it.name for it in sheets if it.visible == SheetVisibleEnum.Visible]

    name = request["sheet"]
    rows: dict[int, list[str | float]] = {}
    problem: str | None = "sheet"
    if name is None or name in names:
        candidates = map(book.get_sheet_by_name, visible or names if name is None else [name])
        sheet = max(candidates, key=lambda it: it.width * it.height)
        name, (rows, problem) = sheet.name, _rows(sheet, request)
    print(json.dumps({"sheet": name, "sheets": names, "lines": list(rows), "problem": problem}))
    print(json.dumps(list(rows.values())))


if __name__ == "__main__":
    main()
