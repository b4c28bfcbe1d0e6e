"""The engine beside its peers, in one run on one thread: `python -m tests.benchmarks.engine [--quick]`.

Each time is the least of several tries, taken in turn with the peers', and includes sorting or binning.
Accuracy is on 5,000 held-out rows: the share right for classes, and R² for numbers.
"""

import argparse
import platform
import time
import tracemalloc
from functools import partial

import lightgbm
import numpy as np
import sklearn
import xgboost
from sklearn import ensemble, metrics
from threadpoolctl import threadpool_limits

import boosting

HELD_OUT = 5_000
TREES = {"max_depth": 3, "learning_rate": 0.1}

# (kind, rows, features, rounds)
SMALL = [("continuous", 200, 2, 100), ("continuous", 2_000, 10, 50), ("few values", 2_000, 10, 50)]
LARGE = [
    ("wide", 2_000, 200, 20),
    ("continuous", 20_000, 10, 20),
    ("continuous", 100_000, 10, 20),
    ("few values", 100_000, 10, 20),
]
BINNED = [
    ("continuous", 20_000, 10, 50),
    ("continuous", 100_000, 10, 50),
    ("few values", 100_000, 10, 50),
    ("wide", 20_000, 200, 50),
]


def table(kind, rows, features, classes=False):
    """Training and held-out data on a noisy curved surface. "Few values" is eight a feature."""
    rng = np.random.default_rng(0)
    X = rng.standard_normal((rows + HELD_OUT, features))
    if kind == "few values":
        X = np.floor(2 * X).clip(-4, 3) / 2
    y = np.sin(2 * X[:, 0]) + X[:, 0] * X[:, 1] / 2 + (X[:, 1:6] ** 2).mean(axis=1)
    y += 0.3 * rng.standard_normal(len(y))
    if classes:
        y = (y > np.median(y)).astype(int)
    return X[:rows], y[:rows], X[rows:], y[rows:]


def race(jobs, patience=1.5):
    """Each job's least time and its result, trying all in turn for about `patience` seconds."""
    times, results, tries, deadline = dict.fromkeys(jobs, np.inf), {}, 0, time.perf_counter() + patience
    while tries < 2 or time.perf_counter() < deadline:
        tries += 1
        for name, job in jobs.items():
            start = time.perf_counter()
            results[name] = job()
            times[name] = min(times[name], time.perf_counter() - start)
    return times, results


def report(label, times, accuracy=None):
    ours = times["ours"]
    cells = [f"{label:<40}"]
    for name, seconds in times.items():
        score = f" [{accuracy[name]:.3f}]" if accuracy else ""
        ratio = "" if name == "ours" else f" {seconds / ours:5.2f}x"
        cells.append(f"{name} {seconds * 1e3:8.2f} ms{score}{ratio}")
    print("  ".join(cells), flush=True)


def adaboost_stumps(rounds):
    return {
        "ours": partial(boosting.adaboost, rounds=rounds),
        "scikit-learn": ensemble.AdaBoostClassifier(n_estimators=rounds).fit,
    }


def exact_trees(rounds):
    peer = xgboost.XGBRegressor(n_estimators=rounds, tree_method="exact", reg_lambda=0, n_jobs=1, **TREES)
    return {
        "ours": partial(boosting.gradient_boost, rounds=rounds, **TREES),
        "scikit-learn": ensemble.GradientBoostingRegressor(n_estimators=rounds, **TREES).fit,
        "XGBoost": peer.fit,
    }


def histogram_trees(rounds, classes=False):
    ours = {"loss": "log", "newton": True} if classes else {}
    peer = lightgbm.LGBMClassifier if classes else lightgbm.LGBMRegressor
    return {
        "ours": partial(boosting.gradient_boost, rounds=rounds, max_bins=255, **ours, **TREES),
        "LightGBM": peer(n_estimators=rounds, num_leaves=8, n_jobs=1, verbose=-1, **TREES).fit,
    }


def fitting(title, contenders, shapes, classes=False):
    print(f"\n{title}")
    metric = metrics.accuracy_score if classes else metrics.r2_score
    for kind, rows, features, rounds in shapes:
        X, y, X_test, y_test = table(kind, rows, features, classes)
        times, models = race({name: partial(fit, X, y) for name, fit in contenders(rounds).items()})
        accuracy = {name: metric(y_test, model.predict(X_test)) for name, model in models.items()}
        report(f"{kind} {rows:,} x {features}, {rounds} rounds", times, accuracy)


def predicting(title, contenders, shapes, classes=False):
    print(f"\n{title}")
    for kind, rows, features, rounds in shapes:
        X, y, *_ = table(kind, rows, features, classes)
        run, peer = (contenders(rounds)[name](X, y) for name in ("ours", "scikit-learn"))
        label, theirs = f"{rows:,} x {features}, {rounds} rounds", partial(peer.predict, X)
        report(f"predict, {label}", race({"ours": partial(run.predict, X), "scikit-learn": theirs}, 0.3)[0])
        report(f"any state, {label}", race({"ours": slowest_state(run), "scikit-learn": theirs}, 0.3)[0])


def slowest_state(run):
    """A job that reaches the round furthest from a snapshot, with its scores and residuals."""

    def job():
        state = run.at(max(min(run.model.stride - 1, run.rounds), 1))
        return state.residuals, state.residuals_before

    return job


def classroom():
    print("\nWhat a page asks for: 300 points, depth 4, 200 rounds")
    for loss, features in ("squared", 1), ("squared", 2), ("absolute", 1), ("huber", 1), ("log", 2):
        X, y, *_ = table("continuous", 300, 2, classes=loss == "log")
        fit = partial(boosting.gradient_boost, X[:, :features], y, 200, loss=loss, max_depth=4)
        times, runs = race({"ours": fit}, 0.7)
        report(f"fit, {loss} loss, {features} feature(s)", times)
    report("any state", race({"ours": slowest_state(runs["ours"])}, 0.1)[0])


def memory(rows, rounds):
    X, y, *_ = table("continuous", rows, 10, classes=True)
    tracemalloc.start()
    run = boosting.adaboost(X, y, rounds)
    held, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    print(
        f"\nAdaBoost, {rows:,} x 10, {run.rounds:,} rounds: allocates {peak / 1e6:.0f} MB at its peak", end=""
    )
    print(f", and keeps {held / 1e6:.0f} MB")
    report("any state", race({"ours": slowest_state(run)}, 0.3)[0])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="small tables only")
    quick = parser.parse_args().quick
    shapes, binned = (SMALL, BINNED[:1]) if quick else (SMALL + LARGE, BINNED)
    scored = SMALL[:2] if quick else [*SMALL[:2], LARGE[2]]
    libraries = ", ".join(f"{lib.__name__} {lib.__version__}" for lib in (np, sklearn, xgboost, lightgbm))
    print(f"{platform.machine()}, Python {platform.python_version()}, {libraries}")
    print("Times [held-out accuracy], and each peer's time over ours: above 1x we are faster.")
    with threadpool_limits(1):
        fitting("AdaBoost stumps", adaboost_stumps, shapes, classes=True)
        fitting("Exact depth-3 trees, squared loss", exact_trees, shapes)
        fitting("Histogram depth-3 trees, squared loss", histogram_trees, binned)
        fitting(
            "Histogram depth-3 Newton trees, log loss",
            partial(histogram_trees, classes=True),
            binned[:2],
            True,
        )
        predicting("Using a fit: AdaBoost", adaboost_stumps, scored, classes=True)
        predicting("Using a fit: depth-3 trees", exact_trees, scored)
        classroom()
        memory(*((10_000, 200) if quick else (100_000, 1_000)))


if __name__ == "__main__":
    main()
