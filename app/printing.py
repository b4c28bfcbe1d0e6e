"""A table on standard output: aligned for the terminal, or as CSV or JSON."""

from __future__ import annotations

import io
import json
import os
import sys
from collections.abc import Iterator, Sequence
from unicodedata import east_asian_width

from .export.sheets import Cell, csv_text

FORMATS = ("table", "csv", "json")


def print_table(header: list[str], rows: list[list[Cell]], form: str, bom: bool) -> None:
    if form == "csv":
        output = csv_text(header, rows, bom=bom)
    elif form == "json":
        records = (json.dumps(dict(zip(header, row, strict=True)), ensure_ascii=False) for row in rows)
        output = "[" + ",\n ".join(records) + "]\n"
    else:
        output = "".join(_aligned([header, *rows]))
    if isinstance(sys.stdout, io.TextIOWrapper):
        if form == "table":
            sys.stdout.reconfigure(errors="backslashreplace")
        else:
            sys.stdout.reconfigure(encoding="utf-8", newline="")
    try:
        print(output, end="", flush=True)
    except BrokenPipeError:
        # Python flushes again on its way out, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _aligned(rows: Sequence[Sequence[Cell]]) -> Iterator[str]:
    def shown(cell: Cell, column: Cell) -> str:
        if isinstance(cell, float):
            return f"{cell:.{12 if column == 'threshold' else 4}g}"
        return "-" if cell is None else str(cell)

    def width(cell: str) -> int:
        return sum(1 + (east_asian_width(character) in "WF") for character in cell)

    cells = [list(map(shown, row, rows[0])) for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        yield "  ".join(" " * (full - width(it)) + it for it, full in zip(row, widths, strict=True)) + "\n"
