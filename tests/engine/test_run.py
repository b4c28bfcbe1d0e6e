"""What every run promises, whatever the algorithm."""

import ast
import dataclasses
import inspect
import pickle
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from boosting import adaboost, bagging, gradient_boost
from boosting.algorithms.adaboost import boost as adaboost_loop
from boosting.algorithms.bagging import bag
from boosting.algorithms.gradient import boost as gradient_loop

from .examples import bands, with_gaps

FITS = {
    "adaboost": (partial(adaboost, resample=True), 2),
    "samme": (partial(adaboost, max_depth=2), 3),
    "huber": (partial(gradient_boost, loss="huber", subsample=0.7), 9),
    "leafwise": (partial(gradient_boost, loss="log", growth="leafwise", max_leaves=7, max_depth=None), 2),
    "softmax": (partial(gradient_boost, loss="log", max_bins=16, colsample=0.7), 3),
    "bagging": (bagging, 3),
}


@pytest.fixture(params=FITS)
def fit(request):
    method, classes = FITS[request.param]

    def fit(n=80, rounds=14, **options):
        X, y = bands(n, classes=classes)
        return method(with_gaps(X, 0.05), y, rounds, **options)

    return fit


@pytest.mark.parametrize("n", [80, 2500])
def test_states_predictions_and_stages_agree_to_the_bit(fit, n):
    run = fit(n, rounds=6)
    stages = list(run.staged_scores(run.X))
    assert len(stages) == len(run.trees) + 1 == 7
    for m, scores in enumerate(stages):
        assert_array_equal(run.at(m).scores, scores)
        assert_array_equal(run.at(m).scores_before, stages[max(m - 1, 0)])
        assert_array_equal(run.decision_function(run.X, m), scores)
        assert_array_equal(run.decision_function(run.X[:1], m), scores[:1])
    assert len(run.predict(run.X[:0])) == 0


def test_a_large_run_replays_from_a_few_snapshots():
    X, y = bands(20_000, d=2)
    run = adaboost(X, y, 100)
    assert 1 < len(run.model.snapshots) <= 33
    stages = list(run.staged_scores(X))
    for m, scores in enumerate(stages):
        assert_array_equal(run.at(m).scores, scores)
        assert_array_equal(run.at(m).scores_before, stages[max(m - 1, 0)])
    assert run.training_errors.tolist() == [np.mean((2 * y - 1) * f <= 1e-12) for f in stages]


def test_more_rounds_carry_on_the_same_run(fit):
    assert_array_equal(fit(rounds=5).at(5).scores, fit().at(5).scores)
    assert fit(rounds=0).rounds == 0


def arrays_of(thing):
    values = [getattr(thing, name) for name in dir(thing) if not name.startswith("_")]
    return [value for value in values if isinstance(value, np.ndarray)]


@pytest.mark.parametrize("protocol", [None, 4, 5])
def test_runs_are_immutable_even_after_pickling(fit, protocol):
    original = fit()
    run = pickle.loads(pickle.dumps(original, protocol)) if protocol else original
    assert_array_equal(run.predict(run.X), original.predict(run.X))
    for thing in run, run.at(3), run.at(3).trees[0]:
        assert arrays_of(thing)
        assert not any(array.flags.writeable for array in arrays_of(thing))
    for thing, name in (run, "stop"), (run.at(3), "round"), (run.at(3).trees[0], "nodes"):
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(thing, name, None)


@pytest.mark.parametrize("method", [adaboost, gradient_boost, bagging])
def test_the_callers_arrays_are_neither_kept_nor_frozen(method):
    X, y = bands()
    X, y, w = np.asfortranarray(X), y.astype(float), np.ones(len(y))
    run = method(X, y, 3, sample_weight=w)
    assert all(given.flags.writeable for given in (X, y, w))
    assert not any(np.shares_memory(kept, given) for kept in arrays_of(run) for given in (X, y, w))


def test_options_do_not_follow_the_callers_later_changes():
    X, y = bands()
    held_out = X[:10].copy(), y[:10].copy()
    run = gradient_boost(X, y, 30, validation=held_out, patience=5)
    held_out[1][:] = 7
    assert_array_equal(gradient_boost(X, y, **run.options).validation_losses, run.validation_losses)


def test_a_vote_among_many_classes_keeps_little_but_its_trees():
    X, y = bands(600, classes=100)
    tracemalloc.start()
    run = bagging(X, y, 2)
    run.predict(X[:1])
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    scores = sum(snapshot.nbytes for snapshot in run.model.snapshots)
    assert held - scores < 3 * sum(tree.nodes.nbytes for tree in run.trees)


def test_threads_can_share_a_run(fit):
    run = fit()
    with ThreadPoolExecutor(4) as pool:
        scores = list(pool.map(lambda m: run.decision_function(run.X, m % 15), range(45)))
    assert_array_equal(scores, [run.at(m % 15).scores for m in range(45)])


def test_on_round_reports_progress_and_can_cancel(fit):
    seen = []

    def watch(m):
        seen.append(m)
        if m == 3:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        fit(on_round=watch)
    assert seen == [1, 2, 3]


def test_a_run_prints_as_a_short_table(fit):
    run = fit()
    lines = repr(run).splitlines()
    assert "14 rounds on 80 rows x 3 features" in lines[0]
    assert [line.split()[0] for line in lines[1:]] == ["round", *"123456", "...", *map(str, range(9, 15))]
    assert "round=0" in repr(run.at(0))
    assert run.importances().sum() == pytest.approx(1)


@pytest.mark.parametrize("loop", [adaboost_loop, gradient_loop, bag])
def test_each_loop_fits_on_a_screen(loop):
    source = inspect.getsource(loop)
    assert len(source.splitlines()) <= 35
    assert max(map(len, source.splitlines())) <= 90
    assert all(f"# ({step})" in source for step in (1, 2, 3, 4))
    module = ast.parse(inspect.getsource(inspect.getmodule(loop)))
    assert sum(isinstance(node, ast.FunctionDef) for node in module.body) == 1


def test_a_deep_tree_needs_little_more_memory_than_a_shallow_one():
    X = np.random.default_rng(0).standard_normal((8000, 100))
    peaks = []
    for depth in 4, 10:
        tracemalloc.start()
        gradient_boost(X, np.sin(X[:, :8]).sum(axis=1), 1, max_depth=depth)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.5 * peaks[0]
