"""However the table is saved, it is the same table, and whatever is left out is listed."""

from datetime import date
from functools import partial

import numpy as np
import pytest

from tests.upload.tables import NAMES, ROWS, X, Y, notices, problem, reading, text, workbook

CLEAN = text()


def german(x):
    return f"{x:,}".translate(str.maketrans(",.", ".,"))


SAME = {
    "bom": text(end="\r\n").encode("utf-8-sig"),
    "utf-16": text(separator="\t", end="\r\n").encode("utf-16"),
    "old mac": text(end="\r"),
    "semicolons": text(separator=";", number=german),
    "french": text(separator=";", number=lambda x: german(x).replace(".", "\u202f")),
    "swiss": text(separator=";", number=lambda x: f"{x:,}".replace(",", "'")),
    "quoted thousands": text(number=lambda x: f'"{x:,}"'),
    "quoted decimal commas": text(number=lambda x: f'"{german(x)}"'),
    "spaces": text(separator="   "),
    "spaces and decimal commas": text(separator=" ", number=german),
    "comma and space": text(separator=", "),
    "wide commas": text(separator="，"),
    "exponents": text(number=lambda x: f"{x:.8E}"),
    "trailing separators": text(end=",,\n") + ",,,,\n\n",
    "trailing separators below the header": text([NAMES]) + text(ROWS, end=",\n"),
    "separator line": "sep=;\n" + text(separator=";"),
    "minus sign": CLEAN.replace("-", "−"),
    "brackets": CLEAN.replace("-1.5", "(1.5)"),
    "trailing minus": CLEAN.replace("-1.5", "1.5-"),
    "wide digits": CLEAN.replace("3.25", "３．２５"),
    "typed labels": CLEAN.replace("yes", " Yes ", 3).replace("no", "NO", 1),
    "wide letters and a full stop": CLEAN.replace("yes", "ｙｅｓ", 1).replace("no", "no.", 1),
    "commented header": "# made by a script\n# " + text(separator=" "),
    "markdown": "```\n" + text([["", *row, ""] for row in [NAMES, ["---"] * 3, *ROWS]], "|") + "```\n",
    "row names": text([NAMES, *([f'"{i}"', *row] for i, row in enumerate(ROWS, 1))], " "),
    "workbook": workbook(corner=(2, 1), notes=[["Read me"]], data=[["Fruit"], [], NAMES, *ROWS]),
    "numbers stored as text": workbook(data=[NAMES, *([a, german(b), c] for a, b, c in ROWS)]),
}


@pytest.mark.parametrize("form", SAME)
def test_the_same_table(form):
    table = reading(SAME[form]).table
    assert (table.X.tolist(), table.y.tolist()) == (X, Y)
    assert [*(feature.name for feature in table.features), table.target] == NAMES


def test_a_clean_table_needs_no_notice():
    it = reading(CLEAN)
    assert it.notices == ()
    assert it.table.lines.tolist() == list(range(2, 10))
    assert it.preview[1] == (2, ("3.25", "1250.5", "no"))
    assert reading(CLEAN, **vars(it.choices)).choices == it.choices


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("gbk", ["高度", "价格", "成熟"]),
        ("cp1252", ["Höhe", "Prix payé", "mûr"]),
        ("utf-8", ["% fat", "# of seeds", "#"]),
        ("utf-8", ["µm ℃", "−", "✅"]),
        ("utf-8", ["<b>", "=1", "$x$"]),
    ],
)
def test_names_are_as_typed(encoding, names):
    assert [column.name for column in reading(text([names, *ROWS]).encode(encoding)).columns] == names


def test_an_encoding_can_be_chosen():
    content = text([["рост", "цена", "спелый"], *ROWS]).encode("cp1251")
    assert reading(content, encoding="cp1251").table.target == "спелый"
    assert (
        problem(reading(content, encoding="utf-8")) == problem(reading(content, encoding="?")) == "encoding"
    )


@pytest.mark.parametrize(
    ("rows", "left_out"),
    [
        ([["Fruit", "", ""], ["", "", ""], NAMES, *ROWS], {1: "title", 2: "blank"}),
        ([["Exported", "2024-01-31"], ["Rows", 8], NAMES, *ROWS], {1: "title", 2: "title"}),
        ([["size", "size", "result"], NAMES, *ROWS], {1: "title"}),
        ([NAMES, ["cm", "EUR", ""], *ROWS], {2: "units"}),
        ([["# one", "two", "three"], NAMES, *ROWS[:4], ["# more"], *ROWS[4:]], {1: "comment", 7: "comment"}),
        ([NAMES, *ROWS[:4], NAMES, *ROWS[4:]], {6: "header"}),
        ([NAMES, *ROWS, ["合计", 9.0, ""], ["Average", 1.0, "no"]], {10: "total", 11: "total"}),
        ([NAMES, *ROWS, [33.625, 26867.75, ""]], {10: "total"}),
        ([NAMES, *ROWS, [], ["", 26868.0, ""], ["Source: a market"]], {10: "blank", 11: "total", 12: "note"}),
        ([NAMES, *ROWS, [], ["Source: a market"]], {10: "blank", 11: "note"}),
        ([NAMES, *ROWS, [1.0, 1, 234.5, "no"]], {10: "ragged"}),
        ([NAMES, *ROWS, [1.0, 2.0, "NA"], [1.0, 2.0]], {10: "no_target", 11: "no_target"}),
    ],
)
def test_every_row_left_out_is_listed(rows, left_out):
    it = reading(text(rows))
    assert (it.table.X.tolist(), it.table.target) == (X, "ripe")
    assert it.left_out == {line: f"upload.rows.{why}" for line, why in left_out.items()}
    assert set(it.left_out.values()) <= {notice.key for notice in it.notices}


@pytest.mark.parametrize(
    ("rows", "header"),
    [
        (ROWS, 0),
        ([row[:2] for row in ROWS], 0),
        ([["NA", 1.0, "no"], *ROWS], 0),
        ([[0, 1, 2], *ROWS], 1),
        ([[2023, 2024, "ripe"], *ROWS], 1),
        ([[1, 2, 0], [3, 1, 1], [2, 2, 0], [5, 4, 1]], 0),
        ([["colour", "ripe"], ["red", "yes"], ["green", "no"], ["red", "yes"]], 1),
        ([["green", "no"], ["red", "yes"], ["green", "yes"], ["red", "no"]], 0),
    ],
)
@pytest.mark.parametrize("separator", ",\t")
def test_the_header_is_found(rows, header, separator):
    it = reading(text(rows, separator))
    assert (it.choices.header, len(it.table.y)) == (header, len(rows) - header)
    assert ("notice.no_header" in notices(it)) == (not header)


def test_data_is_not_taken_for_a_total_nor_a_header_for_data():
    table = reading("film,x,y\nTotal Recall,1.5,n\nUp,2.5,y\nUp,3,y\nJaws,4,n\n").table
    assert (table.target, table.lines.tolist()) == ("y", [2, 3, 4, 5])


@pytest.mark.parametrize("sums", [[33.625, 26867.75], [33.6, 26868.0], ["", 26867.75], [33.625, ""]])
@pytest.mark.parametrize(
    "save", [text, partial(text, separator=";", number=german), lambda rows: workbook(Sheet1=rows)]
)
def test_a_row_of_sums_with_no_label_is_no_point(sums, save):
    it = reading(save([NAMES[:2], *X, sums]))
    assert np.column_stack([it.table.X, it.table.y]).tolist() == X
    assert it.left_out == {10: "upload.rows.total"}


@pytest.mark.parametrize(
    "rows",
    [
        [[1, 2], [2, 4], [3, 6], [6, 12]],
        [*X, [33.625, 100.0]],
        [[-2, 4], [-1, -3], [1, -1], [2, 5], [3, -2], [-3, -3], [0, 0]],
        [[0, 0], [1, 0], [0, 1], [0, 0], [0, 0], [0, 0], [1, 1]],
    ],
)
def test_a_last_row_that_adds_up_by_chance_is_kept(rows):
    assert len(reading(text([NAMES[:2], *rows])).table.y) == len(rows)


def test_the_header_can_be_chosen():
    assert reading(text([[7, 3, 5], *ROWS]), header=1).table.target == "5"
    assert problem(reading(CLEAN, header=99)) == "header"


def test_names_are_made_unique():
    it = reading(text([["x", "x", "", "x (2)", "C"], *([*row[:2], *row] for row in ROWS)]))
    assert [column.name for column in it.columns] == ["x", "x (3)", "C (2)", "x (2)", "C"]


def test_aligned_cells_may_hold_a_space():
    rows = [["stem length", *NAMES[1:]], *([a, b, f"{c} indeed"] for a, b, c in ROWS)]
    table = reading(text(rows, "    ")).table
    assert (table.X.tolist(), table.features[0].name, table.y[0]) == (X, "stem length", "no indeed")


def test_lines_are_counted_through_quoted_newlines():
    table = reading('x,y\n1.5,"a,\nb"\n2.5,c\n3.5,"a,\nb"\n').table
    assert (table.lines.tolist(), table.y.tolist()) == ([2, 4, 5], ["a, b", "c", "a, b"])


@pytest.mark.parametrize(
    "content", [CLEAN.replace("7.75", '"7.75'), CLEAN.replace("\n7", '\n"7').replace("9.", '"9.')]
)
def test_an_open_quote_does_not_swallow_rows(content):
    it = reading(content)
    assert (problem(it), it.problem.details["line"], len(it.preview)) == ("quote", 4, 3)


def test_unquoted_decimal_commas_are_refused():
    assert problem(reading(text(number=german))) == "ragged"


def test_a_workbooks_own_numbers_dates_and_errors():
    rows = [[date(2024, 1, 1 + i), 1.234 + i, "#DIV/0!" if i == 1 else i * i, i % 2 == 0] for i in range(4)]
    content = workbook(first=[["a", "b"], [1.5, 2], [2.5, 3]], second=[["day", "x", "z", "ok"], *rows])
    it = reading(content, decimal=",")
    assert (it.choices.sheet, it.options.sheet) == ("second", ("first", "second"))
    np.testing.assert_allclose(it.table.X, [[1.234, 0], [2.234, np.nan], [3.234, 4], [4.234, 9]])
    assert it.table.y.tolist() == ["TRUE", "FALSE"] * 2
    assert reading(content, sheet="first").table.target == "b"
    assert problem(reading(content, sheet="third")) == "sheet"
