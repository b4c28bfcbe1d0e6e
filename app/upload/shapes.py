"""What a cell looks like: a number in some notation, a date, a missing value or a word.

A cell's shape is its text with 9 for each digit. A long column has few shapes, so each is parsed once.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from .records import Native

CONTROLS = re.compile(r"\x1b\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f\u200b\u200e\u200f\ufeff]")
"""Colour codes and invisible characters. Grids are free of them, which lets this module use some as marks."""
NATIVE = "\x02"

PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "−–\xa0\u202f\u2009\u3000’￥", "--    '¥"
)
_NINES = str.maketrans("012345678\x01", "9999999990")
_LONE_ZERO = re.compile(r"0(?=[.,])(?<![0-9.,]0)")  # 0,125 cannot be thousands.
_LONGEST = 400

_MISSING = re.compile(r"|NA|na|\?|\\N|(?i:n/a|n\.a\.|-?nan|nat|null|<na>|#n/a|#[a-z/9_]+[!?])|#{3,}")
_NO_NUMBER = re.compile(r"[-—.*/?]+|none|nil|missing|无|缺失|空", re.IGNORECASE)
_CURRENCY = r"[A-Z]{0,2}\$|[€£¥₹₩₽元]|USD|EUR|GBP|CNY|RMB|CHF|JPY"
_NUMBER = re.compile(
    rf"(?P<open>\()?(?P<sign>[+-])? ?(?:(?P<before>{_CURRENCY}) ?(?P<inner>[-(])?)?"
    r"(?P<digits>[.,]?[09](?:[09.,' ]*[09])?\.?)(?P<exponent>[eE][+-]?9{1,3})?"
    rf" ?(?P<after>{_CURRENCY}|[%℃℉]|°[CF]?|[^\W\d_]{{1,6}}(?:/[^\W\d_]{{1,3}})?)?(?P<close>[-)])?"
)
_NOTATIONS = {
    mark: re.compile(
        rf"(?:[09]*|9{{1,3}}(?:[{group}' ]999)+|99?(?:[{group}]99)+[{group}]999)(?:[{mark}][09]*)?"
    )
    for mark, group in (".,", ",.")
}
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_TIME = r"99?:99(?::99(?:[.,]9+)?)? ?(?:[ap]m|z|utc|[+-]99:?99)?"
_DATE = re.compile(
    r"(?:9999([-/.])99?\1(?:99?)|99?([-/.])99?\2(?:99){1,2}|9999[-/]99|9999年99?月(?:99?日)?|99?月99?日"
    rf"|(?:99?[- ])?{_MONTH}[- ](?:99?,? )?(?:99){{1,2}}|99?[- ]{_MONTH})(?:[t, ]+{_TIME})?|{_TIME}",
    re.IGNORECASE,
)


class Form(NamedTuple):
    kind: Literal["number", "date", "word", "missing", "no_number"]
    """A "no_number", such as a dash or "none", is missing among numbers but a category among words."""
    marks: str = ""
    """The decimal marks under which it is a number."""
    span: slice | None = None
    """Its digits and exponent."""
    negative: bool = False
    unit: str = ""
    ambiguous: bool = False
    """Whether the two marks give it different values."""

    @property
    def is_money(self) -> bool:
        return bool(re.fullmatch(_CURRENCY, self.unit))


def shapes_of(cells: Sequence[str]) -> tuple[list[str], list[str]]:
    """Some cells with plain digits, signs and spaces, and their shapes."""
    text = "\0".join(cells)
    if not text.isascii():
        text = text.translate(PLAIN)
        cells = text.split("\0")
    shapes = _LONE_ZERO.sub("\x01", text).translate(_NINES).split("\0")
    return list(cells), shapes


def form_of(shape: str) -> Form:
    if shape == NATIVE:
        return Form("number", ".,")
    bare = shape.strip()
    if len(bare) > _LONGEST:
        return Form("word")
    if _MISSING.fullmatch(bare):
        return Form("missing")
    if _NO_NUMBER.fullmatch(bare):
        return Form("no_number")
    if _DATE.fullmatch(bare):
        return Form("date")
    return _number(bare, len(shape) - len(shape.lstrip())) or Form("word")


def look(cell: str) -> Form:
    """The form of one cell."""
    return form_of(NATIVE if isinstance(cell, Native) else shapes_of([cell[: 2 * _LONGEST]])[1][0])


def _number(shape: str, indent: int) -> Form | None:
    match = _NUMBER.fullmatch(shape)
    if not match or (match["before"] and match["after"]):
        return None
    signs = "".join(match[part] or "" for part in ("open", "sign", "inner", "close"))
    digits = match["digits"]
    marks = "".join(mark for mark, notation in _NOTATIONS.items() if notation.fullmatch(digits))
    if not marks or signs not in ("", "+", "-", "()"):
        return None
    return Form(
        "number",
        marks,
        slice(indent + match.start("digits"), indent + max(match.end("digits"), match.end("exponent"))),
        negative=signs in ("-", "()"),
        unit=match["before"] or match["after"] or "",
        ambiguous=len(marks) == 2 and ("." in digits or "," in digits),
    )
