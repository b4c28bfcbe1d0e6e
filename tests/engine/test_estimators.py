import doctest
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn import ensemble
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import boosting
from boosting.estimators import AdaBoostClassifier, GradientBoostingClassifier, GradientBoostingRegressor

ESTIMATORS = [AdaBoostClassifier, GradientBoostingClassifier, GradientBoostingRegressor]
rng = np.random.default_rng(0)
X = rng.normal(size=(200, 3)).astype(np.float32).astype(float)
NUMBERS = X[:, 0] + X[:, 1] ** 2 + rng.normal(0, 0.5, 200)
CLASSES = (NUMBERS > 1).astype(int)


@parametrize_with_checks([estimator(n_estimators=20) for estimator in ESTIMATORS])
def test_scikit_learns_checks(estimator, check, monkeypatch):
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")  # Or one check is skipped.
    check(estimator)


def test_adaboost_agrees_with_scikit_learn_under_gini():
    ours = AdaBoostClassifier(n_estimators=10, criterion="gini").fit(X, CLASSES)
    theirs = ensemble.AdaBoostClassifier(n_estimators=10).fit(X, CLASSES)
    np.testing.assert_allclose(2 * ours.estimator_weights_, theirs.estimator_weights_)
    assert list(ours.staged_score(X, CLASSES)) == list(theirs.staged_score(X, CLASSES))


@pytest.mark.parametrize(
    ("name", "y", "method"),
    [
        ("GradientBoostingClassifier", CLASSES, "staged_predict_proba"),
        ("GradientBoostingRegressor", NUMBERS, "staged_predict"),
    ],
)
def test_gradient_boosting_agrees_with_scikit_learn(name, y, method):
    ours, theirs = (
        getattr(module, name)(n_estimators=10, max_depth=1).fit(X, y)
        for module in (boosting.estimators, ensemble)
    )
    np.testing.assert_allclose(list(getattr(ours, method)(X)), list(getattr(theirs, method)(X)))
    np.testing.assert_allclose(ours.feature_importances_, theirs.feature_importances_)
    np.testing.assert_allclose(2 * ours.train_score_, theirs.train_score_)


def test_parameters_reach_the_engine():
    model = GradientBoostingRegressor(
        loss="quantile", alpha=0.2, subsample=0.5, max_leaf_nodes=3, random_state=7
    )
    run = boosting.gradient_boost(
        X, NUMBERS, loss="quantile", quantile=0.2, subsample=0.5, growth="leafwise", max_leaves=3, seed=7
    )
    np.testing.assert_array_equal(model.fit(X, NUMBERS).predict(X), run.predict(X))


@pytest.mark.parametrize("estimator", ESTIMATORS)
def test_a_grid_search_over_a_pipeline_on_a_data_frame_pickles(estimator):
    frame = pd.DataFrame(np.where(X > 2, np.nan, X), columns=["a", "b", "c"])
    pipeline = make_pipeline(StandardScaler().set_output(transform="pandas"), estimator())
    parameter = f"{estimator.__name__.lower()}__n_estimators"
    search = GridSearchCV(pipeline, {parameter: [1, 15]}, cv=2).fit(frame, CLASSES)
    copy = pickle.loads(pickle.dumps(search))
    assert copy.best_estimator_[-1].run_.rounds == 15
    assert copy.best_estimator_[-1].feature_names_in_.tolist() == ["a", "b", "c"]
    np.testing.assert_array_equal(copy.predict(frame), search.predict(frame))


def test_without_scikit_learn_the_engine_loads_and_the_estimators_say_what_to_install():
    script = "import sys; sys.modules['sklearn'] = None; import boosting; import boosting.estimators"
    assert (
        "pip install" in subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    )


def test_the_examples_in_the_manual_run():
    manual = Path(__file__).parents[2] / "docs" / "scikit-learn.md"
    failed, attempted = doctest.testfile(str(manual), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed
