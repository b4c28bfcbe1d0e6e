"""The decimal mark: one for the whole file, told by the cells that can be read in one way only."""

from __future__ import annotations

from collections.abc import Sequence

from .messages import Message, message, refusal, remedy
from .survey import Survey


def evident_mark(surveys: Sequence[Survey]) -> str | None:
    points = sum(survey.count(lambda form: form.marks == ".") for survey in surveys)
    commas = sum(survey.count(lambda form: form.marks == ",") for survey in surveys)
    return None if not points and not commas else "," if commas > points else "."


def doubt(survey: Survey, name: str, lines: Sequence[int], separator: str | None) -> Message | None:
    """For a file with no evident mark: refuses a cell such as 5,205, or says that it takes the point."""
    doubtful = survey.where(lambda form: form.ambiguous)
    if not doubtful:
        return None
    i = next((i for i in doubtful if "," in survey.plain[i]), doubtful[0])
    where = {"name": name, "line": lines[i], "cell": survey.cells[i].strip()}
    # Spreadsheets separate with commas where the mark is a point, and with semicolons where it is a comma.
    if separator == "semicolon" or ("," in survey.plain[i] and separator != "comma"):
        raise refusal("ambiguous", remedy("point", decimal="."), remedy("comma", decimal=","), **where)
    if separator == "comma" and "," not in survey.plain[i]:
        return None
    return message("notice.point", value=f"{survey.numbers('.')[i]:.15g}", **where)
