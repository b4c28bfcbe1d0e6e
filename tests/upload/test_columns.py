"""What each column is read as, and what it is used for."""

import doctest
import pickle
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from boosting.app.upload import Choices, Feature, Upload, penguins, read_file
from tests.upload.tables import NAMES, ROWS, X, notices, problem, reading, text, with_column

NAN = np.nan


def first_feature(cells, **choices):
    it = reading(with_column("c", cells * (8 // len(cells)), "\t"), **choices)
    return it, it.table and it.table.X[: len(cells), 0]


@pytest.mark.parametrize(
    ("cells", "values", "notice"),
    [
        (["12.5%", "7 %", "-3%", ""], [0.125, 0.07, -0.03, NAN], "percent"),
        (["$1,200.50", "-$3", "($4.00)", "5"], [1200.5, -3, -4, 5], "unit"),
        (["12元", "3.5元"], [12, 3.5], "unit"),
        (["70 kg", "65.5kg"], [70, 65.5], "unit"),
        (["1,23,456", "1,000", ".5", "+2."], [123456, 1000, 0.5, 2], None),
        (["1", "NA", "#DIV/0!", "?", "-", "n/a", "None", "2"], [1, *[NAN] * 6, 2], "missing"),
    ],
)
def test_numbers_as_people_write_them(cells, values, notice):
    it, read = first_feature(cells)
    np.testing.assert_array_equal(read, values)
    assert not notice or f"notice.{notice}" in notices(it)


@pytest.mark.parametrize("cell", ["about 9", "<5", "inf", "1_000", "5k", "5%", "1.2.3", "2024-01-31", "10²"])
def test_a_stray_cell_is_named_and_each_remedy_works(cell):
    cells = [2, 3, 5, 7, cell, 2, 3, 5]
    it, _ = first_feature(cells)
    assert problem(it) == "stray"
    assert {"line": 6, "name": "c", "cell": cell}.items() <= it.problem.details.items()
    assert it.preview[5].cells[0] == cell
    assert [column.role for column in it.columns] == ["feature"] * 3 + ["target"]
    as_missing, as_categories = (first_feature(cells, **way.changes)[0] for way in it.remedies)
    np.testing.assert_array_equal(as_missing.table.X[3:5, 0], [7, NAN])
    assert Feature("c", cell) in as_categories.table.features
    assert first_feature(cells, leave_out=("c",))[0].table.X.tolist() == X


def test_a_cell_with_the_other_decimal_mark_is_named():
    it, _ = first_feature(["1,5", "2"])
    assert (problem(it), it.problem.details["cell"]) == ("other_mark", "1,5")


@pytest.mark.parametrize(
    ("separator", "mark", "values"), [("\t", ",", [7125, 7.125]), (";", ".", [7.125, 7125])]
)
def test_an_ambiguous_mark_is_asked_about(separator, mark, values):
    content = text([["x", "y"], [f"7{mark}125", "a"], [900, "b"]], separator)
    it = reading(content)
    assert problem(it) == "ambiguous"
    assert [reading(content, **way.changes).table.X[0, 0] for way in it.remedies] == values
    assert reading(content + f"0{mark}125{separator}a").table.X[0, 0] == 7.125


def test_commas_between_cells_mean_a_decimal_point():
    assert reading("x,y\n7.125,a\n1.500,b").notices == ()
    assert notices(reading('x,y\n"7,125",a\n900,b'))["notice.point"]["value"] == "7125"


@pytest.mark.parametrize(
    ("name", "cells", "why"),
    [
        ("", [5, 3, 9, 1, 0, 4, 7, 2], "row_numbers"),
        ("Unnamed: 0", range(8), "row_numbers"),
        ("pupil", range(1, 9), "row_numbers"),
        ("PassengerId", [41, 7, 19, 3, 88, 52, 60, 11], "identifier"),
        ("学号", range(2024001, 2024017, 2), "identifier"),
        ("phone", range(13800000001, 13800000025, 3), "identifier"),
        ("name", "abcdefgh", "free_text"),
        ("day", [f"{d}/01/2024" for d in range(10, 18)], "dates"),
        ("order date", range(45300, 45324, 3), "dates"),
        ("site", "a" * 8, "constant"),
        ("remark", [""] * 8, "empty"),
    ],
)
def test_columns_that_are_no_features(name, cells, why):
    content = with_column(name, cells)
    it = reading(content)
    assert it.table.X.tolist() == X
    assert it.notices == (it.columns[0].why,)
    assert it.columns[0].why.key == f"upload.column.{why}"
    if why != "empty":
        assert reading(content, features=("1",)).columns[0].role == "feature"


@pytest.mark.parametrize("name", ["x1", "paid", "humid", "age"])
def test_whole_numbers_are_not_taken_for_identifiers(name):
    cells = range(1, 9) if name == "x1" else [41, 7, 19, 3, 88, 52, 60, 11]
    assert reading(with_column(name, cells)).table.X[:, 0].tolist() == list(cells)


def test_a_count_is_the_feature_if_there_is_no_other():
    table = reading(text([["n", "y"], *enumerate("+++---+++-")])).table
    assert (table.X[:, 0].tolist(), "".join(table.y)) == (list(range(10)), "+++---+++-")


@pytest.mark.parametrize(
    "days",
    [("2024-07-02", "2023-01-01"), ("2 Jul 2024", "1 Jan 2023"), ("2024年7月2日", "2023年1月1日")],
)
def test_dates_become_years(days):
    assert reading(text([["day", "y"], *zip(days, "ab", strict=True)])).table.X.tolist() == [[2024.5], [2023]]


def test_day_and_month_are_not_guessed():
    assert problem(reading("day,y\n02/07/2024,a\n01/01/2023,b")) == "dates"
    assert reading("day,y\n02/07/2024,a\n13/01/2023,b").table.X[0, 0] == 2024.5


def test_categories_are_one_hot_and_missing_stays_missing():
    it, _ = first_feature(["red", "None", "", "Red "])
    assert it.table.features[:2] == (("c", "None"), ("c", "red"))
    np.testing.assert_array_equal(it.table.X[:4, :2], [[0, 1], [1, 0], [NAN, NAN], [0, 1]])
    assert len(first_feature(["AA", "Aa"], match_case=True)[0].table.features) == 4


def test_regular_words_among_numbers_are_categories_with_a_notice():
    it, _ = first_feature(["2", "4", "5more", "2", "5more", "4", "5more", "2"])
    assert [feature.category for feature in it.table.features[:3]] == ["2", "4", "5more"]
    assert "notice.mixed" in notices(it)


@pytest.mark.parametrize(
    ("y", "task"),
    [
        ([0, 1] * 5, "classes"),
        ([-1.0, 1.0] * 5, "classes"),
        ([1, 2, 3, 4, 5] * 2, "classes"),
        ([100, 120, 150, 180, 200] * 2, "numbers"),
        ([0.5, 1.5, 2.5, 3.5, 4.5] * 2, "numbers"),
        (list(range(10)), "numbers"),
    ],
)
def test_the_task_follows_the_target(y, task):
    content = text([["x", "y"], *((i / 3, value) for i, value in enumerate(y))])
    table = reading(content).table
    assert (table.task, table.y.tolist()) == (task, y)
    for chosen in ("classes", "numbers"):
        assert reading(content, task=chosen).table.task == chosen


@pytest.mark.parametrize(
    ("content", "choices", "key"),
    [
        ("", {}, "empty"),
        (" \n,,\n", {}, "empty"),
        ("x,y\n", {}, "no_rows"),
        ("x\n1\n2\n", {}, "one_column"),
        (text().replace("no", "yes"), {}, "one_value"),
        (text().replace("3.25", "1e999"), {}, "too_large"),
        (text(), {"target": "weight"}, "unknown_column"),
        (text(), {"task": "numbers"}, "not_numbers"),
        (text(), {"features": ()}, "no_features"),
        (text(), {"decimal": ";"}, "choice"),
        (bytes(range(256)) * 9, {}, "not_text"),
    ],
)
def test_problems(content, choices, key):
    assert problem(reading(content, **choices)) == key


def test_an_upload_is_read_again_with_other_choices():
    upload = Upload(text().encode(), "fruit.csv")
    assert upload.read(Choices(target="PRICE")).table.y.tolist() == [row[1] for row in ROWS]
    assert upload.read(Choices(header=0)).table is None
    assert upload.read().table.X.tolist() == X


def test_read_file(tmp_path):
    path = tmp_path / "fruit.csv"
    path.write_text(text([NAMES, *ROWS, [1.0, "a  lot", "no"]]))
    with pytest.raises(ValueError, match=r"(?s)line 10 has “a  lot”.*as_numbers=\('price',\)") as caught:
        read_file(path)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
    assert read_file(path, as_numbers=("price",)).X.shape == (9, 2)


def test_the_penguins():
    table = penguins()
    assert Counter(table.y.tolist()) == {"Adelie": 152, "Chinstrap": 68, "Gentoo": 124}
    assert np.isnan(table.X).sum(axis=0).tolist() == [0, 0, 0, 2, 2, 2, 2, 11, 11]
    assert table.X[:, table.features.index(("island", "Dream"))].sum() == 124


def test_the_examples_in_the_manual_run():
    manual = Path(__file__).parents[2] / "docs" / "data.md"
    failed, attempted = doctest.testfile(str(manual), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed
