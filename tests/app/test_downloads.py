import csv
import io

import numpy as np
import pytest

from boosting.app.export import points
from boosting.app.lessons import LESSONS
from tests.visitor import Visitor

SCREENS = [f"lesson={name}&view={view}&round=2" for name, it in LESSONS.items() for view in it.screens]


def table(file):
    assert file["text"].startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(file["text"][1:])))


@pytest.mark.parametrize(
    "link",
    [
        *SCREENS,
        "data=three&depth=2&sampling=resample&rate=0.4&round=3",
        "data=lihang&chosen=1:0:1.5:1:0&round=2",
    ],
)
def test_the_script_makes_the_run_on_screen(link, capsys):
    visitor, made = Visitor(link), {}
    exec(visitor.download("script")["text"], made)
    shown = visitor.run
    assert repr(made["run"]) == repr(shown)
    assert np.array_equal(made["state"].scores, shown.at(min(visitor.scene.round, shown.rounds)).scores)
    others = {name: repr(it.run) for name, it in visitor.study.compared().items() if it.run is not shown}
    assert {name: repr(run) for name, run in made.get("others", {}).items()} == others
    assert repr(shown) in capsys.readouterr().out


@pytest.mark.parametrize("link", SCREENS)
def test_every_screen_has_its_tables(link):
    visitor = Visitor(link)
    run = visitor.run
    assert len(table(visitor.download("rounds"))) == run.rounds
    assert len(table(visitor.download("points"))) == len(run.X)


def test_the_tables_hold_the_textbooks_figures_in_the_visitors_language():
    visitor = Visitor("data=watermelon", "zh")
    first = table(visitor.download("rounds"))[0]
    assert (first["feature"], float(first["threshold"]), float(first["error"])) == (
        "含糖率",
        pytest.approx(0.2045),
        pytest.approx(3 / 17),
    )
    seventh = table(visitor.download("points"))[6]
    assert [float(seventh[name]) for name in ("密度", "weight_0", "weight_1")] == pytest.approx(
        [0.481, 1 / 17, 1 / 6]
    )


def test_a_huge_table_holds_the_round_on_screen(monkeypatch):
    monkeypatch.setattr(points, "MOST_CELLS", 100)
    assert list(table(Visitor("round=3").download("points"))[0]) == ["point", "x₁", "x₂", "y", "weight_3"]
