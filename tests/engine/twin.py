"""A slow, plain twin of the tree grower: it tries every cut and scores it from the definition."""

from itertools import pairwise, permutations

import numpy as np


class Squares:
    def __init__(self, r, h, l2=0.0, least=0.0):
        self.r, self.h, self.l2, self.least, self.target = r, h, l2, least, r / h

    def value(self, rows):
        return self.r[rows].sum() / (self.h[rows].sum() + self.l2)

    def score(self, rows):
        return self.r[rows].sum() * self.value(rows)

    def gain(self, left, right):
        if min(self.h[left].sum(), self.h[right].sum()) < self.least:
            return -np.inf
        return self.score(left) + self.score(right) - self.score(left | right)


class Classes:
    def __init__(self, name, codes, w):
        self.name, self.target, self.w, self.K = name, codes, w, codes.max() + 1

    def weights(self, rows):
        return np.bincount(self.target[rows], self.w[rows], self.K)

    def value(self, rows):
        return int(np.argmax(self.weights(rows).round(10)))

    def impurity(self, rows):
        total = self.w[rows].sum()
        p = self.weights(rows) / total
        p = p[p > 0]
        return total * {"gini": 1 - p @ p, "entropy": -p @ np.log2(p), "error": 1 - p.max()}[self.name]

    def gain(self, left, right):
        return self.impurity(left | right) - self.impurity(left) - self.impurity(right)


def cuts(X, rows):
    """Every (feature, threshold, left rows), in the order that breaks ties."""
    for feature, x in enumerate(X.T):
        gaps = np.isnan(x) & rows
        values = np.unique(x[rows & ~gaps])
        thresholds = [(a + b) / 2 for a, b in pairwise(values)]
        for threshold in thresholds + [np.inf] * bool(gaps.any() and len(values)):
            yield feature, threshold, rows & (x <= threshold)
        for threshold in thresholds if gaps.any() else []:
            yield feature, threshold, rows & (x <= threshold) | gaps


def best_cut(X, rows, rule):
    """(gain, feature, threshold, left rows), or None if the node stays a leaf."""
    scored = [(rule.gain(left, rows & ~left), feature, t, left) for feature, t, left in cuts(X, rows)]
    best = max((cut[0] for cut in scored), default=-np.inf)
    if best < -1e-10 or len(set(rule.target[rows])) == 1:
        return None
    return next(cut for cut in scored if cut[0] >= best - 1e-10)


def grow(X, rows, rule, depth, min_gain=0.0):
    cut = best_cut(X, rows, rule) if depth else None
    if cut is None:
        return rule.value(rows)
    gain, feature, threshold, left = cut
    below = [grow(X, side, rule, depth - 1, min_gain) for side in (left, rows & ~left)]
    if min_gain and gain < min_gain and not any(isinstance(child, dict) for child in below):
        return rule.value(rows)
    return {"feature": feature, "threshold": threshold, "gain": gain, "left": below[0], "right": below[1]}


def best_first(X, rule, max_leaves):
    """Each row's value in the tree that always splits the leaf that gains most."""
    leaves = [np.ones(len(X), bool)]
    while len(leaves) < max_leaves:
        found = [best_cut(X, rows, rule) for rows in leaves]
        index = np.argmax([cut[0] if cut else -1 for cut in found])
        rows, left = leaves.pop(index), found[index][3]
        leaves += [left, rows & ~left]
    return sum(rows * rule.value(rows) for rows in leaves)


def symmetric(X, rule, depth):
    """Each level's (feature, threshold) in the tree whose nodes on a level all make the same cut."""
    everything = np.ones(len(X), bool)
    nodes, levels = [everything], []

    def total(cut):
        parts = [(rows & cut[2], rows & ~cut[2]) for rows in nodes]
        return sum(rule.gain(left, right) for left, right in parts if left.any() and right.any())

    for _ in range(depth):
        feature, threshold, left = max(cuts(X, everything), key=lambda cut: round(total(cut), 10))
        nodes = [rows & side for rows in nodes for side in (left, ~left)]
        levels.append((feature, threshold))
    return levels


def stump(X, codes, w):
    """(feature, threshold, error) of the stump with least error, or of a constant that is strictly better."""
    pairs = list(permutations(range(codes.max() + 1), 2))
    found = [
        (feature, threshold, min(w[np.where(left, j, k) != codes].sum() for j, k in pairs))
        for feature, threshold, left in cuts(X, w > 0)
    ]
    found.append((None, None, 1 - np.bincount(codes, w).max()))
    least = min(cut[2] for cut in found)
    return next(cut for cut in found if cut[2] <= least + 1e-12)
