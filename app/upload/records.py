"""What goes into the reader and what comes out."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from boosting.arrays import Floats, Ints, Labels

from .messages import Message, Remedy

Task = Literal["classes", "numbers"]
Kind = Literal["numbers", "categories", "dates", "empty"]


@dataclass(frozen=True)
class Choices:
    """None lets the reader decide. Columns go by name, or by their number from 1."""

    target: str | None = None
    features: tuple[str, ...] | None = None
    task: Task | None = None
    header: int | None = None
    """The line that holds the names, from 1; 0 for none."""
    decimal: str | None = None
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    leave_out: tuple[str, ...] = ()
    as_categories: tuple[str, ...] = ()
    as_numbers: tuple[str, ...] = ()
    """In these columns a cell that is no number is missing."""
    match_case: bool = False
    """Whether "Aa" and "AA" are different categories."""


@dataclass(frozen=True)
class Options:
    """The values open to each choice; none where it does not apply, such as a workbook's encoding."""

    target: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    task: tuple[Task, ...] = ()
    header: tuple[int, ...] = ()
    decimal: tuple[str, ...] = (".", ",")
    encoding: tuple[str, ...] = ()
    separator: tuple[str, ...] = ()
    sheet: tuple[str, ...] = ()


class Feature(NamedTuple):
    """A column of X: the file's column that it comes from and, if one-hot, its category."""

    name: str
    category: str | None = None


@dataclass(frozen=True, eq=False)
class Table:
    X: Floats
    """NaN where a cell is missing, in every one-hot column of a missing category."""
    y: Labels
    task: Task
    target: str
    features: tuple[Feature, ...]
    lines: Ints
    """The line of the file, or row of the sheet, on which each row starts."""


class Column(NamedTuple):
    name: str
    kind: Kind
    role: Literal["target", "feature", "left_out"]
    why: Message | None
    """Why it is left out."""


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Reading:
    """Either `table` or `problem`, with all that was learned on the way."""

    name: str
    choices: Choices
    """As used: each None is filled in, as far as the reading got."""
    options: Options = Options()
    preview: tuple[Row, ...] = ()
    """The first rows that hold anything, titles and header included."""
    columns: tuple[Column, ...] = ()
    left_out: Mapping[int, str] = field(default_factory=dict)
    """Every line left out, with the key of the notice that says why."""
    notices: tuple[Message, ...] = ()
    table: Table | None = None
    problem: Message | None = None
    remedies: tuple[Remedy, ...] = ()


class Native(str):
    """A number that a workbook stores as a number, to which no decimal mark applies."""

    __slots__ = ()


@dataclass(frozen=True, eq=False)
class Grid:
    """A file's rows that hold anything, split into cells, and the line of each."""

    rows: list[list[str]]
    lines: list[int]
    blank: list[int]
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    problem: Message | None = None
    """Why the rows end before the file does."""
