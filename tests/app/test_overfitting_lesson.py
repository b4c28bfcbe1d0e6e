from concurrent.futures import CancelledError

import numpy as np
import pytest

from boosting.app.gradient_lab import errors_on
from boosting.app.lessons import LESSONS
from boosting.app.views.gradient.flipped import flipped_shares
from boosting.app.views.gradient.surface import model_grid
from boosting.app.views.overfitting.rates import stopping_round
from boosting.app.views.overfitting.studies import UNSAMPLED, Spread
from boosting.app.views.score_grid import single_score
from tests.visitor import Visitor

VIEWS = list(LESSONS["overfitting"].screens)


def visit(link=""):
    return Visitor(f"lesson=overfitting&{link}")


def preset(name, seed):
    return visit(f"{LESSONS['overfitting'].presets[name]}&seed={seed}").study


@pytest.mark.parametrize("task", ["numbers", "classes"])
def test_each_picture_and_error_is_its_own_models(task):
    visitor = visit(f"task={task}&round=7")
    for name, study in visitor.study.sides.items():
        m, grid = min(7, study.rounds), model_grid(study, min(7, study.rounds))
        centres = [(edges[1:] + edges[:-1]) / 2 for edges in (grid.x_edges, grid.y_edges)]
        X = np.column_stack([it.ravel() for it in np.meshgrid(*centres)])[:, : study.data.X.shape[1]]
        assert single_score(grid).ravel() == pytest.approx(study.run.decision_function(X, m), abs=1e-9), name
        guesses = study.run.predict(study.test.X, m)
        error = np.mean((guesses - study.test.y) ** 2 if task == "numbers" else guesses != study.test.y)
        assert f"test {error:.3f}" in visitor.text


@pytest.mark.parametrize("link", ["round=1", "round=2&noise=0.05", "round=1&task=classes"])
def test_this_rounds_errors_are_within_the_axis(link):
    visitor = visit(link)
    for chart in 3, 4:
        heights = [it["y"] for it in visitor.marks(chart, "points")]
        assert len(heights) >= 3
        assert max(heights) <= visitor.frame[f"chart/{chart}/axes"]["y"]["end"]


@pytest.mark.parametrize("task", ["numbers", "classes"])
def test_test_points_can_be_shown(task):
    visitor = visit(f"task={task}")
    assert [len(visitor.set(test=on).marks(1, "points")) for on in (0, 1)] == [60, 360]


def test_bias_and_variance_are_measured_without_bias():
    fits = 0.3 + np.random.default_rng(0).normal(0, 2, (1, 16, 100_000))
    spread = Spread.of(fits, np.zeros(100_000))
    assert (spread.bias[0], spread.variance[0]) == pytest.approx((0.09, 4), abs=0.01)


@pytest.mark.parametrize("seed", range(4))
def test_bagging_cuts_variance_and_boosting_cuts_bias(seed):
    bagging, boosting = visit(f"view=bias&rounds=25&seed={seed}").study.spreads.values()
    assert bagging.variance[-1] < 0.65 * bagging.variance[1]
    assert bagging.bias[1:].max() < bagging.variance[-1] / 4
    assert boosting.bias[-1] < boosting.bias[1] / 10
    assert boosting.variance[-1] > boosting.variance[1]


@pytest.mark.parametrize("task", ["numbers", "classes"])
def test_the_marked_round_comes_from_validation_data_alone(task):
    visitor = visit(f"view=rates&task={task}&rounds=150&round=150")
    sides = visitor.study.sides.values()
    marks = [it["x"] for it in visitor.marks(0, "points") if it["marker"] == "triangle"]
    assert marks == [it.run.best_round for it in sides] == [stopping_round(it, 150) for it in sides]
    assert marks != [it.test_losses.argmin() for it in sides]
    held_out = {*visitor.run.options["validation"][0][:, 0]}
    assert len(held_out & {*visitor.study.test.X[:, 0]}) < len(held_out) / 2


def test_the_visitors_own_rate_joins_the_others():
    assert list(visit("view=rates&rate=0.5&subsample=0.8").study.sides) == [
        "1",
        "0.5",
        "0.3",
        "0.1",
        "0.03",
        UNSAMPLED,
    ]


@pytest.mark.parametrize("view", VIEWS)
def test_every_fit_reports_its_progress_and_can_be_cancelled(view):
    desk, shares = visit(f"view={view}&rounds=10").store.desk, []
    desk.fit(desk.settings, shares.append)
    assert np.diff(shares).min() >= 0
    assert np.diff([0, *shares, 1]).max() < 0.1

    def cancel(_):
        raise CancelledError

    with pytest.raises(CancelledError):
        desk.fit(desk.settings, cancel)


@pytest.mark.parametrize("link", ["view=compare", "view=rates&task=classes&subsample=0.1", "view=noise"])
def test_the_longest_runs_are_drawn(link):
    assert "Round 1000 / 1000" in visit(f"{link}&size=4&rate=1&depth=6&rounds=1000&round=1000").text


@pytest.mark.parametrize("seed", range(12))
def test_preset_tree(seed):
    sides = preset("tree", seed).sides.values()
    (tree, *ensembles), (tree_test, *ensemble_tests) = (
        [errors_on(it, points)[-1] for it in sides] for points in ("training", "test")
    )
    assert tree < min(ensembles)
    assert tree_test > max(ensemble_tests)


@pytest.mark.parametrize("seed", range(12))
def test_preset_shrinkage(seed):
    losses = {name: it.test_losses for name, it in preset("shrinkage", seed).sides.items()}
    assert losses["0.3"].argmin() < losses["0.1"].argmin() < losses["0.03"].argmin()
    assert losses["0.1"].min() < losses["1"].min()


def test_preset_subsample():
    studies = [preset("subsample", seed) for seed in range(12)]
    lower = [it.test_losses.min() < it.sides[UNSAMPLED].test_losses.min() for it in studies]
    assert lower[0]
    assert np.mean(lower) > 0.75


@pytest.mark.parametrize("seed", range(12))
def test_preset_flips(seed):
    study = preset("flips", seed)
    assert len(study.data.flipped) == 10
    assert min(flipped_shares(it)[-1] for it in study.sides.values()) > 0.2
