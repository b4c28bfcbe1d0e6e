"""What XGBoost, LightGBM and CatBoost add to gradient boosting."""

import numpy as np
import pytest
import xgboost
from numpy.testing import assert_allclose, assert_array_equal
from pytest import approx  # noqa: PT013
from sklearn.ensemble import GradientBoostingRegressor, HistGradientBoostingRegressor

from boosting import adaboost, bagging, gradient_boost

from .examples import WORKED, bands, surface, with_gaps


@pytest.mark.parametrize("gaps", [False, True])
@pytest.mark.parametrize(("l2", "min_gain", "least"), [(0, 0, 1), (1, 0, 0), (3, 1.5, 4)])
@pytest.mark.parametrize("loss", ["squared", "log"])
def test_newton_trees_match_xgboosts_exact_method(loss, l2, min_gain, least, gaps):
    X, y = surface(500) if loss == "squared" else bands(500)
    X, w = with_gaps(X) if gaps else X, np.random.default_rng(0).uniform(0.5, 2, 500)
    options = {"max_depth": 3, "learning_rate": 0.3, "min_child_weight": least}
    objective, start = ("reg:squarederror", 0) if loss == "squared" else ("binary:logistic", 0.5)
    theirs = {"objective": objective, "base_score": start, "lambda": l2, "gamma": min_gain, "nthread": 1}
    table = xgboost.DMatrix(X, y, weight=w)
    peer = xgboost.train(options | theirs | {"tree_method": "exact"}, table, 12)
    run = gradient_boost(
        X, y, 12, loss=loss, init="zero", newton=True, l2=l2, min_gain=min_gain, sample_weight=w, **options
    )
    assert_allclose(run.at(12).scores, peer.predict(table, output_margin=True), atol=1e-4)


def test_leafwise_histogram_trees_match_scikit_learns():
    X, y = surface(3000)
    X = X.round(1)
    peer = HistGradientBoostingRegressor(max_iter=8, max_leaf_nodes=9, min_samples_leaf=20).fit(X, y)
    run = gradient_boost(
        X, y, 8, max_bins=255, growth="leafwise", max_leaves=9, max_depth=None, min_child_weight=20
    )
    assert_allclose(run.predict(X), peer.predict(X), atol=1e-6)


def test_every_node_shows_the_formulas_numbers():
    X, y = bands()
    state = gradient_boost(X, y, 3, loss="log", newton=True, l2=2).at(3)
    tree, inner = state.tree, state.tree.feature >= 0
    score = tree.G**2 / (tree.H + 2)
    assert_allclose(tree.gain[inner], (score[tree.left] + score[tree.right] - score)[inner])
    assert_allclose(tree.value, -tree.G / (tree.H + 2))
    for node in range(len(tree.nodes)):
        rows = tree.below(node)[tree.apply(X)]
        sums = rows.sum(), -state.residuals_before[rows].sum(), state.hessians_before[rows].sum()
        assert (tree.count[node], tree.G[node], tree.H[node]) == approx(sums)


def test_candidates_of_the_statquest_tree():
    book = WORKED["gradient"]["statquest_xgboost_regression"]
    state = gradient_boost(book["X"], book["y"], 1, **book["options"]).at(1)
    thresholds, gains = state.candidates(0)
    assert (thresholds.tolist(), gains) == ([15, 22.5, 30], approx([120.33, 4, 56.33], abs=0.005))
    assert state.candidates(0, node=2).gains == approx([28.17, 140.17], abs=0.005)
    assert state.candidates(0, node=1).gains.size == 0


@pytest.mark.parametrize("max_bins", [None, 8])
@pytest.mark.parametrize("gaps", [False, True])
def test_each_split_is_the_best_of_its_candidates(max_bins, gaps):
    X, y = bands(classes=3)
    X = with_gaps(X) if gaps else X
    run = gradient_boost(X, y, 2, loss="log", newton=True, l2=1, max_bins=max_bins, subsample=0.8)
    state = run.at(2)
    tree = state.trees[1]
    for node in np.flatnonzero(tree.feature >= 0):
        found = [state.candidates(feature, node, k=1) for feature in range(3)]
        thresholds, gains = found[tree.feature[node]]
        assert max(cuts.gains.max(initial=0) for cuts in found) == approx(tree.gain[node])
        assert gains[thresholds == tree.threshold[node]] == approx([tree.gain[node]])
        if max_bins:
            assert set(thresholds) <= {*run.bin_edges(tree.feature[node]), np.inf}
    assert len(run.bin_edges(0)) == (max_bins or np.isfinite(X[:, 0]).sum()) - 1


def test_column_subsampling():
    run = gradient_boost(*surface(d=6), 10, colsample=0.5)
    states = [run.at(m) for m in range(1, 11)]
    assert all(len(s.features) == 3 and set(s.tree.feature) <= {-1, *s.features} for s in states)
    assert {feature for s in states for feature in s.features} == set(range(6))


@pytest.mark.parametrize("fit", [adaboost, gradient_boost, bagging])
@pytest.mark.parametrize("y", [[0, 0, 1, 1, 0, 0], [0, 0, 1, 1, 1, 1], [0, 0, 0, 0, 1, 1]])
def test_missing_values_go_the_way_that_gains_most(fit, y):
    X = [[np.nan, x] for x in (1, 2, 3, 4, np.nan, np.nan)]
    tree = fit(X, y, 1, max_depth=1, **({"bootstrap": False} if fit is bagging else {})).trees[0]
    assert_array_equal(tree.apply(X), np.add(y, 1))


@pytest.mark.parametrize("loss", ["squared", "huber", "log"])
def test_early_stopping(loss):
    X, y = bands(300, classes=3) if loss == "log" else surface(300)
    held_out = X[150:], y[150:]
    run = gradient_boost(X[:150], y[:150], 300, loss=loss, learning_rate=0.5, validation=held_out, patience=4)
    assert (run.stop.reason, run.stop.round, run.stop.best_round) == ("early", run.rounds, run.best_round)
    assert run.rounds - 4 == run.best_round == run.validation_losses.argmin()
    assert f"round {run.best_round}" in str(run.stop)
    fixed = run.at(0).loss_function
    assert_allclose(
        run.validation_losses, [fixed.value(y[150:], f).mean() for f in run.staged_scores(X[150:])]
    )
    assert_allclose(run.staged_losses(X[:150], y[:150]), run.losses)


def test_validation_without_patience_only_watches():
    X, y = surface()
    run = gradient_boost(X[:100], y[:100], 40, learning_rate=1, validation=(X[100:], y[100:]))
    assert (run.rounds, run.stop, run.best_round) == (40, None, run.validation_losses.argmin())


def test_importance_by_gain_matches_scikit_learn():
    X, y = surface(400)
    peer = GradientBoostingRegressor(n_estimators=15, max_depth=2).fit(X, y)
    assert_allclose(gradient_boost(X, y, 30, max_depth=2).importances(15), peer.feature_importances_)
