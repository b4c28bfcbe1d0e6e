"""Bad input gets an error that names its cause."""

import pickle

import numpy as np
import pytest

from boosting import InputError, Stump, adaboost, bagging, gradient_boost, losses

from .examples import surface

NAN, INF = float("nan"), float("inf")


class NotAvailable:
    """Like pandas.NA, it is neither equal nor unequal to anything."""

    def __ne__(self, other):
        return self

    def __bool__(self):
        raise TypeError


class Frame:
    """All that the engine sees of a DataFrame."""

    def __init__(self, **columns):
        self.columns = columns

    def __array__(self, dtype=None, copy=None):
        return np.array(list(self.columns.values()), dtype).T


GOOD = {"X": [[0], [1], [2], [3]], "y": [0, 1, 0, 1]}


def refusal(call, *args, **options):
    with pytest.raises(InputError) as caught:
        call(*args, **options)
    return caught.value


@pytest.mark.parametrize("fit", [adaboost, gradient_boost, bagging])
@pytest.mark.parametrize(
    ("change", "code", "words"),
    [
        ({"X": [["a"]] * 4}, "not_numeric", "X"),
        ({"X": [[0], [1, 2], [2], [3]]}, "not_numeric", "X"),
        ({"X": np.ones((4, 1)) * 1j}, "not_numeric", "X"),
        ({"X": np.arange(4).astype("datetime64[D]")}, "not_numeric", "X"),
        ({"y": np.ma.masked_equal([0, 1, -999, 1], -999)}, "not_finite", "row 2"),
        ({"y": [False, True, NotAvailable(), True]}, "not_finite", "row 2"),
        ({"X": np.zeros((4, 1, 1))}, "bad_shape", "(4, 1, 1)"),
        ({"X": [], "y": []}, "empty", "one row"),
        ({"X": [[0], [1], [INF], [3]]}, "not_finite", "row 2"),
        ({"y": [0, NAN, 0, 1]}, "not_finite", "row 1"),
        ({"y": [0, 1, 0, INF]}, "not_finite", "row 3"),
        ({"y": [0, None, 0, 1]}, "not_finite", "row 1"),
        ({"y": [0, 1, 0]}, "length_mismatch", "4 rows but y has 3"),
        ({"y": np.eye(4)}, "bad_shape", "(4, 4)"),
        ({"sample_weight": [1, 1, -1, 1]}, "negative_weight", "row 2"),
        ({"sample_weight": [0] * 4}, "zero_weights", "zero"),
        ({"sample_weight": [1, 1e300, 1, 1]}, "too_large", "row 1"),
        ({"rounds": -1}, "bad_integer", "rounds"),
        ({"rounds": 2.5}, "bad_integer", "2.5"),
        ({"rounds": 10**9}, "bad_integer", "1000000"),
        ({"max_depth": 0}, "bad_integer", "max_depth"),
        ({"max_bins": 1}, "bad_integer", "max_bins"),
        ({"seed": -1}, "bad_integer", "seed"),
    ],
)
def test_for_every_algorithm(fit, change, code, words):
    error = refusal(fit, **GOOD | change)
    assert error.code == code
    assert words in str(error)


@pytest.mark.parametrize(
    ("fit", "change", "code"),
    [
        (adaboost, {"learning_rate": 23}, "out_of_range"),
        (adaboost, {"learning_rate": NAN}, "out_of_range"),
        (adaboost, {"y": [1] * 4}, "one_class"),
        (adaboost, {"sample_weight": [1, 0, 1, 0]}, "one_class"),
        (adaboost, {"y": ["a", 1, "b", 1]}, "mixed_labels"),
        (adaboost, {"y": ["a", NAN, "b", "a"]}, "not_finite"),
        (adaboost, {"y": np.array([0, 1, INF, 1], object)}, "not_finite"),
        (adaboost, {"X": range(300), "y": range(300)}, "too_many_classes"),
        (adaboost, {"y": np.array(["2020", "NaT"] * 2, "datetime64[Y]")}, "not_finite"),
        (adaboost, {"y": [b"a", 1, b"b", 1]}, "mixed_labels"),
        (adaboost, {"resample": "False"}, "bad_choice"),
        (adaboost, {"chosen": [Stump(0, 0.5, 0, 1)]}, "needs"),
        (bagging, {"bootstrap": "no"}, "bad_choice"),
        (gradient_boost, {"newton": "False"}, "bad_choice"),
        (gradient_boost, {"discrete": 0.5}, "bad_choice"),
        (gradient_boost, {"l2": 10**400}, "out_of_range"),
        (adaboost, {"criterion": "mse"}, "bad_choice"),
        (bagging, {"criterion": "error"}, "needs"),
        (adaboost, {"chosen": {1: Stump(0, 0.5, "a", 1)}}, "unknown_label"),
        (adaboost, {"chosen": {1: Stump(1, 0.5, 0, 1)}}, "bad_integer"),
        (adaboost, {"chosen": {0: Stump(0, 0.5, 0, 1)}}, "bad_integer"),
        (adaboost, {"chosen": {1: Stump(0, NAN, 0, 1)}}, "out_of_range"),
        (adaboost, {"chosen": {1: Stump(None, None, 0, 1)}}, "bad_stump"),
        (gradient_boost, {"learning_rate": 23}, "out_of_range"),
        (gradient_boost, {"y": list("abab")}, "not_numeric"),
        (gradient_boost, {"loss": "hinge"}, "bad_choice"),
        (gradient_boost, {"loss": "log", "y": [1] * 4}, "one_class"),
        (gradient_boost, {"loss": "exponential", "y": [0, 1, 2, 2]}, "two_classes_only"),
        (gradient_boost, {"loss": "quantile", "quantile": 1}, "out_of_range"),
        (gradient_boost, {"loss": "absolute", "newton": True}, "needs"),
        (gradient_boost, {"init": "mean"}, "bad_choice"),
        (gradient_boost, {"init": INF}, "out_of_range"),
        (gradient_boost, {"init": -900, "loss": "exponential"}, "out_of_range"),
        (gradient_boost, {"subsample": 0}, "out_of_range"),
        (gradient_boost, {"l2": -1}, "out_of_range"),
        (gradient_boost, {"growth": "wild"}, "bad_choice"),
        (gradient_boost, {"max_leaves": 4}, "needs"),
        (gradient_boost, {"growth": "symmetric", "max_depth": None}, "bad_integer"),
        (gradient_boost, {"discrete": True}, "needs"),
        (gradient_boost, {"discrete": True, "loss": "exponential", "l2": 1}, "needs"),
        (gradient_boost, {"patience": 3}, "needs"),
        (gradient_boost, {"validation": ([[1, 2]], [0])}, "feature_mismatch"),
        (gradient_boost, {"validation": ([[1]], [7]), "loss": "log"}, "unknown_label"),
        (bagging, {"task": "ranking"}, "bad_choice"),
        (bagging, {"task": "regression", "criterion": "gini"}, "needs"),
    ],
)
def test_for_one_algorithm(fit, change, code):
    assert refusal(fit, **GOOD | change).code == code


@pytest.mark.parametrize(
    "X",
    [
        [[0, 5], [1, 6], [None, 7], [3, 8]],
        np.ma.masked_equal([[0, 5], [1, 6], [-999, 7], [3, 8]], -999),
        Frame(a=[0, 1, NotAvailable(), 3], b=[5, 6, 7, 8]),
    ],
)
def test_a_missing_value_is_missing_however_it_is_written(X):
    np.testing.assert_array_equal(adaboost(X, GOOD["y"]).X, [[0, 5], [1, 6], [NAN, 7], [3, 8]])


def test_named_columns_must_keep_their_order():
    X, y = Frame(age=[1, 2, 3, 4], pay=[9, 8, 7, 6]), [0, 0, 1, 1]
    run, swapped = gradient_boost(X, y, 3), Frame(pay=[9, 8, 7, 6], age=[1, 2, 3, 4])
    assert run.columns == ("age", "pay")
    assert run.predict(X).tolist() == run.predict(np.array(X)).tolist()
    for error in (
        refusal(run.predict, swapped),
        refusal(run.staged_scores, swapped),
        refusal(run.staged_losses, swapped, y),
        refusal(gradient_boost, X, y, validation=(swapped, y)),
    ):
        assert str(error) == "X needs the columns ['age', 'pay'], in that order."


def test_narrow_numbers_as_options_change_nothing():
    X, y = surface(600)
    narrow = {"quantile": np.float32(0.3), "max_bins": np.uint8(255), "max_depth": np.int8(8)}
    plain = {name: value.item() for name, value in narrow.items()}
    first, second = (gradient_boost(X, y, 3, loss="quantile", **options) for options in (narrow, plain))
    assert first.at(3).residuals.dtype == np.float64
    assert first.losses.tolist() == second.losses.tolist()


def test_asking_a_run_for_what_it_has_not():
    run = gradient_boost(**GOOD, rounds=3)
    assert refusal(run.at, 4).details == {"name": "round", "value": 4, "low": 0, "high": 3}
    assert refusal(run.at, -1).code == "bad_integer"
    assert refusal(run.predict, [[1, 2]]).code == "feature_mismatch"
    assert refusal(run.staged_scores, [[1, 2]]).code == "feature_mismatch"
    assert refusal(run.predict_proba, [[1]]).code == "no_probabilities"


def test_a_huge_symmetric_tree_asks_for_bins():
    assert "max_bins" in str(refusal(gradient_boost, *surface(5000), growth="symmetric", max_depth=12))


def test_a_loss_that_is_not_finite_is_reported():
    class Broken(losses.Squared):
        def value(self, y, f):
            return np.where(f > 0.6, INF, 0.0)

    assert refusal(gradient_boost, **GOOD, loss=Broken(), learning_rate=1).details == {"round": 1}


def test_the_error_survives_pickling():
    error = refusal(adaboost, **GOOD, learning_rate=23)
    copy = pickle.loads(pickle.dumps(error))
    assert isinstance(copy, ValueError)
    assert (copy.code, copy.details) == (error.code, error.details)
    assert str(copy) == "learning_rate must be a number in (0, 1], not 23."
