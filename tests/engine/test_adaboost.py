import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pytest import approx  # noqa: PT013
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier

from boosting import Stump, adaboost, sampling, undecided

from .examples import LI_HANG, WORKED, XOR, bands, line, spheres


@pytest.mark.parametrize("name", WORKED["adaboost"])
def test_worked_example(name):
    book = WORKED["adaboost"][name]
    run = adaboost(book["X"], book["y"], len(book["rounds"]))
    for m, expected in enumerate(book["rounds"], 1):
        state = run.at(m)
        assert list(state.stump) == approx(expected["stump"])
        for figure in ("error", "alpha", "z", "bound", "weights", "scores"):
            assert_allclose(getattr(state, figure), expected[figure], atol=1e-13, rtol=0)
        assert np.flatnonzero(state.mistakes).tolist() == expected["mistakes"]
        assert state.training_error == approx(expected["training_mistakes"] / len(book["y"]))


@pytest.mark.parametrize(
    ("classes", "depth", "criterion", "rate"),
    [(2, 1, "gini", 1.0), (2, 2, "gini", 0.5), (3, 1, "gini", 1.0), (4, 2, "entropy", 0.7)],
)
def test_matches_scikit_learn_round_by_round(classes, depth, criterion, rate):
    X, y = bands(400, classes=classes)
    w = np.random.default_rng(1).uniform(0.5, 2, len(y))
    tree = DecisionTreeClassifier(max_depth=depth, criterion=criterion)
    peer = AdaBoostClassifier(tree, n_estimators=25, learning_rate=rate, random_state=0).fit(X, y, w)
    run = adaboost(X, y, 25, learning_rate=rate, max_depth=depth, criterion=criterion, sample_weight=w)
    assert_allclose(2 * run.alphas, peer.estimator_weights_, rtol=1e-9)
    assert_allclose(run.errors, peer.estimator_errors_, rtol=1e-9)
    for m, labels in enumerate(peer.staged_predict(X), 1):
        assert_array_equal(run.predict(X, m), labels)


def test_discrete_stumps_on_nested_spheres():
    X, y, X_test, y_test = spheres(0)
    assert np.mean(adaboost(X, y, 400).predict(X_test) != y_test) == approx(0.1307)


@pytest.mark.parametrize("labels", [(0, 1), (False, True), ("no", "yes"), (-2.5, 7.5)])
def test_answers_in_the_callers_labels(labels):
    X, signs = line(LI_HANG)
    y = [labels[s > 0] for s in signs.tolist()]
    run = adaboost(X, y, 3)
    assert run.alphas == approx([0.4236, 0.6496, 0.7520], abs=5e-5)
    assert run.predict(X).tolist() == y
    assert run.at(1).stump == Stump(0, 2.5, labels[1], labels[0])
    assert type(run.at(1).stump.left) is type(labels[0])


def test_round_zero():
    state = adaboost(*line(LI_HANG)).at(0)
    assert (state.tree, state.stump, state.error, state.alpha, state.z, state.draws) == (None,) * 6
    assert (state.bound, state.training_error, state.discarded, state.chosen) == (1, 1, (), False)
    assert state.weights == approx([0.1] * 10)
    assert state.undecided.all()
    assert not state.mistakes.any()


def test_shrinkage_records_the_true_z():
    state = adaboost(*line(LI_HANG), 40, learning_rate=0.01).at(40)
    assert (state.training_error, state.bound) == approx((0.3, 0.940), abs=5e-4)


def test_a_perfect_stump_ends_the_run():
    run = adaboost(*line("--++"))
    assert (run.rounds, run.stop.reason, run.stop.round) == (1, "perfect", 1)
    assert "perfect" in str(run.stop)
    assert (run.errors[0], run.alphas[0], run.zs[0]) == approx((0, math.log(8), 1 / 8))


def test_a_late_perfect_stump_outvotes_the_rest_unshrunk():
    X, y = line("---+++")
    run = adaboost(X, y, learning_rate=0.5, chosen={1: Stump(0, 0.5, -1, 1)})
    assert run.alphas[1] == approx(run.alphas[0] + math.log(12))
    assert run.training_errors[2] == 0


def test_xor_needs_depth_two():
    run = adaboost(*XOR)
    assert (run.rounds, run.stop.reason, run.stop.round, run.stop.error) == (0, "chance", 1, approx(0.5))
    assert "depth 2" in str(run.stop)
    assert run.predict(XOR[0]).tolist() == [-1] * 4
    assert adaboost(*XOR, max_depth=2).predict(XOR[0]).tolist() == XOR[1]


@pytest.mark.parametrize(("criterion", "cut", "error"), [(None, 6.5, 0.2), ("gini", 3.5, 0.3)])
def test_error_and_gini_can_disagree(criterion, cut, error):
    state = adaboost(*line("++++-++-+-"), 1, criterion=criterion).at(1)
    assert (state.stump.threshold, state.error) == approx((cut, error))


def test_error_can_rise_while_the_bound_falls():
    run = adaboost(*line("+-++-"), 4)
    assert run.training_errors[1:] == approx([0.2, 0.2, 0, 0.2])
    assert run.bounds[1:] == approx([0.8, 0.693, 0.516, 0.413], abs=5e-4)


def test_clashing_points_shrink_the_edge():
    run = adaboost([0, 1, 2, 2], [1, -1, 1, -1], 2000)
    assert 0.5 - run.errors[:3] == approx([1 / 4, 1 / 6, 1 / 8])
    assert run.bounds[-1] == approx(0.5, abs=1e-3)
    assert run.training_errors.min() > 0


def test_a_tied_vote_is_a_mistake_and_predicts_the_first_class():
    X, y = line("+++---++")
    run = adaboost(X, y, 2)
    state = run.at(2)
    assert (state.undecided.sum(), state.training_error, state.bound) == approx((5, 0.625, 0.75))
    assert set(run.predict(X)[state.undecided]) == {-1}
    assert undecided([[1, 1, 0], [0, 0, 1]]).tolist() == [True, False]


@pytest.mark.parametrize(("lead", "cut"), [(0.8e-12, 0.5), (1.25e-12, 2.5)])
def test_stumps_tie_within_1e_12_and_no_further(lead, cut):
    X, y = line("+-+-")
    run = adaboost(X, y, 1, sample_weight=[0.3, 0.2, 0.2 + lead, 0.3 - lead])
    assert run.at(1).stump.threshold == cut


def test_one_flipped_label_takes_half_of_the_weight():
    assert adaboost(*line("---+------++++++++++"), 1).at(1).weights[3] == approx(0.5)


def test_a_constant_is_chosen_only_when_strictly_better():
    assert adaboost(*line("++-++"), 1).at(1).stump == Stump(None, None, 1, 1)
    assert adaboost(*line("+-++"), 1).at(1).stump == Stump(0, 1.5, -1, 1)


@pytest.mark.parametrize("classes", [2, 3])
def test_weights_scores_and_residuals_agree(classes):
    X, y = bands(classes=classes)
    run = adaboost(X, y, 20)
    for m in range(1, 21):
        state = run.at(m)
        assert state.weights_before[state.mistakes].sum() == approx(state.error)
        assert state.weights[state.mistakes].sum() == approx(1 - 1 / classes)
        size = np.abs(state.residuals).reshape(len(y), -1).sum(axis=1)
        assert_allclose(size / size.sum(), state.weights)
    odds = np.exp(2 * (state.scores if classes > 2 else np.column_stack([0 * y, state.scores])))
    assert_allclose(run.predict_proba(X), odds / odds.sum(axis=1, keepdims=True))


def test_the_residual_is_the_negative_gradient():
    X, y = line(LI_HANG)
    state = adaboost(X, y).at(2)
    assert_allclose(state.residuals, y * np.exp(-y * state.scores))
    assert_allclose(state.residuals_before, y * np.exp(-y * state.scores_before))


@pytest.mark.parametrize("options", [{}, {"max_depth": 3}, {"max_bins": 8}])
def test_sample_weights_act_as_repeats(options):
    X, y = bands(80)
    times = np.random.default_rng(0).integers(0, 4, 80)
    weighted = adaboost(X, y, 6, sample_weight=times, **options)
    repeated = adaboost(X.repeat(times, axis=0), y.repeat(times), 6, **options)
    assert_allclose(weighted.decision_function(X), repeated.decision_function(X))
    assert_allclose(weighted.training_errors, repeated.training_errors)
    assert not weighted.at(6).weights[times == 0].any()


@pytest.mark.parametrize("resample", [False, True])
def test_rows_of_weight_zero_take_no_part(resample):
    run = adaboost(range(5), list("aabbc"), sample_weight=[1, 1, 1, 1, 0], resample=resample)
    assert run.classes.tolist() == ["a", "b"]
    assert run.stop.reason == "perfect"


@pytest.mark.parametrize(
    "x",
    [
        np.arange(10) * 1e-320,
        np.arange(-5, 5) * 3.5e307,
        np.arange(8, 18) * 1e307,
        1 + np.arange(10) * 2.0**-52,
    ],
)
def test_extreme_scales(x):
    y = line(LI_HANG)[1]
    assert_array_equal(adaboost(x, y, 3).predict(x), y)


@pytest.mark.parametrize(("classes", "depth", "rounds"), [(2, 1, 4000), (2, 3, 1000), (12, 1, 3000)])
def test_thousands_of_rounds_stay_finite(classes, depth, rounds):
    X, y = bands(36, classes=classes)
    run = adaboost(X, y, rounds, max_depth=depth)
    last = run.at(run.rounds)
    for values in (run.alphas, run.bounds, last.scores, last.weights, last.residuals, run.predict_proba(X)):
        assert np.isfinite(values).all()
    assert last.weights_before[last.mistakes].sum() == approx(last.error, rel=1e-6)
    assert (run.training_errors <= run.bounds).all()


def test_resampling_fits_the_draw_and_scores_the_full_set():
    X, y = bands(30)
    run = adaboost(X, y, 60, resample=True, seed=3)
    assert any(run.discarded)
    for state in map(run.at, range(1, run.rounds + 1)):
        assert state.draws.sum() == 30
        assert state.error == approx(state.weights_before[state.mistakes].sum())
        assert all(error >= 0.5 - 1e-12 for error in state.discarded)
        refit = adaboost(X, y, 1, sample_weight=state.draws)
        assert refit.at(1).stump == state.stump


def test_resampling_gives_up_after_twenty_draws():
    stop = adaboost(*XOR, resample=True).stop
    assert (stop.reason, stop.discarded) == ("chance", approx((0.5,) * 20))
    assert "20 draws" in str(stop)


def test_draws_follow_the_weights():
    counts = sampling.draw_counts(np.array([0, 0.1, 0, 0.9, 0]), 100_000, seed=0, round=1)
    assert counts / 100_000 == approx([0, 0.1, 0, 0.9, 0], rel=0.03)


def test_random_streams_never_change():
    """Shared links replay these, so the values are pinned."""
    assert sampling.draw_counts(np.ones(8), 8, seed=1, round=2, attempt=3).tolist() == [
        1,
        0,
        1,
        2,
        1,
        3,
        0,
        0,
    ]
    assert sampling.row_subset(np.ones(10), 0.5, seed=1, round=2).tolist() == [0, 1, 2, 6, 9]
    assert sampling.feature_subset(10, 0.3, seed=1, round=2).tolist() == [0, 4, 7]


def test_a_chosen_stump_goes_through_the_same_loop():
    X, y = line(LI_HANG)
    run = adaboost(
        X, y, 6, chosen={1: Stump(None, None, 1, 1), 2: Stump(0, 1.2, 1, -1), 3: Stump(0, 8.5, -1, 1)}
    )
    assert [run.at(m).chosen for m in (1, 2, 3)] == [True, True, False]
    state = run.at(2)
    assert state.stump == Stump(0, 1.2, 1, -1)
    assert run.errors[:2] == approx([4 / 10, 4 / 12])
    assert state.bound == approx(np.exp(-y * state.scores).mean())
    assert state.tree.count.tolist() == [10, 2, 8]
    assert_array_equal(run.decision_function(X, 2), state.scores)


def test_the_last_stump_tried_again_is_not_added():
    X, y = line(LI_HANG)
    plain = adaboost(X, y, 3)
    again = adaboost(X, y, 3, chosen={2: plain.at(1).stump})
    assert (again.stop, again.at(2).chosen, again.at(2).discarded) == (None, False, ())
    assert_array_equal(again.alphas, plain.alphas)
