"""Data that several test files share."""

import json
from pathlib import Path

import numpy as np

# Published tables, each with its source, and their rounds worked out in full precision.
WORKED = json.loads(Path(__file__).with_name("worked_examples.json").read_text(encoding="utf-8"))

LI_HANG = "+++---+++-"
XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1]


def line(signs):
    """Points at x = 0, 1, 2, ... labelled by a string of + and -."""
    return np.arange(len(signs), dtype=float)[:, None], np.array([1 if s == "+" else -1 for s in signs])


def surface(n=200, d=3, seed=0):
    """A noisy curved surface. X is exact in float32, which is what scikit-learn and XGBoost read."""
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((n, d)).astype(np.float32).astype(float)
    return X, np.sin(2 * X[:, 0]) + X[:, -1] ** 2 / 2 + 0.5 * rng.standard_normal(n)


def bands(n=200, d=3, seed=0, classes=2):
    """The surface, cut by height into classes of equal size."""
    X, y = surface(n, d, seed)
    return X, np.argsort(np.argsort(y)) * classes // n


def with_gaps(X, share=0.2, seed=0):
    return np.where(np.random.default_rng(seed).random(X.shape) < share, np.nan, X)


def spheres(seed):
    """Hastie, Tibshirani and Friedman, The Elements of Statistical Learning, eq. 10.2: train and test."""
    X = np.random.default_rng(seed).standard_normal((12000, 10))
    y = np.where((X**2).sum(axis=1) > 9.34, 1, -1)
    return X[:2000], y[:2000], X[2000:], y[2000:]


def nested(tree, node=0):
    """A tree as nested dictionaries, with bare values for leaves."""
    if tree.feature[node] < 0:
        return tree.value[node].item()
    fields = {name: getattr(tree, name)[node].item() for name in ("feature", "threshold", "gain")}
    return fields | {"left": nested(tree, tree.left[node]), "right": nested(tree, tree.right[node])}


def flat(tree):
    """The numbers of a nested tree in order, with markers that keep its shape."""
    if not isinstance(tree, dict):
        return [-1, tree]
    return [tree["feature"], tree["threshold"], tree["gain"], *flat(tree["left"]), *flat(tree["right"])]
