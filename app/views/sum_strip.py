"""A model as a sum of thumbnails. A long sum folds its middle into bars, so that it stays legible."""

from __future__ import annotations

from collections.abc import Callable

import htpy as h
import numpy as np

from boosting.arrays import Floats

from .. import url
from ..moves import to_round
from ..scene import AnyScene
from ..widgets import button

_MOST_TERMS = 8
_LAST_TERMS = 4
_MOST_BARS = 40


def _folded(scene: AnyScene, rounds: range, heights: Floats, words: str) -> h.Element:
    """A bar for each round, or for each run of rounds when there are many."""
    tallest = heights.max() or 1
    bars = [
        h.i(
            style=f"--height:{max(4, 100 * heights[group - 1].mean() / tallest):.0f}%",
            data_set=url.query(**to_round(int(group[-1]))),
            title=scene.t.plain("sum.jump", m=group[-1]),
        )
        for group in np.array_split(np.array(rounds), min(len(rounds), _MOST_BARS))
    ]
    return h.span(".folded")[h.span[bars], h.span[scene.t(words, first=rounds[0], last=rounds[-1])]]


def terms(
    scene: AnyScene, term: Callable[[int], tuple[h.Node, h.Node]], heights: Floats, words: str = "sum.folded"
) -> list[h.Node]:
    """Rounds 1 to `len(heights)`, joined by plus signs. `term(m)` gives a factor and a thumbnail.

    `words` is the entry that says what the heights are.
    """
    count = len(heights)

    def shown(m: int) -> h.Element:
        factor, thumbnail = term(m)
        return button(
            [factor is not None and h.span[factor, " ×"], h.span(".thumb")[thumbnail, h.small[m]]],
            url.query(**to_round(m)),
            "term",
            title=scene.t.plain("sum.jump", m=m),
            aria_current="true" if m == scene.round else None,
        )

    parts: list[h.Node] = [shown(m) for m in range(1, count + 1)] if count <= _MOST_TERMS else []
    if count > _MOST_TERMS:
        middle = range(2, count + 1 - _LAST_TERMS)
        parts = [shown(1), _folded(scene, middle, heights, words), *map(shown, range(middle.stop, count + 1))]
    return [[index > 0 and h.span["+"], part] for index, part in enumerate(parts)] or [h.span(".thumb.empty")]
