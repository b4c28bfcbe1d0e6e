import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pytest import approx  # noqa: PT013
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from boosting import bagging

from .examples import bands, surface


@pytest.mark.parametrize("depth", [3, None])
def test_one_round_without_a_bootstrap_is_the_single_tree(depth):
    X, y = surface(d=1)
    grid = surface(d=1, seed=1)[0]
    run = bagging(X, y, 1, bootstrap=False, max_depth=depth)
    assert_allclose(run.predict(grid), DecisionTreeRegressor(max_depth=depth).fit(X, y).predict(grid))
    assert run.at(1).oob_error is None


def test_a_single_classification_tree():
    X, y = bands(400, classes=3)
    peer = DecisionTreeClassifier(max_depth=3).fit(X, y)
    assert_array_equal(bagging(X, y, 1, bootstrap=False, max_depth=3).predict(X), peer.predict(X))
    assert_array_equal(bagging(X, y, 1, bootstrap=False).predict(X), y)


def test_averages_trees_fitted_to_the_draws():
    X, y = surface(60, d=1)
    run = bagging(X, y, 5, max_depth=3)
    draws = np.array([run.at(m).draws for m in range(1, 6)])
    fits = np.array([DecisionTreeRegressor(max_depth=3).fit(X, y, w).predict(X) for w in draws])
    assert_array_equal(draws.sum(axis=1), 60)
    assert_allclose(run.at(5).scores, fits.mean(axis=0))
    assert run.at(5).training_error == approx(np.mean((fits.mean(axis=0) - y) ** 2))
    assert run.at(5).oob_error == approx(((np.ma.array(fits, mask=draws > 0).mean(axis=0) - y) ** 2).mean())
    assert run.at(0).scores == approx([y.mean()] * 60)


@pytest.mark.parametrize("classes", [2, 3])
def test_votes(classes):
    X, y = bands(90, classes=classes)
    run = bagging(X, y, 8, colsample=0.7)
    ballots = np.array([np.eye(classes)[tree.predict(X)] for tree in run.trees])
    unseen = np.array([run.at(m).draws == 0 for m in range(1, 9)])
    assert_allclose(run.predict_proba(X), ballots.mean(axis=0))
    assert_allclose(run.predict_proba(X, 0), 1 / classes)
    assert run.training_errors[8] == approx(np.mean(run.predict(X) != y))
    wrong = (ballots * unseen[..., None]).sum(axis=0).argmax(axis=1) != y
    assert run.oob_errors[8] == approx(wrong[unseen.any(axis=0)].mean())


def test_rows_of_weight_zero_are_never_drawn():
    X, y = surface(40)
    keep = np.arange(40) % 4 > 0
    weighted, plain = bagging(X, y, 4, sample_weight=keep), bagging(X[keep], y[keep], 4)
    assert_allclose(weighted.predict(X), plain.predict(X))
    assert_allclose(weighted.oob_errors, plain.oob_errors)


@pytest.mark.parametrize(
    ("y", "classes"),
    [
        (list("abcd"), True),
        ([0.5, 1.5, 0.5, 0.5], True),
        ([0, 1, 2, 2], True),
        ([11, 12, 15, 20], False),
        ([0.1, 0.2, 0.3, 0.3], False),
    ],
)
def test_the_task_is_read_from_y_unless_told(y, classes):
    assert (bagging(range(4), y, 1).classes is not None) == classes
    assert bagging(range(4), y, 1, task="classification").classes.tolist() == sorted(set(y))
