"""The reader's steps, in order, and its entry points."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, Generic, TypeVar

from . import decimals, delimited, roles, workbook
from .coding import Coder
from .layout import Layout, arrange
from .limits import MAX_BYTES, MB
from .messages import Message, TableError, about_lines, message, refusal
from .records import Choices, Column, Grid, Kind, Options, Reading, Row, Table, Task
from .roles import Source
from .survey import Survey
from .totals import ends_in_sums

PREVIEW_ROWS = 20
_PREVIEW_CHARACTERS = 200
_TASKS: tuple[Task, ...] = ("classes", "numbers")
_AUTOMATIC = Choices()
T = TypeVar("T")


class _Latest(Generic[T]):
    """A cache of one value."""

    def __init__(self) -> None:
        self.entry: tuple[Hashable, T] | None = None

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        entry = self.entry
        if entry is None or entry[0] != key:
            entry = self.entry = key, make()
        return entry[1]


class Upload:
    """A file that can be read again and again. It keeps its cells, so a new choice costs little."""

    def __init__(self, content: bytes, name: str) -> None:
        self.content, self.name = content, name
        self._grid: _Latest[Grid] = _Latest()
        self._columns: _Latest[tuple[Layout, list[Survey]]] = _Latest()

    def read(self, choices: Choices = _AUTOMATIC) -> Reading:
        attempt = _Attempt(self.name, choices)
        try:
            attempt.check(self.content)
            key = choices.encoding, choices.separator, choices.sheet
            grid = self._grid.get(key, lambda: _split(self.content, choices))
            attempt.show(grid)
            layout, surveys = self._columns.get((key, choices.header), lambda: _survey(grid, choices.header))
            attempt.finish(grid, layout, surveys)
        except TableError as error:
            attempt.learn(problem=error.problem, remedies=error.remedies)
        return attempt.reading


def read(content: bytes, name: str, choices: Choices = _AUTOMATIC) -> Reading:
    """Read a text table or a workbook, whichever the bytes are. Bad input gives a `problem`."""
    return Upload(content, name).read(choices)


def read_file(path: str | PathLike[str], **choices: Any) -> Table:
    """The table in a file, given any fields of `Choices`. Raises `TableError`, a ValueError."""
    with Path(path).open("rb") as file:
        reading = read(file.read(MAX_BYTES + 1), Path(path).name, Choices(**choices))
    if reading.problem:
        raise TableError(reading.problem, reading.remedies)
    assert reading.table
    return reading.table


def penguins() -> Table:
    """The Palmer penguins (CC0: see penguins-licence.txt), to be told apart by species."""
    return read_file(Path(__file__).with_name("penguins.csv"), target="species", leave_out=("year",))


def _split(content: bytes, choices: Choices) -> Grid:
    if workbook.is_workbook(content):
        return workbook.split(content, choices.sheet)
    return delimited.split(content, choices.encoding, choices.separator)


def _survey(grid: Grid, header: int | None) -> tuple[Layout, list[Survey]]:
    def surveyed(layout: Layout) -> tuple[Layout, list[Survey]]:
        return layout, [Survey(cells, grid.sheet is not None) for cells in layout.columns]

    layout, surveys = surveyed(arrange(grid, header))
    return surveyed(layout.without_last("total")) if ends_in_sums(surveys) else (layout, surveys)


class _Attempt:
    """One pass. `reading` grows step by step, so a refusal still comes with all that is known."""

    def __init__(self, name: str, choices: Choices) -> None:
        self.asked = choices
        self.reading = Reading(name, choices)

    def learn(self, **facts: Any) -> None:
        self.reading = replace(self.reading, **facts)

    def use(self, **choices: Any) -> None:
        self.learn(choices=replace(self.reading.choices, **choices))

    def offer(self, **options: Any) -> None:
        self.learn(options=replace(self.reading.options, **options))

    def notify(self, *notices: Message) -> None:
        self.learn(notices=self.reading.notices + notices)

    def leave_out(self, reason: str, lines: Sequence[int]) -> None:
        if lines:
            notice = about_lines(reason, lines)
            self.notify(notice)
            self.learn(left_out={**self.reading.left_out, **dict.fromkeys(lines, notice.key)})

    def check(self, content: bytes) -> None:
        if len(content) > MAX_BYTES:
            raise refusal("bytes", limit=MAX_BYTES // MB)
        if not content:
            raise refusal("empty")
        if not workbook.is_workbook(content):
            self.offer(encoding=delimited.ENCODINGS, separator=tuple(delimited.SEPARATORS))
        allowed = {"task": _TASKS, "decimal": Options().decimal, "separator": tuple(delimited.SEPARATORS)}
        for name, values in allowed.items():
            if (value := getattr(self.asked, name)) not in (None, *values):
                raise refusal("choice", name=name, value=value, allowed=" ".join(map(repr, values)))

    def show(self, grid: Grid) -> None:
        first = zip(grid.lines, grid.rows[:PREVIEW_ROWS], strict=False)
        rows = [Row(line, tuple(cell.strip()[:_PREVIEW_CHARACTERS] for cell in row)) for line, row in first]
        self.learn(preview=tuple(rows))
        self.use(encoding=grid.encoding, separator=grid.separator, sheet=grid.sheet)
        self.offer(sheet=grid.sheets, header=(0, *(row.line for row in rows)))
        if grid.problem:
            raise TableError(grid.problem)
        if len(grid.sheets) > 1 and self.asked.sheet is None:
            self.notify(message("notice.sheet", sheet=grid.sheet, sheets=", ".join(grid.sheets)))
        if grid.encoding and not grid.encoding.startswith("utf") and not self.asked.encoding:
            self.notify(message("notice.encoding", encoding=grid.encoding))

    def finish(self, grid: Grid, layout: Layout, surveys: list[Survey]) -> None:
        self.use(header=layout.header)
        self.offer(header=tuple(sorted({*self.reading.options.header, layout.header})))
        self.notify(*layout.notices)
        left_out = sorted(layout.left_out.items())
        for reason in dict.fromkeys(reason for _, reason in left_out):
            self.leave_out(reason, [line for line, why in left_out if why == reason])
        # Until the roles are known, so that a choice that names no column can be mended.
        self.offer(target=tuple(layout.names), features=tuple(layout.names))
        if len(surveys) == 1:
            raise refusal("one_column")

        kinds = list(self._kinds(layout.names, surveys))
        numeric = [survey for survey, kind in zip(surveys, kinds, strict=True) if kind == "numbers"]
        mark = self.asked.decimal or decimals.evident_mark(numeric)
        sources = [
            Source(name, typed if layout.header else None, survey, kind, mark or ".", self.asked.match_case)
            for name, typed, survey, kind in zip(
                layout.names, layout.typed_names, surveys, kinds, strict=True
            )
        ]
        target, features, task = self._cast(sources)
        for source in (*features, target) if mark is None else ():
            doubtful = source.kind == "numbers"
            if doubtful and (it := decimals.doubt(source.survey, source.name, layout.lines, grid.separator)):
                self.notify(it)
        self.use(decimal=mark or ".")

        coder = Coder(layout.names, layout.lines, self.asked)
        try:
            self.learn(table=coder.table(target, features, task))
        finally:
            self.leave_out("no_target", coder.no_target)
            self.notify(*coder.notices)

    def _kinds(self, names: list[str], surveys: list[Survey]) -> Iterator[Kind]:
        numbers = {roles.find(name, names) for name in self.asked.as_numbers}
        categories = {roles.find(name, names) for name in self.asked.as_categories}
        for j, survey in enumerate(surveys):
            if survey.kind == "empty" or j not in numbers | categories:
                yield survey.kind
            else:
                yield "categories" if j in categories else "numbers"

    def _cast(self, sources: list[Source]) -> tuple[Source, list[Source], Task]:
        """Give each column its role."""
        asked, names = self.asked, [source.name for source in sources]

        def named(wanted: Sequence[str]) -> list[Source]:
            return [sources[j] for j in sorted({roles.find(name, names) for name in wanted})]

        unwanted = named(asked.leave_out)
        if asked.target is None:
            target = roles.default_target([it for it in sources if it not in unwanted] or sources)
        else:
            [target] = named([asked.target])
        usable = [source for source in sources if source is not target and source.kind != "empty"]
        allowed = [source for source in usable if source not in unwanted]
        if asked.features is None:
            wanted = roles.default_features(allowed) + named((*asked.as_categories, *asked.as_numbers))
        else:
            wanted = named(asked.features)
        features = [source for source in allowed if source in wanted]
        task = asked.task or roles.default_task(target)

        columns = []
        for source in sources:
            if source is target or source in features:
                columns.append(
                    Column(source.name, source.kind, "target" if source is target else "feature", None)
                )
            else:
                why = message(f"column.{source.flaw or 'unchosen'}", name=source.name)
                columns.append(Column(source.name, source.kind, "left_out", why))
        self.learn(columns=tuple(columns))
        self.notify(*(column.why for column in columns if column.why))
        self.use(target=target.name, features=tuple(source.name for source in features), task=task)
        self.offer(
            target=tuple(source.name for source in sources if source is target or source in usable),
            features=tuple(source.name for source in usable),
            task=_TASKS if target.kind == "numbers" else _TASKS[:1],
        )
        return target, features, task
