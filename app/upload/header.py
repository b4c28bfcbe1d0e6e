"""Which of a file's first rows names the columns."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import median_high

from .shapes import look

SEARCHED = 50
SAMPLED = 80
_COLUMNS = 30
_VALUES = ("number", "date")


def filled(row: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


class Top:
    """The top left corner of a table. Names are words that stand above numbers, or that never recur."""

    def __init__(self, rows: Sequence[Sequence[str]]) -> None:
        self.rows = [[cell.strip().casefold() for cell in row[:_COLUMNS]] for row in rows[:SAMPLED]]
        self.kinds = [[look(cell).kind for cell in row[:_COLUMNS]] for row in rows[:SAMPLED]]
        lower = len(self.rows) // 3  # Titles and notes are not typical.
        self.fill = median_high(map(filled, self.rows[lower:]))
        tally = Counter((j, kind) for row in self.kinds[lower:] for j, kind in enumerate(row))
        values = [tally[j, "number"] + tally[j, "date"] for j in range(_COLUMNS)]
        self.numeric = {j for j, count in enumerate(values) if count and count >= tally[j, "word"]}
        self.seen = Counter(cell for row in set(map(tuple, self.rows)) for cell in enumerate(row))

    def header(self) -> int | None:
        """The index of the row with the most names, above the first run of data."""
        candidates: list[int] = []
        run = 0
        for i in range(min(SEARCHED, len(self.rows))):
            if filled(self.rows[i]) < max(min(2, self.fill), self.fill / 2):
                run = 0
            elif self._names(i) or (not candidates and not run and self._numbered(i)):
                candidates.append(i)
                run = 0
            elif filled(self.rows[i]) >= self.fill and (run := run + 1) == 3:
                break
        if not self.numeric:
            candidates = [i for i in candidates if i == candidates[0] or self._after_title(i, candidates)]
        return max(candidates, key=self._distinct_words, default=None)

    def is_units(self, i: int) -> bool:
        """Whether a row below the header goes on describing the columns."""
        kinds = [kind for j, kind in enumerate(self.kinds[i]) if j in self.numeric]
        return "word" in kinds and not set(kinds) & set(_VALUES) and not self._recurs(i)

    def _names(self, i: int) -> bool:
        if self._recurs(i):
            return False
        cells = enumerate(zip(self.rows[i], self.kinds[i], strict=True))
        above_numbers = [cell for j, cell in cells if j in self.numeric]
        words = sum(kind == "word" for _, kind in above_numbers)
        numbers = [cell for cell, kind in above_numbers if kind == "number"]
        years = all(len(cell) == 4 and cell.isdecimal() for cell in numbers)
        return not self.numeric or (words > 0 and (words >= len(numbers) or years))

    def _numbered(self, i: int) -> bool:
        """Names such as 0, 1, 2 or 2021, 2022, above values that are not like that."""

        def counts_up(row: Sequence[str]) -> bool:
            cells = [cell for cell in row if cell]
            whole = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 5]
            if len(whole) < max(2, len(cells) - 1) or any(b != a + 1 for a, b in pairwise(whole)):
                return False
            return whole[0] > 1900 or (whole[0] <= 1 and (len(whole) > 2 or "word" in self.kinds[i]))

        below = self.rows[i + 1 :]
        unlike = any("." in cell or len(cell) > 2 for row in below for cell in row if cell[:1].isdecimal())
        return counts_up(self.rows[i]) and not self._recurs(i) and unlike and not any(map(counts_up, below))

    def _recurs(self, i: int) -> bool:
        """Whether most of a row's words, in columns of words, turn up again as data."""
        cells = enumerate(zip(self.rows[i], self.kinds[i], strict=True))
        again = [
            self.seen[j, cell] > 1 for j, (cell, kind) in cells if kind == "word" and j not in self.numeric
        ]
        words_above_numbers = sum(kind == "word" for j, kind in enumerate(self.kinds[i]) if j in self.numeric)
        if words_above_numbers:  # Then it is data only if that is one slip in an otherwise usual row.
            return words_above_numbers == 1 and any(again) and all(again)
        return any(again) and 2 * sum(again) >= len(again)

    def _after_title(self, i: int, candidates: Sequence[int]) -> bool:
        return all(filled(self.rows[above]) < self.fill - 1 for above in candidates if above < i)

    def _distinct_words(self, i: int) -> tuple[int, int]:
        words = {cell for cell, kind in zip(self.rows[i], self.kinds[i], strict=True) if kind == "word"}
        return len(set(self.rows[i]) - {""}), len(words)
