"""Tables to take away: a run's rounds, and CSV that is safe to open in a spreadsheet."""

from __future__ import annotations

import csv
import io
import math
import re
from collections.abc import Iterable, Sequence
from numbers import Real

from boosting import Run, Tree

from ..text import Text

Cell = str | int | float | None
FeatureName = str | tuple[str, str | None]
"""A name, or a column's name and the category that a one-hot feature stands for."""

# A spreadsheet that expects semicolons or tabs starts a new cell after one, whatever the quotes say.
_FORMULA = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[ "]*[=+\-@＝＋－＠])|^(?=\s+[=+\-@＝＋－＠])""")
_SIGNED_NUMBER = re.compile(r"[+-][0-9]+(\.[0-9]+)?")


def csv_text(header: Sequence[str], rows: Iterable[Sequence[object]], *, bom: bool = False) -> str:
    """Numbers keep every digit, None and NaN are empty, and would-be formulas get an apostrophe.

    Excel reads UTF-8 rightly only with `bom`.
    """
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(map(_safe, header))
    writer.writerows(map(_safe, row) for row in rows)
    return "\ufeff" * bom + out.getvalue()


def _safe(cell: object) -> str:
    if cell is None:
        return ""
    if isinstance(cell, float | int | Real):
        return str(cell) if cell == cell else ""
    text = str(cell)
    return text if _SIGNED_NUMBER.fullmatch(text) else _FORMULA.sub("'", text)


def rounds_table(
    run: Run, feature_names: Sequence[FeatureName], language: str = "en"
) -> tuple[list[str], list[list[Cell]]]:
    """A header and a row a round.

    `feature` and `threshold` are the tree's first split, and are empty if the round has several trees.
    `leaves` follows them unless every round is one stump.
    """
    text = Text(language)
    states = [run.at(m) for m in range(1, run.rounds + 1)]
    deep = any(state.tree is None or state.tree.n_leaves > 2 for state in states)
    figures = [name for name in run.at(0).summary() if name not in ("feature", "threshold")]
    rows: list[list[Cell]] = []
    for state in states:
        summary = state.summary()
        leaves = [sum(tree.n_leaves for tree in state.trees)] * deep
        split = _first_split(state.tree, feature_names, text)
        rows.append([state.round, *split, *leaves, *(summary[name] for name in figures)])
    return ["round", "feature", "threshold", *["leaves"] * deep, *figures], rows


def _first_split(tree: Tree | None, names: Sequence[FeatureName], text: Text) -> tuple[Cell, Cell]:
    if tree is None or tree.n_leaves == 1:
        return None, None
    feature, threshold = names[int(tree.feature[0])], float(tree.threshold[0])
    name, category = (feature, None) if isinstance(feature, str) else feature
    if math.isinf(threshold):
        return text("upload.split.missing", name=name).unescape(), None
    if category is not None:
        return text("upload.split.category", name=name, category=category).unescape(), None
    return name, threshold
