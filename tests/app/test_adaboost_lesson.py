import math

import numpy as np
import pytest

from boosting.app.views.board import SMALLEST_POINT
from tests.visitor import Visitor


def area(point):
    unit = {"circle": math.pi / 4, "square": 1, "triangle": math.sqrt(3) / 4}
    return unit[point["marker"]] * point["size"] ** 2


def points(visitor):
    return sorted((it for it in visitor.marks(0, "points") if it["tip"]), key=lambda it: it["id"])


def test_the_opening_story():
    visitor = Visitor()
    run = visitor.run
    assert "Round 0 / 8" in visitor.text
    assert "Press Add Stump" in visitor.text
    assert {run.at(m).stump.feature for m in (1, 2)} == {0, 1}
    assert (run.training_errors[1:] * 40).round().tolist() == [8, 8, 5, 5, 4, 1, 0, 0]


@pytest.mark.parametrize("link", ["round=3", "data=three&round=2", "data=lihang&round=2"])
def test_area_is_weight_whatever_the_shape(link):
    visitor = Visitor(link)
    state, drawn = visitor.run.at(visitor.scene.round), points(visitor)
    areas = np.array([area(it) for it in drawn])
    assert areas / areas.sum() == pytest.approx(state.weights, rel=2e-3)
    assert [it["ring"] == "ink" for it in drawn] == state.mistakes.tolist()
    assert len({(it["marker"], it["angle"]) for it in drawn}) == len(visitor.run.classes)


def test_skewed_weights_hide_no_point():
    visitor = Visitor("data=blobs&flips=0.05&noise=0&rounds=300&round=300")
    diameters = [2 * math.sqrt(area(it) / math.pi) for it in visitor.marks(0, "points")]
    assert visitor.run.at(300).weights.min() < 1e-6
    assert SMALLEST_POINT - 0.01 <= min(diameters) < max(diameters) <= 120.01
    assert np.diff(diameters).max() < 0.02
    assert "hollow" in visitor.text


def test_each_step_gives_away_nothing_of_the_next():
    answers = ["2.5", "0.3000", "0.424", "50%"]
    for step in (1, 2, 3, 4):
        visitor = Visitor(f"data=lihang&stepwise=1&round=1&step={step}")
        drawn = points(visitor)
        assert [answer in visitor.text for answer in answers] == [number < step for number in range(4)]
        assert any(it["ring"] == "ink" for it in drawn) == (step >= 2)
        assert ("class-1" in visitor.colours_at(0, visitor.run.X)) == (step >= 3)
        assert (np.ptp([area(it) for it in drawn]) > 10) == (step == 4)


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ("data=blobs&noise=0&size=10&round=1", "A perfect stump"),
        ("data=circles&round=3", "This stump is constant"),
        ("data=tie&round=2", "The vote is tied at 5 points"),
        ("data=corners", "No stump beats chance in round 1"),
        ("data=corners&sampling=resample", "None of 20 draws beat chance"),
        ("data=five&sampling=resample&seed=5&round=8", "2 draws were discarded first"),
        ("data=three&round=1", "proved for two classes"),
        ("lesson=stagewise&rate=0.5&round=1", "a learning rate of 0.5 takes only"),
        ("lesson=playground&data=xor&bins=2", "at the edges of these bins"),
        ("lesson=playground&algorithm=gradient&data=xor&min_gain=5&round=3", "undecided on 100 points"),
        ("rate=0.5&round=1", "Those in γ need rate 1"),
        ("depth=2", "Add Tree"),
        ("data=lihang&round=1", "mistakes: 30% → 50%wrong ×1.67, right ×0.71"),
        ("data=three&round=1", "mistakes: 33% → 67%, each ×2.05the rest ×0.49"),
        ("data=three&round=1", "→ 67%"),
    ],
)
def test_the_screen_explains(link, said):
    assert said in Visitor(link).text


def test_the_table_is_li_hangs():
    text = Visitor("data=lihang&rounds=3&round=3&view=table").text
    assert "0.1000" + "0.1667" + "0.1061" + "0.0648" in text


@pytest.mark.parametrize("link", ["", "data=three", "rate=0.3", "data=blobs&noise=0&size=10"])
def test_a_followed_point_shows_its_own_weights(link):
    visitor = Visitor(link).do("last").point_at("follow", point=6)
    (curve,) = visitor.marks(1, "lines")
    assert curve["ys"] == pytest.approx([visitor.run.at(m).weights[6] for m in range(visitor.run.rounds + 1)])
    assert visitor.point_at("follow", point=6).scene.point is None


def test_a_followed_point_shows_its_votes():
    assert "f(x)=−0.42+0.65+0.75≈+0.98→+1" in Visitor("data=lihang&round=3&point=7").text


def test_draw_counts_are_printed_by_their_points():
    visitor = Visitor("sampling=resample&round=3")
    draws = visitor.run.at(3).draws
    printed = {(it["x"], it["y"]): it["text"] for it in visitor.marks(0, "labels")}
    assert printed == {tuple(x): f"×{n}" for x, n in zip(visitor.run.X, draws, strict=True) if n}


def test_the_sum_stays_short_at_200_rounds():
    assert Visitor("rounds=200&round=200").html.count('class="term"') == 5


def test_preset_textbook():
    run = Visitor.at_preset("adaboost", "textbook").run
    assert [run.at(m).stump.threshold for m in (1, 2, 3)] == [2.5, 8.5, 5.5]
    assert min(run.at(m).mistakes.sum() for m in (1, 2, 3)) == 3
    assert run.training_errors[-1] == 0


@pytest.mark.parametrize("seed", [279, *range(5)])
def test_preset_diagonal(seed):
    run = Visitor.at_preset("adaboost", "diagonal").set(seed=seed).run
    X = np.random.default_rng(0).uniform(-1.3, 1.3, (2000, 2))
    assert np.mean(run.predict(X) == np.sign(X[:, 1] - X[:, 0])) > 0.93


def test_preset_resample():
    runs = [Visitor.at_preset("adaboost", "resample").set(seed=seed).run for seed in range(20)]
    shares = [
        run.at(m + 1).draws[run.at(m).mistakes].sum() / 40 for run in runs for m in range(1, run.rounds)
    ]
    assert np.mean(shares) == pytest.approx(0.5, abs=0.03)


def test_preset_xor():
    visitor = Visitor.at_preset("adaboost", "xor")
    assert (visitor.run.rounds, visitor.run.stop.error) == (0, 0.5)
    assert visitor.set(depth=2).run.training_errors.tolist() == [1, 0]
