import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pytest import approx  # noqa: PT013
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor

from boosting import InputError, adaboost, gradient_boost, losses

from .examples import LI_HANG, WORKED, XOR, bands, flat, line, nested, spheres, surface


@pytest.mark.parametrize("name", WORKED["gradient"])
def test_worked_example(name):
    book = WORKED["gradient"][name]
    run = gradient_boost(book["X"], book["y"], len(book["rounds"]), **book["options"])
    assert run.init == approx(book["init"])
    for m, expected in enumerate(book["rounds"], 1):
        state = run.at(m)
        assert flat(nested(state.tree)) == approx(flat(expected["tree"]), rel=1e-12)
        assert_allclose(state.residuals_before, expected["residuals"], atol=1e-12)
        assert_allclose(state.scores, expected["scores"], rtol=1e-13)


@pytest.mark.parametrize("weighted", [False, True])
def test_squared_loss_matches_scikit_learn(weighted):
    X, y = surface(400)
    w = np.random.default_rng(0).uniform(0.5, 2, 400) if weighted else None
    peer = GradientBoostingRegressor(n_estimators=30, random_state=0).fit(X, y, w)
    run = gradient_boost(X, y, 30, sample_weight=w)
    assert_allclose([run.at(m).scores for m in range(1, 31)], list(peer.staged_predict(X)), atol=1e-13)
    assert_allclose(2 * run.losses[1:], peer.train_score_)


@pytest.mark.parametrize(("loss", "classes"), [("log", 2), ("exponential", 2), ("log", 3)])
def test_classification_matches_scikit_learn(loss, classes):
    X, y = bands(400, classes=classes)
    w = np.random.default_rng(0).uniform(0.5, 2, 400)
    name = loss.replace("log", "log_loss")
    peer = GradientBoostingClassifier(loss=name, n_estimators=20, max_depth=2, random_state=0).fit(X, y, w)
    run = gradient_boost(X, y, 20, loss=loss, max_depth=2, sample_weight=w)
    expected = np.squeeze(list(peer.staged_decision_function(X)))
    assert_allclose(list(run.staged_scores(X))[1:], expected, atol=1e-13)
    assert_allclose(run.predict_proba(X), peer.predict_proba(X), atol=1e-13)
    assert_array_equal(run.predict(X), peer.predict(X))


def test_real_valued_stumps_reach_the_error_of_esl_figure_10_2():
    X, y, X_test, y_test = spheres(0)
    run = gradient_boost(X, y, 400, loss="exponential", learning_rate=1, max_depth=1, init="zero")
    assert np.mean(run.predict(X_test) != y_test) == approx(0.0577)
    assert_array_equal(run.predict(X), y)


@pytest.mark.parametrize(("init", "ends"), [("zero", (65.40, 66.87)), ("best", (100.79, 102.26))])
def test_the_start_matters(init, ends):
    scores = gradient_boost(range(4), range(100, 104), 10, max_depth=1, init=init).at(10).scores
    assert (scores[0], scores[-1]) == approx(ends, abs=0.005)


@pytest.mark.parametrize(("loss", "fit"), [("squared", [5.4] * 5 + [100]), ("absolute", [2] * 3 + [11] * 3)])
def test_an_outlier_pulls_squared_loss_only(loss, fit):
    run = gradient_boost(range(6), [1, 2, 3, 10, 11, 100], 1, loss=loss, max_depth=1, learning_rate=1)
    assert run.at(1).scores == approx(fit)


def test_a_log_loss_leaf_is_not_the_mean_residual():
    state = gradient_boost(range(4), ["no", "no", "yes", "yes"], 1, loss="log").at(1)
    assert state.residuals_before == approx([-0.5, -0.5, 0.5, 0.5])
    assert state.hessians_before == approx([0.25] * 4)
    assert state.stump == (0, 1.5, -2, 2)


def test_exponential_loss_alone_is_not_adaboost():
    run = gradient_boost(*line(LI_HANG), 1, loss="exponential", init="zero", learning_rate=1, max_depth=1)
    assert run.at(1).stump == approx((0, 2.5, 1, -1 / 7))


@pytest.mark.parametrize(
    ("table", "rounds", "depth", "rate"),
    [
        (line(LI_HANG), 50, 1, 1),
        (line(LI_HANG), 50, 1, 0.3),
        (line("+++---++"), 20, 1, 1),
        (bands(60), 100, 1, 1),
        (bands(60), 30, 2, 1),
        (line("--++"), 5, 1, 0.5),
        (XOR, 5, 1, 1),
    ],
)
def test_discrete_gradient_boosting_is_adaboost(table, rounds, depth, rate):
    options = {"max_depth": depth, "learning_rate": rate}
    ada = adaboost(*table, rounds, **options)
    run = gradient_boost(*table, rounds, loss="exponential", init="zero", discrete=True, **options)
    assert run.stop == ada.stop
    assert_allclose(list(run.staged_scores(ada.X)), list(ada.staged_scores(ada.X)), atol=1e-12, rtol=0)
    assert_allclose(run.losses, ada.bounds, rtol=1e-11)


def test_discrete_rounds_go_on_after_the_loss_underflows():
    run = gradient_boost(
        *line("++--+"), 3500, loss="exponential", discrete=True, max_depth=1, learning_rate=1
    )
    assert (run.stop, run.losses[-1]) == (None, 0)


def test_huber_sets_delta_each_round():
    X, y = surface()
    run = gradient_boost(X, y, 5, loss="huber")
    assert run.init == np.median(y)
    for state in map(run.at, range(1, 6)):
        errors = y - state.scores_before
        delta = np.quantile(np.abs(errors), 0.9, method="averaged_inverted_cdf")
        assert state.loss_function.delta == approx(delta)
        assert_allclose(state.residuals_before, np.clip(errors, -delta, delta))
        assert state.loss == approx(losses.Huber(delta).value(y, state.scores).mean())


@pytest.mark.parametrize("q", [0.1, 0.9])
def test_a_quantile_fit_lies_above_that_share_of_new_points(q):
    X, y = surface(4000)
    run = gradient_boost(X[:2000], y[:2000], 60, loss="quantile", quantile=q, max_depth=2)
    assert np.mean(y[2000:] < run.predict(X[2000:])) == approx(q, abs=0.03)


@pytest.mark.parametrize("loss", ["squared", "absolute", "huber", "quantile", "log", "exponential"])
def test_sample_weights_act_as_repeats(loss):
    X, y = bands(80) if loss in ("log", "exponential") else surface(80)
    times = np.random.default_rng(0).integers(0, 4, 80)
    weighted = gradient_boost(X, y, 8, loss=loss, sample_weight=times)
    repeated = gradient_boost(X.repeat(times, axis=0), y.repeat(times), 8, loss=loss)
    assert_allclose(weighted.decision_function(X), repeated.decision_function(X), atol=1e-12)
    assert_allclose(weighted.losses, repeated.losses)


@pytest.mark.parametrize("loss", ["squared", "huber"])
def test_a_subsampled_round_is_a_fit_to_its_rows_alone(loss):
    X, y = surface(100)
    run = gradient_boost(X, y, 3, loss=loss, subsample=0.4, seed=5)
    assert len({tuple(run.at(m).rows) for m in (1, 2, 3)}) == 3
    for state in map(run.at, (1, 2, 3)):
        rows = state.rows
        alone = gradient_boost(X[rows], (y - state.scores_before)[rows], 1, loss=loss, init="zero")
        assert len(rows) == state.tree.count[0] == 40
        assert flat(nested(state.tree)) == approx(flat(nested(alone.trees[0])))
        assert_array_equal(run.at(state.round - 1).residuals, state.residuals_before)


def test_softmax_grows_a_tree_a_class():
    X, y = bands(classes=4)
    run = gradient_boost(X, y, 2, loss="log", init="zero")
    state = run.at(1)
    assert (len(state.trees), state.tree, state.stump, run.trees[0]) == (4, None, None, state.trees)
    assert_allclose(state.scores, 0.1 * np.column_stack([tree.predict(X) for tree in state.trees]))


@pytest.mark.parametrize("newton", [False, True])
@pytest.mark.parametrize(("loss", "classes"), [("log", 2), ("exponential", 2), ("log", 3)])
def test_separable_data_stays_finite(loss, classes, newton):
    X, y = np.arange(12), np.arange(12) * classes // 12
    run = gradient_boost(X, y, 900, loss=loss, learning_rate=1, newton=newton, max_depth=2)
    assert np.isfinite(run.at(900).scores).all()
    assert_array_equal(run.predict(X), y)


@pytest.mark.parametrize(("y_scale", "w_scale"), [(1e-200, 1), (1e99, 1e99), (1, 1e-200)])
def test_extreme_scales(y_scale, w_scale):
    X, y = surface(50)
    scaled = gradient_boost(X, y * y_scale, 5, sample_weight=np.full(50, w_scale))
    assert_allclose(scaled.predict(X) / y_scale, gradient_boost(X, y, 5).predict(X))


def test_a_constant_target_or_a_single_row_gives_single_leaves():
    for X, y in (range(5), [0.1] * 5), ([[3, 4]], [0.1]):
        run = gradient_boost(X, y, 3, init="zero", learning_rate=1)
        assert [tree.depth for tree in run.trees] == [0, 0, 0]
        assert run.predict(X) == approx(y)
        assert not run.importances().any()


@pytest.mark.parametrize(("rows", "rounds"), [(30, 31), (30, 63), (30, 70), (600, 5)])
def test_each_recorded_loss_is_that_of_its_rounds_scores(rows, rounds):
    rng = np.random.default_rng(0)
    X, y, w = rng.random((3, rows))
    run = gradient_boost(X, y, rounds, sample_weight=w)
    expected = [np.average((y - run.at(m).scores) ** 2 / 2, weights=w) for m in range(rounds + 1)]
    assert_allclose(run.losses, expected, rtol=1e-12)


def test_a_loss_that_leaves_floating_point_stops_the_fit_in_that_round():
    class Brittle(losses.Squared):
        def value(self, y, f):
            return np.where(f > 0.6, np.inf, 0.0)

    with pytest.raises(InputError, match="in round 2"):
        gradient_boost([0, 1], [0, 1], 9, loss=Brittle(), learning_rate=0.5, init="zero")
