"""What each column is for, where the user has not said."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from boosting.arrays import Floats

from .messages import refusal
from .records import Kind, Task
from .survey import Categories, Survey

_IDENTIFIER = re.compile(
    r"(?i:(?:.*[ _.-])?(?:id|uuid)|id[ _].*)|.*[a-z](?:Id|ID)|.*(?:[编序学工账单考]号|ID号)"
)
_MAYBE_IDENTIFIER = re.compile(
    r"(?:.*[ _.-])?(?:no\.?|nr\.?|number|code|key|#)|index|idx|row|rownames|obs|serial|unnamed: \d+|.*号码?",
    re.IGNORECASE,
)
_MEASURE = re.compile(
    r"[xt][_ ]?\d*|time|hours?|days?|weeks?|months?|years?|age|时间|天数|月份|年龄", re.IGNORECASE
)
_DATE = re.compile(r"(?:.*[ _])?date|.*日期", re.IGNORECASE)
_MOST_CODED_CLASSES = 10


@dataclass(frozen=True, eq=False)
class Source:
    """A column of the file, as the choices have it read."""

    name: str
    typed_name: str | None
    """None if the file has no header."""
    survey: Survey
    kind: Kind
    mark: str
    match_case: bool

    @property
    def numbers(self) -> Floats:
        return self.survey.numbers(self.mark)

    @property
    def categories(self) -> Categories:
        return self.survey.categories(self.match_case)

    @cached_property
    def flaw(self) -> str | None:
        """Why it would make a poor feature: a key under `upload.column`."""
        if self.kind in ("empty", "dates"):
            return self.kind
        if len(set(self.survey.cells)) == 1:
            return "constant"
        return self._flaw_of_numbers() if self.kind == "numbers" else self._flaw_of_words()

    @property
    def named_identifier(self) -> bool:
        return bool(_IDENTIFIER.fullmatch(self.name[-80:]))

    def _flaw_of_numbers(self) -> str | None:
        x = self.numbers[np.isfinite(self.numbers)]
        if len(x) < 2 or (x % 1).any() or np.abs(x).max() > 1e30:
            return None
        if _DATE.fullmatch(self.name[-80:]) and x.min() > 10_000:  # A spreadsheet's day numbers, or 20240131.
            return "dates"
        counts = len(x) > 2 and x[0] in (0, 1) and (np.diff(x) == 1).all()
        distinct = len(np.unique(x)) == len(x)
        suspect = self.typed_name == "" or _MAYBE_IDENTIFIER.fullmatch(self.name[-80:])
        if self.named_identifier or (suspect and distinct):
            return "row_numbers" if counts or self.typed_name == "" else "identifier"
        if counts and len(x) > 4 and not _MEASURE.fullmatch(self.name):
            return "row_numbers"
        long_codes = distinct and x.min() >= 1e10 and len(set(self.survey.shapes)) == 1
        return "identifier" if long_codes and len(x) > 4 else None

    def _flaw_of_words(self) -> str | None:
        distinct, present = len(self.categories.labels), int((self.categories.codes >= 0).sum())
        if self.named_identifier:
            return "identifier"
        return "free_text" if distinct == present > 4 or distinct > max(20, present / 2) else None


def find(name: str, names: Sequence[str]) -> int:
    """The column of this name, in any letter case, or of this number."""
    if name in names:
        return names.index(name)
    for known in ([it.casefold() for it in names], [str(j + 1) for j in range(len(names))]):
        if (wanted := name.strip().casefold()) in known:
            return known.index(wanted)
    raise refusal("unknown_column", name=name, names=", ".join(names))


def default_target(sources: Sequence[Source]) -> Source:
    """The last column, passing over those that nobody would predict."""

    def passed_over(source: Source) -> bool:
        numbers_rows = source.named_identifier and len(set(source.survey.cells)) == len(source.survey.cells)
        return source.kind in ("empty", "dates") or numbers_rows

    return next((source for source in reversed(sources) if not passed_over(source)), sources[-1])


def default_features(sources: Sequence[Source]) -> list[Source]:
    """The columns with no flaw. Failing those, dates or a count 0, 1, 2, ... must be the x that is meant."""
    sound = [source for source in sources if source.flaw is None]
    dated = [source for source in sources if source.flaw == "dates"]
    counts = [source for source in sources if source.flaw == "row_numbers" and not source.named_identifier]
    return sound or dated[:1] or [source for source in counts if source.typed_name != ""][-1:]


def default_task(target: Source) -> Task:
    """Numbers are classes if they take two values, or are a few small whole numbers that repeat."""
    if target.kind != "numbers":
        return "classes"
    y = target.numbers[np.isfinite(target.numbers)]
    values = np.unique(y)
    if len(values) <= 2:
        return "classes"
    coded = not (values % 1).any() and np.abs(values).max() <= 2 * _MOST_CODED_CLASSES
    return "classes" if coded and len(values) <= min(_MOST_CODED_CLASSES, len(y) / 2) else "numbers"
