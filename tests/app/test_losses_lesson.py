import numpy as np
import pytest

import boosting
from boosting import datasets
from boosting.app.lessons import LESSONS
from boosting.app.views.gradient.flipped import flipped_shares
from boosting.app.views.losses.studies import coverage
from boosting.app.views.losses.versus import largest_difference
from boosting.app.views.names import class_colour
from tests.app.test_adaboost_lesson import area, points
from tests.visitor import Visitor

LOSSES = ["squared", "absolute", "huber", "quantile", "log", "exponential"]


def visit(link=""):
    return Visitor(f"lesson=losses&{link}")


def preset(name, seed):
    """New data would undo a flip, so the seed goes in the link."""
    return visit(f"{LESSONS['losses'].presets[name]}&seed={seed}")


@pytest.mark.parametrize("loss", LOSSES)
def test_the_points_lie_on_the_loss_and_its_gradient(loss):
    visitor = visit(f"loss={loss}&round=3")
    state, first = visitor.run.at(3), 1 if visitor.run.classes is not None else 2
    expected = [state.loss_function.value(visitor.run.y, state.scores_before), state.residuals_before]
    for chart, heights in enumerate(expected, first):
        drawn, curves = visitor.marks(chart, "points")[:-1], visitor.marks(chart, "lines")[1:]
        assert [it["y"] for it in drawn] == pytest.approx(heights)
        for it in drawn:
            gaps = [abs(np.interp(it["x"], curve["xs"], curve["ys"]) - it["y"]) for curve in curves]
            assert min(gaps) < 0.02


def test_residual_pseudo_residual_and_leaf_value_are_three_numbers():
    visitor = visit("round=2")
    run, row = visitor.run, visitor.run.y.argmax()
    misses, leaves = run.y - run.at(1).scores, run.at(2).tree.apply(run.X)
    assert f"Residual{misses[row]:.3f}" in visitor.text
    assert "Pseudo-residual1.000" in visitor.text
    assert f"Leaf value{np.median(misses[leaves == leaves[row]]):.3f}" in visitor.text


def test_area_is_the_miss_in_probability_and_regions_are_the_prediction():
    visitor = visit("loss=log&round=3")
    run = visitor.run
    misses = np.abs(run.codes - run.predict_proba(run.X, 3)[:, 1])
    areas = np.array([area(it) for it in points(visitor)])
    assert areas / areas.sum() == pytest.approx(misses / misses.sum(), rel=5e-3)
    assert visitor.colours_at(0, run.X) == [class_colour(int(it > 0)) for it in run.predict(run.X, 3)]


def test_dragging_moves_one_point_under_all_three_losses():
    visitor = visit("view=outlier&round=5").point_at("outlier", y=0.5, point=7)
    visitor.point_at("outlier", y=-2, point=3, phase="move")
    clean = datasets.load("sine", 60, 0.2).y
    for it in visitor.study.sides.values():
        assert np.flatnonzero(it.run.y != clean).tolist() == [7]
        assert it.run.y[7] == pytest.approx(-2, abs=0.02)
    assert visitor.scene.round == 5


def test_a_flip_is_undone_by_a_second_click_or_by_new_data():
    visitor = visit("view=flip")
    labels = visitor.study.data.y
    assert np.flatnonzero(visitor.point_at("flip", point=4).study.data.y != labels).tolist() == [4]
    assert "flipped" not in visitor.point_at("flip", point=4).store.link
    assert "flipped" not in visitor.point_at("flip", point=4).set(classes="blobs").store.link


def test_the_last_point_of_a_class_cannot_be_flipped():
    visitor = visit("view=flip&size=4").point_at("flip", point=0).point_at("flip", point=2)
    assert visitor.study.data.flipped == (0,)


@pytest.mark.parametrize("link", ["size=4&flipped=1,3", "flipped=61", "flipped=0", "outlier=61"])
def test_points_that_do_not_suit_the_data_are_refused(link):
    assert [it.kind for it in visit(f"view=flip&{link}").store.refusals] == ["misfit"]


@pytest.mark.parametrize("link", ["loss=huber", "loss=exponential", "view=outlier", "view=band", "view=flip"])
def test_the_longest_runs_are_drawn(link):
    assert "Round 1000 / 1000" in visit(f"{link}&size=4&rate=1&depth=6&rounds=1000&round=1000").text


def test_a_run_that_ends_early_says_so():
    visitor = visit("view=adaboost&classes=blobs&size=10&noise=0&round=5")
    assert "ended: learner 1 is perfect" in visitor.text
    assert visitor.set(same=1).text.count("is perfect") == 2
    assert largest_difference(visitor.scene) < 1e-12


def test_the_notes_figures_for_regression_stumps():
    data = datasets.TABLES["lihang"]
    run = boosting.gradient_boost(data.X, data.y, 1, loss="exponential", init="zero", max_depth=1)
    assert run.at(1).stump[2:] == pytest.approx((1, -0.143), abs=5e-4)


@pytest.mark.parametrize("seed", range(12))
def test_preset_outlier(seed):
    study = preset("outlier", seed).study
    row = study.settings.outlier_row()
    was, now = study.settings.dataset().y[row], study.data.y[row]
    chased = {loss: (it.run.at(20).scores[row] - was) / (now - was) for loss, it in study.sides.items()}
    assert chased["squared"] > 0.75
    assert max(chased["absolute"], chased["huber"]) < chased["squared"] / 2


@pytest.mark.parametrize("seed", range(8))
def test_preset_band(seed):
    study = preset("band", seed).study
    high, low = (study.sides[edge].run.predict([1, 5]) for edge in ("high", "low"))
    assert high[1] - low[1] > 1.5 * (high[0] - low[0])
    assert coverage(study, False)[-1] == pytest.approx(0.8, abs=0.05)


@pytest.mark.parametrize("seed", range(12))
def test_preset_flip(seed):
    sides = preset("flip", seed).study.sides
    assert min(flipped_shares(it)[-1] for it in sides.values()) > 3 / 60
    assert max(np.abs(sides["log"].run.at(m).residuals).max() for m in range(21)) < 1
    assert max(np.abs(sides["exponential"].run.at(m).residuals).max() for m in range(21)) > 1


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("depth", [1, 2])
def test_preset_same(seed, depth):
    visitor = preset("same", seed).set(depth=depth).do("last")
    assert largest_difference(visitor.scene) < 1e-12
    assert visitor.frame["chart/0/heat"] == visitor.frame["chart/1/heat"]
    assert largest_difference(visitor.set(same=0).scene) > 0.1
