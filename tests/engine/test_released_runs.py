"""Runs that were pickled with a release still open, whole.

To add a release, run `python -m tests.engine.test_released_runs VERSION` in its checkout.
Never remake a file.
"""

import pickle
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_equal

import boosting

from .examples import bands, with_gaps

FOLDER = Path(__file__).with_name("released_runs")
X, Y = bands(24, classes=3)
X = with_gaps(X, 0.05)

FITS = {
    "adaboost": lambda: boosting.adaboost(X, np.where(Y, "yes", "no"), 3, resample=True),
    "samme": lambda: boosting.adaboost(X, Y, 3, max_depth=2),
    "perfect": lambda: boosting.adaboost(Y, Y > 0, 3),
    "squared": lambda: boosting.gradient_boost(X, Y, 3, validation=(X, Y), patience=2),
    "absolute": lambda: boosting.gradient_boost(X, Y, 3, loss="absolute", sample_weight=Y),
    "huber": lambda: boosting.gradient_boost(X, Y, 3, loss="huber", subsample=0.7),
    "quantile": lambda: boosting.gradient_boost(X, Y, 3, loss="quantile", quantile=0.3),
    "log": lambda: boosting.gradient_boost(X, Y > 0, 3, loss="log", newton=True, l2=1),
    "softmax": lambda: boosting.gradient_boost(X, Y, 3, loss="log", max_bins=4, colsample=0.7),
    "discrete": lambda: boosting.gradient_boost(X, Y > 0, 3, loss="exponential", discrete=True),
    "bagging": lambda: boosting.bagging(X, Y, 3),
}


def figures(run):
    """The predictions, and every public number and array of the run, its last state and its first tree."""
    found = {"scores": run.decision_function(X[:, : run.X.shape[1]]), "labels": run.predict(run.X)}
    for part, thing in {"run": run, "state": run.at(run.rounds), "tree": run.at(1).trees[0]}.items():
        for name in dir(thing):
            value = None if name.startswith("_") or name == "nodes" else getattr(thing, name)
            if isinstance(value, np.ndarray | float | int):
                found[part, name] = value
    return found


@pytest.mark.parametrize("name", FITS)
def test_a_pickled_run_says_what_it_said_when_it_was_stored(name):
    files = list(FOLDER.glob("*.pickle"))
    assert files
    for file in files:
        run, stored = pickle.loads(file.read_bytes())[name]
        found = figures(run)
        for key, value in stored.items():
            same = (
                partial(assert_allclose, atol=1e-12) if np.asarray(value).dtype.kind == "f" else assert_equal
            )
            same(found[key], value, err_msg=f"{file.name} {key}")


if __name__ == "__main__":
    # Each run is pickled before it is used, so that nothing which it computes on demand is stored with it.
    runs = {name: (fit(), figures(fit())) for name, fit in FITS.items()}
    with (FOLDER / f"{sys.argv[1]}.pickle").open("xb") as out:
        pickle.dump(runs, out)
