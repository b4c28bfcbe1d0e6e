"""From the chosen columns to X and y. Whatever is read other than as typed gets a notice or a refusal."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from boosting.arrays import Floats, Labels, Mask, frozen
from boosting.data import MAX_MAGNITUDE

from .limits import MAX_CLASSES, MAX_FEATURES
from .messages import Message, message, refusal, remedy
from .records import Choices, Feature, Table, Task
from .roles import Source, find


class Coder:
    def __init__(self, names: Sequence[str], lines: Sequence[int], choices: Choices) -> None:
        self.lines, self.choices = lines, choices
        self.lenient = {names[find(name, names)] for name in choices.as_numbers}
        self.notices: list[Message] = []
        self.no_target: list[int] = []

    def table(self, target: Source, features: Sequence[Source], task: Task) -> Table:
        y, kept = self._target(target, task)
        if not features:
            raise refusal("no_features", target=target.name)
        self._check_width(features, kept)
        parts = [part for source in features for part in self._feature(source, kept)]
        X = np.array([values for _, values in parts]).T
        if missing := sum(int(self._missing(source)[kept].sum()) for source in features):
            self.notices.append(message("notice.missing", count=missing))
        lines = np.array(self.lines)[kept]
        return Table(frozen(X), frozen(y), task, target.name, tuple(it for it, _ in parts), frozen(lines))

    def _target(self, source: Source, task: Task) -> tuple[Labels, Mask]:
        """y, and the rows that have one."""
        if task == "numbers" and source.kind != "numbers":
            raise refusal("not_numbers", remedy("classes", task="classes"), name=source.name)
        y: Labels
        if source.kind == "numbers":
            kept = ~np.isnan(self._numbers(source))
            y = source.numbers[kept]
            if task == "classes" and not (y % 1).any() and (np.abs(y) < 2**53).all():
                y = y.astype(np.int64)
        else:
            self._note_spellings(source)
            labels, codes, _ = source.categories
            kept = codes >= 0
            y = np.array(labels, dtype=object)[codes[kept]]
        self.no_target = np.array(self.lines)[~kept].tolist()

        values = set(y.tolist())
        if not values:
            raise refusal("empty_target", name=source.name)
        if len(values) == 1:
            raise refusal(
                "one_value", name=source.name, value=source.survey.cells[int(kept.argmax())].strip()
            )
        if task == "classes" and len(values) > MAX_CLASSES:
            ways = [remedy("numbers", task="numbers")] * (source.kind == "numbers")
            raise refusal("classes", *ways, name=source.name, found=len(values), limit=MAX_CLASSES)
        if task == "classes" and source.kind == "numbers" and len(values) > 2 and not self.choices.task:
            self.notices.append(message("notice.coded_classes", name=source.name, found=len(values)))
        return y, kept

    def _check_width(self, features: Sequence[Source], kept: Mask) -> None:
        widths = {
            source.name: len(_present(source, kept)) if source.kind == "categories" else 1
            for source in features
        }
        found, widest = sum(widths.values()), max(widths, key=widths.__getitem__)
        if len(features) > MAX_FEATURES:
            raise refusal("features", found=len(features), limit=MAX_FEATURES)
        if found > MAX_FEATURES:
            way = remedy("leave_out", leave_out=(*self.choices.leave_out, widest))
            raise refusal("one_hot", way, found=found, limit=MAX_FEATURES, name=widest, width=widths[widest])
        if not found:
            raise refusal("empty_target", name=widest)

    def _feature(self, source: Source, kept: Mask) -> list[tuple[Feature, Floats]]:
        if source.kind != "categories":
            values = self._years(source) if source.kind == "dates" else self._numbers(source)
            return [(Feature(source.name), values[kept])]
        self._note_spellings(source)
        labels, codes = source.categories.labels, source.categories.codes[kept]
        return [
            (Feature(source.name, labels[code]), np.where(codes < 0, np.nan, codes == code))
            for code in _present(source, kept)
        ]

    def _missing(self, source: Source) -> Mask:
        if source.kind == "categories":
            return source.categories.codes < 0
        years = source.survey.years if source.kind == "dates" else None
        return np.isnan(source.numbers if years is None else years)

    def _numbers(self, source: Source) -> Floats:
        survey, choices = source.survey, self.choices
        if strays := survey.where(lambda form: survey.is_stray(form, source.mark)):
            where = self._cell(source, strays[0])
            if source.name not in self.lenient:
                other_mark = survey.is_number(survey.forms[survey.shapes[strays[0]]])
                raise refusal(
                    "other_mark" if other_mark else "stray",
                    remedy("as_numbers", as_numbers=(*choices.as_numbers, source.name)),
                    remedy("as_categories", as_categories=(*choices.as_categories, source.name)),
                    mark=source.mark,
                    count=len(strays),
                    **where,
                )
            self.notices.append(message("notice.strays", count=len(strays), **where))
        if (huge := np.abs(source.numbers) > MAX_MAGNITUDE).any():
            raise refusal("too_large", limit=f"{MAX_MAGNITUDE:g}", **self._cell(source, int(huge.argmax())))
        if survey.unit:
            key = "notice.percent" if survey.unit == "%" else "notice.unit"
            self.notices.append(message(key, name=source.name, unit=survey.unit))
        return source.numbers

    def _years(self, source: Source) -> Floats:
        if source.survey.years is None:
            raise refusal(
                "dates",
                remedy("as_categories", as_categories=(*self.choices.as_categories, source.name)),
                **self._cell(source, source.survey.where(lambda form: form.kind == "date")[0]),
            )
        self.notices.append(message("notice.years", name=source.name))
        return source.survey.years

    def _note_spellings(self, source: Source) -> None:
        survey = source.survey
        if merged := source.categories.merged:
            self.notices.append(message("notice.merged", name=source.name, cell=merged[0], label=merged[1]))
        if survey.kind == "categories" and 5 * survey.count(survey.is_number) > len(self.lines):
            self.notices.append(
                message("notice.mixed", **self._cell(source, survey.where(survey.is_stray)[0]))
            )

    def _cell(self, source: Source, i: int) -> dict[str, object]:
        return {"name": source.name, "line": self.lines[i], "cell": source.survey.cells[i].strip()}


def _present(source: Source, kept: Mask) -> list[int]:
    """The categories that occur in the rows kept."""
    return [code for code in np.unique(source.categories.codes[kept]).tolist() if code >= 0]
