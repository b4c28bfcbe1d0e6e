"""Text files and pasted text, split into cells."""

from __future__ import annotations

import csv
import io
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from charset_normalizer import from_bytes

from .limits import MAX_COLUMNS, MAX_FILLED_LINES, MAX_LINES, MAX_ROWS
from .messages import TableError, refusal
from .records import Grid
from .shapes import CONTROLS, look

_DETECTED = ("utf-8", "utf-16", "gb18030", "cp1252")
ENCODINGS = (*_DETECTED, "big5", "shift-jis", "cp949", "cp1250", "cp1251", "mac-roman")
SEPARATORS = {
    "tab": "\t",
    "semicolon": ";",
    "comma": ",",
    "bar": "|",
    "wide-comma": "，",
    "spaces": " ",
    "aligned": "\t",
}
"""In order of preference. "aligned" is two or more spaces, so that a cell may hold one."""
_GAPS = {"spaces": re.compile(r"[^\S\r\n]+"), "aligned": re.compile(r"[^\S\r\n]{2,}|\t")}
_HINT = re.compile(r'"?sep=(.)"?[,;\t]*(?=[\r\n])')
_SAMPLE_CHARACTERS, _SAMPLE_ROWS, _SAMPLE_COLUMNS = 100_000, 100, 12


def split(content: bytes, encoding: str | None, separator: str | None) -> Grid:
    text, encoding = _decoded(content, encoding)
    text = CONTROLS.sub("", text)
    if hint := _HINT.match(text):
        separator = separator or next((name for name, it in SEPARATORS.items() if it == hint[1]), None)
        text = text[hint.end() :]
    separator = separator or max(SEPARATORS, key=lambda name: _merit(text[:_SAMPLE_CHARACTERS], name))

    rows: list[list[str]] = []
    lines, blank, problem = [], [], None
    try:
        for line, row in _records(text, separator):
            if line > MAX_LINES or len(rows) > MAX_FILLED_LINES:
                raise refusal("rows", limit=f"{MAX_ROWS:,}")
            if len(row) > MAX_COLUMNS:
                if "".join(row[MAX_COLUMNS:]).strip():
                    raise refusal("columns", limit=f"{MAX_COLUMNS:,}")
                del row[MAX_COLUMNS:]
            if "".join(row).strip():
                rows.append(row)
                lines.append(line)
            elif line > 1 or not hint:
                blank.append(line)
    except TableError as error:
        problem = error.problem
    return Grid(rows, lines, blank, encoding, separator, problem=problem)


def _decoded(content: bytes, encoding: str | None) -> tuple[str, str]:
    if encoding:
        try:
            return content.decode(encoding), encoding
        except (ValueError, LookupError):
            raise refusal("encoding", encoding=encoding) from None
    # The library ranks by how much the text looks like prose, which a table with one symbol in it does not.
    matches = from_bytes(
        content, threshold=math.inf, cp_isolation=list(_DETECTED), preemptive_behaviour=False
    )
    match = min(matches, key=lambda it: "utf_8" not in it.could_be_from_charset, default=None)
    if match is None:
        raise refusal("not_text")
    return str(match), match.encoding.replace("_", "-")


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the line on which it starts."""
    delimiter = SEPARATORS[separator]
    source: Iterable[str] = io.StringIO(text, newline="")
    if gap := _GAPS.get(separator):
        source = (gap.sub(delimiter, line.strip()) + "\n" for line in source)
    record: list[str] = []

    def watched() -> Iterator[str]:
        for text in source:
            record.append(text)
            yield text

    line = 1
    try:
        for row in csv.reader(watched(), delimiter=delimiter, skipinitialspace=True):
            if len(record) > 1:
                # A quote that is never closed would swallow the rows below it.
                next(csv.reader(record, delimiter=delimiter, skipinitialspace=True, strict=True))
            yield line, row
            line += len(record)
            record.clear()
    except csv.Error:
        raise refusal("quote" if len(record) > 1 else "long_cell", line=line) from None


def _merit(sample: str, separator: str) -> float:
    """A good separator gives rows of one width and, where two do, cells that are numbers."""
    rows: list[list[str]] = []
    with suppress(TableError):
        records = (row for _, row in _records(sample, separator) if any(row) and row[0][:1] != "#")
        for row in islice(records, _SAMPLE_ROWS):
            rows.append(row)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0.1 * (separator == "comma")
    [(width, count)] = widths.most_common(1)
    regular = [row for row in rows if len(row) == width][-10:]
    cells = [cell for row in regular for cell in row[:_SAMPLE_COLUMNS]]
    numbers = sum(look(cell).kind in ("number", "date") for cell in cells) / len(cells)
    # Spaces also occur inside cells, and such a cell may well hold a number.
    foreign = separator in _GAPS and any(re.search(r";|,\D|\D,|,$", cell) for cell in cells)
    return count / len(rows) + numbers / 2 - foreign / 2
