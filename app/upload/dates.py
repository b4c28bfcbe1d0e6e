"""Dates as numbers that a threshold can split: 2 July 2024 is 2024.5."""

from __future__ import annotations

from calendar import isleap
from collections.abc import Iterable
from datetime import datetime

_DAYS = [
    *(f"%Y{mark}%m{mark}%d" for mark in "-/."),
    *(
        f"{a}{mark}{b}{mark}{y}"
        for a, b in (("%d", "%m"), ("%m", "%d"))
        for mark in "-/."
        for y in ("%Y", "%y")
    ),
    *("%Y-%m", "%Y/%m", "%Y年%m月%d日", "%Y年%m月", "%d-%b-%Y", "%d-%b-%y"),
    *(form.replace("%b", month) for form in ("%d %b %Y", "%b %d, %Y", "%b %Y") for month in ("%b", "%B")),
]
_FORMATS = [day + time for day in _DAYS for time in ("", " %H:%M", " %H:%M:%S")]


def as_years(cells: Iterable[str]) -> dict[str, float] | None:
    """Each cell's year and fraction; None unless the whole column can be read in exactly one way."""
    distinct = list(dict.fromkeys(cells))
    if iso := _read(distinct, None):
        return iso
    readings = [it for form in _FORMATS if (it := _read(distinct, form))]
    return readings[0] if readings and all(it == readings[0] for it in readings) else None


def _read(cells: list[str], form: str | None) -> dict[str, float] | None:
    try:
        return {
            cell: _year(
                datetime.strptime(cell.strip(), form) if form else datetime.fromisoformat(cell.strip())
            )
            for cell in cells
        }
    except ValueError:
        return None


def _year(moment: datetime) -> float:
    days = (moment - datetime(moment.year, 1, 1, tzinfo=moment.tzinfo)).total_seconds() / 86400
    return moment.year + days / (365 + isleap(moment.year))
