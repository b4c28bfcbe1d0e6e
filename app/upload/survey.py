"""One column's cells: what kind they are, and their values as numbers or as categories."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from boosting.arrays import Floats, Ints

from .dates import as_years
from .layout import tidy
from .records import Kind, Native
from .shapes import NATIVE, PLAIN, Form, form_of, shapes_of

_FEW = 12
_MOST_SHAPES = 2_000


class Categories(NamedTuple):
    labels: list[str]
    codes: Ints
    """-1 where missing."""
    merged: tuple[str, str] | None
    """A spelling that differs slightly from its category's, and that category."""


class Survey:
    def __init__(self, cells: Sequence[str], from_workbook: bool) -> None:
        self.cells = cells
        self.plain, self.shapes = shapes_of(cells)
        if from_workbook:
            pairs = zip(cells, self.shapes, strict=True)
            self.shapes = [NATIVE if type(cell) is Native else shape for cell, shape in pairs]
        self.counts = Counter(self.shapes)
        # In a column of free text, only short shapes and those with digits are worth parsing.
        few, word = len(self.counts) <= _MOST_SHAPES, Form("word")
        self.forms = {
            shape: form_of(shape) if few or "9" in shape or len(shape.strip()) < 10 else word
            for shape in self.counts
        }
        self._numbers: dict[str, Floats] = {}
        self._categories: dict[bool, Categories] = {}

    def count(self, test: Callable[[Form], object]) -> int:
        return sum(self.counts[shape] for shape, form in self.forms.items() if test(form))

    def where(self, test: Callable[[Form], object]) -> list[int]:
        shapes = {shape for shape, form in self.forms.items() if test(form)}
        return [i for i, shape in enumerate(self.shapes) if shape in shapes] if shapes else []

    @cached_property
    def unit(self) -> str:
        """The unit that most of its numbers carry. Bare numbers do not outvote a currency."""
        units: Counter[str] = Counter()
        for shape, form in self.forms.items():
            if form.kind == "number":
                units[form.unit] += self.counts[shape]
        usual = max(units, key=units.__getitem__, default="")
        return usual or next((form.unit for form in self.forms.values() if form.unit and form.is_money), "")

    def is_number(self, form: Form, mark: str = "") -> bool:
        """Whether a form is a number of this column, under a decimal mark or under either."""
        if form.kind != "number" or mark not in form.marks:
            return False
        return form.unit == self.unit or (not form.unit and Form("number", unit=self.unit).is_money)

    def is_stray(self, form: Form, mark: str = "") -> bool:
        return form.kind not in ("missing", "no_number") and not self.is_number(form, mark)

    @cached_property
    def kind(self) -> Kind:
        if not self.count(lambda form: form.kind != "missing"):
            return "empty"
        numbers, strays = self.count(self.is_number), self.count(self.is_stray)
        if 2 * self.count(lambda form: form.kind == "date") > numbers + strays:
            return "dates"
        return "numbers" if numbers > strays and not (strays and self._is_codes()) else "categories"

    def _is_codes(self) -> bool:
        """Whether its words are too regular (2, 4, 5more) or too many (ticket numbers) to be slips."""
        words = Counter(self.cells[i] for i in self.where(self.is_stray))
        if len(words) > _FEW:
            return words.total() > len(self.cells) / 10
        return len(set(self.cells)) <= _FEW and min(words.values()) >= 3

    def numbers(self, mark: str) -> Floats:
        """NaN where a cell is missing or no number; infinite where it is too large."""
        if mark not in self._numbers:
            readers = {shape: self._reader(shape, mark) for shape in self.forms}
            if all(reader is float for reader in readers.values()):
                values = list(map(float, self.plain))
            else:
                values = [readers[shape](cell) for shape, cell in zip(self.shapes, self.plain, strict=True)]
            self._numbers[mark] = np.array(values)
        return self._numbers[mark]

    def _reader(self, shape: str, mark: str) -> Callable[[str], float]:
        form = self.forms[shape]
        if not self.is_number(form, mark):
            return lambda cell: math.nan
        span, group = form.span, ",."[mark == ","]
        if span is None or (shape[: span.start] in ("", "-", "+") and _is_bare(shape[span.start :], mark)):
            return float
        sign, percent = "-" * form.negative, form.unit == "%"
        gaps = [it for it in (group, " ", "'") if it in shape[span]]

        def read(cell: str) -> float:
            digits = cell[span]
            for gap in gaps:
                digits = digits.replace(gap, "")
            value = float(sign + digits.replace(",", "."))
            return float(f"{value / 100:.15g}") if percent else value

        return read

    @cached_property
    def years(self) -> Floats | None:
        """Dates as years with a fraction; None unless they can all be read, and in one way only."""
        dated = self.where(lambda form: form.kind not in ("missing", "no_number"))
        years = as_years(self.plain[i] for i in dated)
        return None if years is None else np.array([years.get(cell, math.nan) for cell in self.plain])

    def categories(self, match_case: bool) -> Categories:
        if match_case not in self._categories:
            self._categories[match_case] = self._categorise(match_case)
        return self._categories[match_case]

    def _categorise(self, match_case: bool) -> Categories:
        missing = {self.cells[i] for i in self.where(lambda form: form.kind == "missing")}
        spellings: defaultdict[str, list[str]] = defaultdict(list)
        keys = {}
        for cell, _ in Counter(self.cells).most_common():
            if cell not in missing:
                label = tidy(cell)
                keys[cell] = key = label if match_case else _loosely(label)
                spellings[key].append(label)
        # Lower case if anyone typed it so, for then the classes sort alike however the rest were typed.
        names = {key: key if key in typed else typed[0] for key, typed in spellings.items()}
        merged = ((it, names[key]) for key, typed in spellings.items() for it in typed if it != names[key])
        order = {key: code for code, key in enumerate(sorted(names))}
        code_of = {cell: order[key] for cell, key in keys.items()}
        codes = np.array([code_of.get(cell, -1) for cell in self.cells])
        return Categories([names[key] for key in order], codes, next(merged, None))


def _loosely(label: str) -> str:
    """Without letter case, full-width forms or a closing full stop."""
    return (label.translate(PLAIN).rstrip(".。") or label).casefold()


def _is_bare(shape: str, mark: str) -> bool:
    """Whether Python's `float` reads a number's unsigned shape as it is meant."""
    return shape[-1] in "09" and not shape.strip("09eE+-" + "." * (mark == "."))
