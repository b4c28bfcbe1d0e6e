import itertools
import random
import string

import numpy as np
import pytest

from boosting import datasets
from boosting.app import fitting
from boosting.app.playground.drawing import MOST_POINTS
from boosting.app.playground.fields import BUILT_IN
from boosting.app.playground.window import plane_of
from boosting.app.upload import penguins
from boosting.app.views.names import class_colour
from tests.visitor import Visitor

ALGORITHMS = ("adaboost", "gradient", "bagging")
FLATS = "area,district,rent\n" + "".join(
    f"{30 + 7 * i},{'NS'[i % 2]},{500 + 40 * i + i % 2}\n" for i in range(12)
)


def playground(link="", language="en"):
    return Visitor(f"lesson=playground&{link}", language)


def stroke(visitor, *path, point=None):
    for phase, (x, y) in zip(["down", *["move"] * (len(path) - 1), "up"], [*path, path[-1]], strict=True):
        visitor.point_at("draw", x, y, point, phase)
    return visitor


def awkward_table(task, rows=90, classes=3):
    """Missing cells, a category, a column that matters only by being missing, and markup in every name."""
    dice = np.random.default_rng(1)
    lines = ["<b>a</b>,=b(),{c} $x$,d,<i>y</i>"]
    for _ in range(rows):
        a, b, kind, gone = dice.normal(), dice.normal() * 1e9, dice.integers(3), dice.random() < 0.3
        score = a + (kind == 1) + 2 * gone
        y = f"{score:.3f}" if task == "numbers" else f"<u>{int(3 * score) % classes}</u>"
        cells = [
            "" if dice.random() < 0.1 else f"{a:.4f}",
            f"{b:.0f}",
            f"<s>{kind}",
            "" if gone else f"{dice.random():.2f}",
            y,
        ]
        lines.append(",".join(cells))
    return "\n".join(lines)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("axes", ["", "across=5&up=6"])
def test_the_background_is_the_prediction_on_the_stated_slice(algorithm, axes):
    visitor = playground(f"algorithm={algorithm}&depth=3&rate=0.5&rounds=9&round=7&{axes}")
    plane, run, dice = plane_of(visitor.scene), visitor.run, np.random.default_rng(0)
    assert plane.rest[:3] == (1, 0, 0)  # Biscoe
    assert plane.rest[3] == np.nanmedian(run.X[:, 3])
    X = np.tile(plane.rest, (500, 1))
    X[:, plane.axes] = np.column_stack([dice.uniform(*span, 500) for span in (plane.x, plane.y)])
    colours = np.array(visitor.colours_at(0, X[:, plane.axes]))
    expected = [class_colour(code) for code in np.searchsorted(run.classes, run.predict(X, rounds=7))]
    assert ((colours == expected) | (colours == "rule")).all()
    assert (colours == "rule").mean() < 0.2


def test_the_slice_passes_through_a_followed_point():
    visitor = playground("round=20&depth=2")
    run, axes = visitor.run, plane_of(visitor.scene).axes
    gaps = np.isnan(run.X).any(axis=1) & ~np.isnan(run.X[:, axes]).any(axis=1)
    for row in [*range(10, 258, 20), *np.flatnonzero(gaps)]:
        code = np.searchsorted(run.classes, run.predict(run.X[[row]])[0])
        assert visitor.set(point=row + 1).colours_at(0, run.X[[row]][:, axes]) == [class_colour(code)]


@pytest.mark.parametrize("algorithm", ["gradient", "bagging"])
def test_the_line_is_the_prediction(algorithm):
    visitor = playground(f"data=curve&algorithm={algorithm}&depth=3&round=5")
    (fit,) = visitor.marks(0, "lines")
    middles = np.reshape(fit["xs"], (-1, 2)).mean(axis=1)
    assert fit["ys"][::2] == pytest.approx(visitor.run.predict(middles[:, None], rounds=5))


def test_a_split_off_the_axes_is_shown_as_such():
    text = playground("round=3").text
    assert "Split not shown: island is Biscoe" in text
    assert "Gentoo if island is Biscoe, else Chinstrap" in text


def test_held_out_rows_are_unseen_and_their_error_is_the_engines():
    study = playground("algorithm=gradient&rate=0.1&holdout=0.4").study
    table = penguins()
    held = ~np.isin(table.lines, study.lines)
    assert (held.sum(), len(study.data.y)) == (study.test_size, 344 - study.test_size) == (136, 208)
    assert study.test_errors[5] == np.mean(study.run.predict(table.X[held], rounds=5) != table.y[held])


@pytest.mark.parametrize("name", BUILT_IN)
def test_editing_starts_from_the_points_on_screen(name):
    visitor = playground(f"data={name}&view=draw&tool=erase&size=30")
    data = visitor.study.data
    edited = stroke(visitor, (0, 0), point=0).study.data
    exact = name in datasets.TABLES
    assert pytest.approx(data.X[1:], abs=1e-9 if exact else 0.003) == edited.X
    assert (
        edited.y == pytest.approx(data.y[1:], abs=0.026)
        if data.y.dtype.kind != "U"
        else (edited.y == data.y[1:]).all()
    )
    assert visitor.do("undo").study.data.X is not edited.X
    assert np.array_equal(visitor.study.data.X, data.X)


def test_drawing_from_a_blank():
    visitor = Visitor.at_preset("playground", "blank")
    assert "once there are points of two classes" in stroke(visitor, (2, 2)).text
    stroke(visitor.set(pen=0), (8, 8), (7, 7), (6, 3))
    assert (visitor.run.X.tolist(), visitor.study.data.y.tolist()) == ([[2, 2], [6, 3]], [1, -1])
    assert visitor.scene.round == 1

    assert stroke(visitor, (2, 2), (3, 3), (99, -5), point=0).run.X[0].tolist() == [10, 0]
    assert visitor.do("undo").run.X[0].tolist() == [2, 2]
    stroke(visitor.set(pen=2), (5, 5))
    assert visitor.run.classes.tolist() == ["A", "B", "C"]
    assert stroke(visitor.set(tool="relabel", pen=1), (5, 5), point=2).study.data.y.tolist() == [1, -1, 1]
    assert np.array_equal(Visitor(visitor.store.link).run.X, visitor.run.X)
    for _ in range(4):
        visitor.do("undo")
    assert len(visitor.study.data.y) == 0


def test_erasing_a_class_leaves_the_others_their_colours():
    visitor = Visitor.at_preset("playground", "blank")
    for pen in (0, 1, 2):
        stroke(visitor.set(pen=pen), (3 * pen + 1, 5))
    stroke(visitor.set(tool="erase"), (1, 5), point=0)
    assert [it["colour"] for it in visitor.marks(0, "points")] == ["class-1", "class-2"]
    assert visitor.colours_at(0, visitor.run.X) == ["class-1", "class-2"]


def test_a_preset_keeps_the_table_at_hand():
    visitor = playground().upload(FLATS).do("use").do("preset", name="xor")
    assert 'class="claim"' in visitor.html
    assert len(visitor.set(data="file", holdout=0).run.X) == 12


def test_300_points_fit_a_link_and_its_qr_code():
    visitor = stroke(playground("data=spiral&size=299&view=draw"), (0, 0))
    assert len(stroke(visitor, (1, 1)).run.X) == MOST_POINTS
    assert "A link holds 300 points" in visitor.text
    assert len(visitor.store.link) < 1700
    assert 'class="qr"' in visitor.set(drawer="share").do("hello", address="http://lectern.example/app").html


def test_a_preview_changes_nothing_until_it_is_used():
    visitor = playground("round=2")
    study = visitor.study
    assert "12 rows, predicting rent from 2 columns" in visitor.upload(FLATS).text
    assert visitor.study is study
    assert "12 rows, predicting district" in visitor.do("choose", changes={"target": "district"}).text
    assert visitor.do("use").run.classes.tolist() == ["N", "S"]
    assert visitor.do("undo").study.settings.data == "penguins"


@pytest.mark.parametrize("content", [b"", b"\x00\xff" * 99, "a,b\n1,x\n2,x\n"])
def test_a_failed_upload_leaves_the_work_as_it_was(content):
    visitor = playground("", "zh").upload(FLATS).do("use").do("next")
    study = visitor.study
    assert "feedback wrong" in visitor.upload(content, "bad.csv").html
    assert (visitor.do("use").study, visitor.scene.round) == (study, 1)


def test_a_link_asks_for_its_file_by_name_and_keeps_the_settings():
    first = playground().upload(FLATS, "flats.csv").do("choose", changes={"features": ["area"]}).do("use")
    first.set(algorithm="bagging", depth=2, round=4)
    later = Visitor(first.store.link)
    assert "made with flats.csv" in later.text
    assert later.upload(FLATS, "flats.csv").store.link == first.store.link
    assert repr(later.run) == repr(first.run)


def test_nothing_of_a_visitors_own_is_shared():
    visitors = [playground().upload(FLATS).do("use"), stroke(playground("data=moons&view=draw"), (0, 0))]
    assert not any(visitor.study in fitting._studies.values() for visitor in visitors)
    assert Visitor(visitors[0].store.link).study.blank


@pytest.mark.parametrize("task", ["classes", "numbers"])
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_an_awkward_table_is_drawn_with_its_names_as_text(algorithm, task, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "it's <odd>.csv").write_text(content := awkward_table(task))
    visitor = playground(f"algorithm={algorithm}&rounds=12").upload(content, "it's <odd>.csv")
    seen = visitor.html
    visitor.do("use")
    for depth, view, m in itertools.product((1, 3), ("model", "features", "table", "draw"), range(0, 13, 2)):
        drawer = ("none", "questions")[m % 4 // 2]
        seen += visitor.set(depth=depth, view=view, round=m, point=m, drawer=drawer).html
    assert not any(tag in seen for tag in ("<b>a", "<s>", "<u>", "<i>y", "<odd>"))
    assert "&lt;b&gt;a&lt;/b&gt;" in seen
    assert "{c} $x$ is &lt;s&gt;1" in seen
    assert ",'=b()," in visitor.download("points")["text"]
    exec(visitor.download("script")["text"], made := {})
    assert np.array_equal(made["state"].scores, visitor.run.at(12).scores)


def test_twenty_classes_have_twenty_looks():
    content = "x,z,y\n" + "".join(f"{i % 20 + i / 1000},{i % 7},c{i % 20}\n" for i in range(200))
    visitor = playground("algorithm=gradient&depth=2&rounds=3").upload(content).do("use").do("last")
    looks = {
        (it["colour"] if it["colour"] != "card" else it["ring"], it["marker"], it["angle"])
        for it in visitor.marks(0, "points")
    }
    assert len(looks) == 20


def test_a_large_table_is_sampled_keeping_the_heaviest():
    visitor = playground("rounds=6&holdout=0").upload(awkward_table("classes", 3000, 2)).do("use").do("last")
    drawn = {it["id"] for it in visitor.marks(0, "points")}
    placed = ~np.isnan(visitor.run.X[:, plane_of(visitor.scene).axes]).any(axis=1)
    weights = np.where(placed, visitor.run.at(6).weights, 0)
    assert len(drawn) == min(2000, placed.sum())
    assert set(np.flatnonzero(weights > np.sort(weights)[-1000])) <= drawn
    visitor.set(across=1, up=2)
    assert "2000 of" in visitor.text


def test_a_large_run_is_drawn_off_the_loop_and_the_last_press_wins():
    visitor = playground("rounds=6").upload(awkward_table("classes", 3000, 2)).do("use")
    visit = visitor.visit
    for _ in range(3):
        visitor.do("next").visit.news()
    while not visit.news():
        visit.drawing.outcome.result(60)
    assert "Round 3 / 6" in visit.shown["html/controls"]
    assert visit.shown["chart/0/points"] == visitor.frame["chart/0/points"]


@pytest.mark.parametrize("seed", range(3))
def test_random_text_in_a_link_never_breaks_the_page(seed):
    dice = random.Random(seed)
    drawn = stroke(playground("data=toy&view=draw"), (0, 0)).study.settings.points
    for name, text in [("points", drawn), ("reading", '{"target":"a","features":["b"],"header":1}')] * 60:
        letters = list(text)
        for _ in range(dice.randint(1, 3)):
            letters[dice.randrange(len(letters))] = dice.choice([*string.printable, "", "中"])
        visitor = playground("data=drawn&round=2").set(**{name: "".join(letters)})
        assert {it.kind for it in visitor.store.refusals} <= {"form", "misfit"}
        assert "Drawn" in visitor.text


@pytest.mark.parametrize("seed", range(6))
def test_preset_penguins(seed):
    assert Visitor.at_preset("playground", "penguins").set(seed=seed).study.test_errors[20] < 0.1


@pytest.mark.parametrize("seed", range(6))
def test_preset_xor(seed):
    visitor = Visitor.at_preset("playground", "xor").set(seed=seed)
    assert visitor.study.test_errors.min() > 0.25
    assert visitor.set(depth=2).study.test_errors[-1] < 0.1
