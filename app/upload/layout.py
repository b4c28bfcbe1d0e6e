"""From a grid to named columns: which rows are data, and why the others are not."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

from .header import SAMPLED, Top, filled
from .limits import MAX_CELLS, MAX_ROWS
from .messages import Message, about_lines, message, refusal
from .records import Grid
from .shapes import look

_COMMENT = re.compile(r"(?:#+|//)(?:\s+(?!of\b)|$)|```")
_TOTAL = re.compile(r"(?:grand |sub-?)?totals?|sum|summe|gesamt|[合总總小共] ?[计計]|总和|汇总", re.I)
_SUMMARY = re.compile(
    r"totals?\b.{1,20}|average|avg|mean|median|count|min|max|std|all|平均[值数分]?|均值", re.I
)
_SUBTOTALS = {"subtotal", "sub-total", "小计", "小計"}
_FOOT = 8


@dataclass(frozen=True, eq=False)
class Layout:
    header: int
    names: list[str]
    typed_names: list[str]
    columns: list[Sequence[str]]
    lines: list[int]
    left_out: dict[int, str]
    """By line, a reason under `upload.rows`."""
    notices: list[Message]

    def without_last(self, reason: str) -> Layout:
        columns, left_out = [cells[:-1] for cells in self.columns], self.left_out | {self.lines[-1]: reason}
        return replace(self, columns=columns, lines=self.lines[:-1], left_out=left_out)


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))


def arrange(grid: Grid, header: int | None) -> Layout:
    if not grid.rows:
        raise refusal("empty")
    rows = dict(zip(grid.lines, grid.rows, strict=True))
    left_out = {line: "blank" for line in grid.blank if line < grid.lines[-1]}
    comments = {line: row for line, row in rows.items() if _is_comment(row, grid.separator)}
    for line in comments:
        del rows[line]
    if not rows:
        raise refusal("no_rows")

    header, names, above = _head(rows, comments, header)
    left_out |= dict.fromkeys(comments, "comment") | above
    left_out.pop(header, None)
    rows = {line: row for line, row in rows.items() if line != header and line not in left_out}
    if not rows:
        raise refusal("no_rows")
    width = len(names) or _usual_width(list(rows.values()))
    left_out |= _asides(rows, names, width)
    rows = {line: row for line, row in rows.items() if line not in left_out}
    if names and _has_row_names(list(rows.values()), width):
        names, width = ["", *names], width + 1

    if len(rows) > MAX_ROWS:
        raise refusal("rows", limit=f"{MAX_ROWS:,}")
    if len(rows) * width > MAX_CELLS:
        raise refusal("cells", limit=f"{MAX_CELLS:,}")
    ragged, short = _square(rows, width, can_pad=grid.separator not in ("spaces", "aligned"))
    left_out |= dict.fromkeys(ragged, "ragged")
    if not rows:
        raise refusal("no_rows")

    columns: list[Sequence[str]] = list(zip(*rows.values(), strict=True))
    typed = [tidy(name) for name in names] or [""] * width
    while len(columns) > 1 and not typed[-1] and not "".join(columns[-1]).strip():
        del columns[-1], typed[-1]
    notices = [about_lines("short", short)] if short else []
    if not header:
        notices.append(message("notice.no_header"))
    return Layout(header, _unique(typed, notices), typed, columns, list(rows), left_out, notices)


def _is_comment(row: Sequence[str], separator: str | None) -> bool:
    first = row[0] or "".join(row[1:2])
    if first[:1] not in "#/%`-=:+":
        return False
    if first == "#" and separator != "spaces":  # A column's name, unless it stands alone.
        return filled(row) == 1
    alone = first[:1] in ("#", "%") and filled(row) == 1 and look(first).kind == "word"
    ruled = all(("---" in cell or "===" in cell) and not cell.strip("-=_:+| ") for cell in row if cell)
    return bool(_COMMENT.match(row[0])) or alone or ruled


def _head(
    rows: dict[int, list[str]], comments: dict[int, list[str]], header: int | None
) -> tuple[int, list[str], dict[int, str]]:
    """The header's line, its cells, and the lines around it that are no data."""
    lines = list(rows)
    sample = [rows[line] for line in lines[:SAMPLED]]
    top = Top(sample)
    if header is None:
        found = top.header()
        header = _commented_header(comments, lines[0], sample) if found is None else lines[found]
    if not header:
        first = next(i for i, row in enumerate(sample) if filled(row) >= min(2, top.fill))
        return 0, [], dict.fromkeys(lines[:first], "title")
    if header not in rows and header not in comments:
        raise refusal("header", line=header)

    titles = [line for line in lines if line < header]
    around, below = dict.fromkeys(titles, "title"), len(titles) + (header in rows)
    for i in range(below, min(below + 2, len(sample) - 1)):
        if not top.is_units(i):
            break
        around[lines[i]] = "units"
    return header, rows[header] if header in rows else _uncommented(comments[header]), around


def _uncommented(row: list[str]) -> list[str]:
    first = _COMMENT.sub("", row[0], count=1)
    return [first] * bool(first) + row[1:]


def _commented_header(comments: dict[int, list[str]], first: int, sample: list[list[str]]) -> int:
    """The line of names that NumPy and others write as a comment just above the data, or 0."""
    names = _uncommented(comments.get(first - 1, [""]))
    return first - 1 if len(names) == _usual_width(sample) and Top([names, *sample]).header() == 0 else 0


def _usual_width(rows: list[list[str]]) -> int:
    return Counter(map(len, rows)).most_common(1)[0][0]


def _asides(rows: dict[int, list[str]], names: list[str], width: int) -> dict[int, str]:
    """Notes, totals and repeated headers among the data."""
    firsts = Counter(row[0] for row in rows.values())
    foot = set(list(rows)[-_FOOT:])
    found = {}
    for line, row in rows.items():
        if row == names:
            found[line] = "header"
        elif (line in foot and _is_total(row, firsts)) or row[0].lower() in _SUBTOTALS:
            found[line] = "total"
        elif width > 1 and not any(row[1:]) and firsts[row[0]] == 1 and look(row[0]).kind == "word":
            found[line] = "note"
    return found


def _is_total(row: list[str], firsts: Counter[str]) -> bool:
    label = next(cell for cell in row if cell.strip())
    name = label.strip(" :：")
    if firsts[row[0]] > 1 and row[0].strip():
        return False
    if _TOTAL.fullmatch(name):
        return label is row[0] or firsts[row[0]] <= _FOOT
    # "average" can be a category too, but not among numbers, nor in a row with gaps.
    if not _SUMMARY.fullmatch(name) or label is not row[0]:
        return False
    return filled(row) < len(row) or look(next(iter(firsts))).kind in ("number", "date")


def _has_row_names(rows: list[list[str]], width: int) -> bool:
    """R leaves the column of row names out of the header."""
    if not rows or any(len(row) != width + 1 for row in rows) or not any(row[-1].strip() for row in rows):
        return False
    firsts = [row[0] for row in rows]
    counted = firsts in ([str(i + start) for i in range(len(rows))] for start in (0, 1))
    return counted or (len(set(firsts)) == len(rows) and look(firsts[0]).kind == "word")


def _square(rows: dict[int, list[str]], width: int, can_pad: bool) -> tuple[list[int], list[int]]:
    """Bring `rows` to one width. Gives the lines removed, and those that were padded."""
    odd = {line: row for line, row in rows.items() if len(row) != width}
    ragged = [line for line, row in odd.items() if (filled(row[width:]) if len(row) > width else not can_pad)]
    if 2 * len(ragged) > len(rows):
        raise refusal("ragged", line=ragged[0], found=len(rows[ragged[0]]), expected=width)
    for line in ragged:
        del rows[line], odd[line]
    rows.update({line: row[:width] + [""] * (width - len(row)) for line, row in odd.items()})
    return ragged, [line for line, row in odd.items() if len(row) < width]


def _unique(typed: list[str], notices: list[Message]) -> list[str]:
    """A nameless column gets its spreadsheet letter, and a repeated name a number."""
    names: list[str] = []
    taken = set(typed)
    for j, name in enumerate(typed):
        new = name or _letters(j)
        if new in (names if name else taken):
            stem = new
            new = next(it for k in count(2) if (it := f"{stem} ({k})") not in taken)
            if name:
                notices.append(message("notice.renamed", name=name, new=new))
        names.append(new)
        taken.add(new)
    return names


def _letters(j: int) -> str:
    return (_letters(j // 26 - 1) if j >= 26 else "") + chr(ord("A") + j % 26)
