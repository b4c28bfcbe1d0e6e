import csv
import io

import numpy as np
import pytest

import boosting
from boosting.app.export.sheets import csv_text, rounds_table

X, Y = range(10), list("+++---+++-")


def cells(text, **dialect):
    return list(csv.reader(io.StringIO(text, newline=""), **dialect))


@pytest.mark.parametrize("typed", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t=1", "＝1", "a;=1", "a\n=1"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_cell_is_a_formula_whichever_separator_the_spreadsheet_expects(typed, delimiter):
    read = cells(csv_text(["n", typed], [[1, typed]]), delimiter=delimiter)
    assert not [cell for row in read for cell in row if cell.strip().startswith(tuple("=+-@＝"))]
    assert cells(csv_text([typed], []))[0][0].replace("'", "") == typed


def test_numbers_stay_numbers_and_text_stays_whole():
    row = [-1, np.float64(-0.1), np.int64(-3), 1 / 3, "-1", None, np.nan, 'a,"b"  c', "是"]
    assert cells(csv_text([], [row]))[1] == ["-1", "-0.1", "-3", repr(1 / 3), "-1", "", "", 'a,"b"  c', "是"]
    assert csv_text(["是"], [], bom=True).encode() == "是\r\n".encode("utf-8-sig")


def test_the_rounds_of_li_hangs_example():
    header, rows = rounds_table(boosting.adaboost(X, Y, 3), ["a  <b>"])
    assert header == ["round", "feature", "threshold", "error", "alpha", "z", "training_error", "bound"]
    assert [row[:3] for row in rows] == [[1, "a  <b>", 2.5], [2, "a  <b>", 8.5], [3, "a  <b>", 5.5]]
    assert [row[4] for row in rows] == pytest.approx([0.4236, 0.6496, 0.7520], abs=1e-4)


def test_splits_on_categories_and_on_missing_values_read_as_words():
    run = boosting.adaboost([0, 0, 1, 1], list("aabb"))
    assert rounds_table(run, [("island", "Dream")])[1][0][1:3] == ["island is Dream", None]
    run = boosting.adaboost([1, 1, np.nan, np.nan], list("aabb"))
    assert rounds_table(run, [("体重", None)], "zh")[1][0][1:3] == ["体重 缺失", None]


def test_deeper_trees_give_their_first_split_and_their_leaves():
    header, rows = rounds_table(boosting.gradient_boost(range(4), [0, 1, 10, 11], 1), ["x"])
    assert header == ["round", "feature", "threshold", "leaves", "loss"]
    assert rows[0][:4] == [1, "x", 1.5, 4]
    softmax = boosting.gradient_boost(range(6), list("aabbcc"), 1, loss="log", max_depth=1)
    assert rounds_table(softmax, ["x"])[1][0][:4] == [1, None, None, 6]
    assert rounds_table(boosting.bagging(X, Y, 0), ["x"])[0][3:] == ["training_error", "oob_error"]
