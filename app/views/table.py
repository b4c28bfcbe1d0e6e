"""A table of one number for each point and round, as the textbooks print them."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

import htpy as h

from boosting.arrays import Floats, Mask

from .. import digits, url
from ..scene import AnyScene, Card
from ..widgets import button
from .names import column_name

ROWS_A_PAGE = 50
_MOST_CHARACTERS = 63

# A round's heading, its value for each point, and which of them to mark.
Column = tuple[h.Node, Floats, Mask | None]


def _pager(scene: AnyScene, page: int, pages: int, rows: range) -> h.Node:
    t = scene.t
    return pages > 1 and [
        button(t("table.previous"), url.query(page=max(page - 1, 1)), "small", disabled=page == 1),
        t("table.rows", first=rows.start + 1, last=rows.stop, count=len(scene.study.data.y)),
        button(t("table.next"), url.query(page=min(page + 1, pages)), "small", disabled=page == pages),
    ]


def table_by_round(
    scene: AnyScene,
    title: h.Node,
    note: h.Node,
    targets: Callable[[int], h.Node],
    column: Callable[[int], Column],
    until: int,
    places: int = 4,
    most_rounds: int = 9,
) -> Card:
    """The latest rounds up to `until`, for one page of the points. A row follows its point when clicked."""
    data, t = scene.study.data, scene.t
    pages = math.ceil(len(data.y) / ROWS_A_PAGE)
    page = min(scene.place.page, pages)
    rows = range((page - 1) * ROWS_A_PAGE, min(page * ROWS_A_PAGE, len(data.y)))
    columns: Sequence[Column] = [column(m) for m in range(max(until + 1 - most_rounds, 0), until + 1)]
    # Long numbers, such as very light weights, leave room for fewer rounds.
    longest = max(len(digits.fixed(values[row], places)) for _, values, _ in columns for row in rows)
    columns = columns[-(_MOST_CHARACTERS // (longest + 1)) :]
    features = data.features if len(data.features) == 1 else ()

    def table_row(row: int) -> h.Element:
        follows = url.query(point=0 if row == scene.point else row + 1)
        return h.tr(data_set=follows, aria_current="true" if row == scene.point else None)[
            h.th(scope="row")[button(row + 1, follows)],
            [h.td[digits.short(data.X[row, 0])] for _ in features],
            h.td[targets(row)],
            [
                h.td(class_="marked" if marked is not None and marked[row] else None)[
                    digits.fixed(values[row], places)
                ]
                for _, values, marked in columns
            ],
        ]

    names = [t("table.point"), *(column_name(t, name) for name in (*features, data.target))]
    head = h.tr[[h.th(scope="col")[name] for name in (*names, *(heading for heading, _, _ in columns))]]
    table = h.div(".scrolls.fit", tabindex="0")[h.table[h.thead[head], h.tbody[map(table_row, rows)]]]
    return Card(
        title, body=table, foot=[h.p(".muted")[note], _pager(scene, page, pages, rows)], style="sheet"
    )
