"""What the reader has to say, in no language yet."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from ..text import Text

_LONGEST_VALUE = 200
_MOST_RANGES = 12


class Message(NamedTuple):
    """`text(key, **details)` is its HTML."""

    key: str
    details: Mapping[str, object]

    def plain(self, text: Text) -> str:
        """Unlike `Text.plain`, this keeps the white space of a quoted cell. These entries hold no tags."""
        return text(self.key, **self.details).unescape()


class Remedy(NamedTuple):
    """A way past a problem: read again with `dataclasses.replace(choices, **changes)`."""

    label: Message
    changes: Mapping[str, Any]


class TableError(ValueError):
    """Why a file gives no table."""

    def __init__(self, problem: Message, remedies: Sequence[Remedy] = ()) -> None:
        super().__init__(problem, remedies)
        self.problem, self.remedies = problem, tuple(remedies)

    def __str__(self) -> str:
        text = Text("en")
        ways = (
            f"{label.plain(text)}: {name}={value!r}"
            for label, changes in self.remedies
            for name, value in changes.items()
        )
        return "\n".join([self.problem.plain(text), *ways])


def message(key: str, /, **details: object) -> Message:
    return Message(f"upload.{key}", {name: _clipped(value) for name, value in details.items()})


def refusal(key: str, /, *remedies: Remedy, **details: object) -> TableError:
    return TableError(message(f"problem.{key}", **details), remedies)


def remedy(key: str, /, **changes: object) -> Remedy:
    return Remedy(message(f"remedy.{key}"), changes)


def about_lines(reason: str, lines: Sequence[int]) -> Message:
    """A notice that lists ascending lines, as in "1–3, 7"."""
    runs = [[line for _, line in run] for _, run in groupby(enumerate(lines), lambda it: it[1] - it[0])]
    ranges = [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:_MOST_RANGES]]
    listed = ", ".join(ranges + ["…"] * (len(runs) > _MOST_RANGES))
    return message(f"rows.{reason}", lines=listed, count=len(lines))


def _clipped(value: object) -> object:
    too_long = isinstance(value, str) and len(value) > _LONGEST_VALUE
    return f"{value:.{_LONGEST_VALUE}}…" if too_long else value
