"""One small table, and ways to save it."""

import io

import xlsxwriter

from boosting.app.text import Text
from boosting.app.upload import Choices, read

NAMES = ["height", "price", "ripe"]
ROWS = [
    [3.25, 1250.5, "no"],
    [-1.5, 980.25, "yes"],
    [7.75, 12400.0, "yes"],
    [0.125, 2210.75, "no"],
    [5.5, 640.5, "no"],
    [9.25, 3075.25, "yes"],
    [2.75, 1890.0, "no"],
    [6.5, 4420.5, "yes"],
]
X, Y = [row[:2] for row in ROWS], [row[2] for row in ROWS]


def text(rows=(NAMES, *ROWS), separator=",", number=str, end="\n"):
    cells = ([number(cell) if isinstance(cell, float) else str(cell) for cell in row] for row in rows)
    return "".join(separator.join(row) + end for row in cells)


def with_column(name, cells, separator=","):
    """The table, with one more column in front."""
    return text([[cell, *row] for cell, row in zip([name, *cells], [NAMES, *ROWS], strict=True)], separator)


def workbook(corner=(0, 0), **sheets):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True, "default_date_format": "yyyy-mm-dd"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for i, row in enumerate(rows):
                sheet.write_row(corner[0] + i, corner[1], row)
    return out.getvalue()


def reading(content, **choices):
    """A reading, checked for what must hold of every one."""
    it = read(content.encode() if isinstance(content, str) else content, "table", Choices(**choices))
    assert (it.table is None) != (it.problem is None)
    for said in filter(None, [it.problem, *it.notices, *(way.label for way in it.remedies)]):
        assert said.plain(Text("en")) != said.plain(Text("zh"))
    if it.table:
        assert it.table.X.shape == (len(it.table.y), len(it.table.features))
        assert not set(it.table.lines.tolist()) & set(it.left_out)
    return it


def problem(it):
    return it.problem and it.problem.key.removeprefix("upload.problem.")


def notices(it):
    return {notice.key.removeprefix("upload."): notice.details for notice in it.notices}
