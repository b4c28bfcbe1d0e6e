"""What a round of gradient boosting fits: regression trees, or the ±1 learners that make it AdaBoost."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from boosting import criteria, data, sampling
from boosting.adaboost_parts import outvoting_alpha
from boosting.arrays import TOLERANCE, Floats, Frozen, Ints
from boosting.grow import Grower, Grown
from boosting.leaves import Leaves
from boosting.losses import Loss, Squared
from boosting.stop import Stop
from boosting.tree import VALUE_NODE, Tree


class Sample(NamedTuple):
    """The part of the data that a round sees. None means all."""

    weights: Floats
    """Zero outside `rows`."""
    rows: Ints | None
    features: Ints | None


@dataclass(frozen=True, eq=False)
class Recipe(Frozen):
    """How a round samples the data and scores its splits. A run keeps this, to make either again."""

    weights: Floats
    n_features: int
    subsample: float
    colsample: float
    seed: int
    newton: bool
    l2: float
    min_child_weight: float

    def sample(self, m: int) -> Sample:
        if self.subsample == self.colsample == 1:
            return self._whole
        features = sampling.feature_subset(self.n_features, self.colsample, self.seed, m)
        if self.subsample == 1:
            return self._whole._replace(features=features)
        rows = sampling.row_subset(self.weights, self.subsample, self.seed, m)
        weights = np.zeros(len(self.weights))
        weights[rows] = self.weights[rows]
        return Sample(weights, rows, features)

    def criterion(self, sample: Sample, r: Floats, h: Floats | None) -> criteria.SquaredError:
        w = sample.weights if self._weighted else None
        return criteria.SquaredError(r, w, h, self.l2, self.min_child_weight)

    @cached_property
    def _whole(self) -> Sample:
        return Sample(self.weights, data.active_rows(self.weights), None)

    @cached_property
    def _weighted(self) -> bool:
        return bool((self.weights != 1).any())


@dataclass(slots=True)
class Slope:
    """The loss around the current scores f, where its negative gradient is r."""

    loss: Loss
    y: Floats
    f: Floats
    r: Floats

    def by_tree(self, second_order: bool) -> Iterable[tuple[Floats, Any]]:
        """r, and the Hessian h or None, for each tree of the round: one, or one a class."""
        h = self.loss.hessian(self.y, self.f) if second_order else None
        if self.r.ndim == 1:
            return [(self.r, h)]
        return zip(self.r.T, repeat(None) if h is None else h.T, strict=False)


@dataclass
class Learner(ABC):
    grower: Grower
    recipe: Recipe
    stop: Stop | None = None

    def sample(self, m: int) -> Sample:
        return self.recipe.sample(m)

    @abstractmethod
    def fit(self, slope: Slope, sample: Sample) -> list[Grown]:
        """Trees that approximate the negative gradient; none if no tree can."""

    @abstractmethod
    def set_leaves(self, trees: list[Grown], slope: Slope, sample: Sample) -> list[Grown]:
        """The same trees, with leaf values that lower the loss."""


class RegressionTrees(Learner):
    def fit(self, slope: Slope, sample: Sample) -> list[Grown]:
        trees = []
        for r, h in slope.by_tree(self.recipe.newton):
            trees.append(self.grower.grow(self.recipe.criterion(sample, r, h), sample.rows, sample.features))
        return trees

    def set_leaves(self, trees: list[Grown], slope: Slope, sample: Sample) -> list[Grown]:
        if self.recipe.newton or type(slope.loss) is Squared:
            return trees  # The grower's own values, -G/(H+λ), are already the right ones.
        rows, tuned = slice(None) if sample.rows is None else sample.rows, []
        y, f, w = slope.y[rows], slope.f[rows], sample.weights[rows]
        for (tree, index), (r, h) in zip(trees, slope.by_tree(second_order=True), strict=True):
            leaves = Leaves(index[rows], len(tree.nodes), y, f, r[rows], h[rows], w, self.recipe.l2)
            tuned.append((tree.with_leaf_values(slope.loss.leaf_values(leaves)), index))
        return tuned


class SignTrees(Learner):
    """Trees that answer ±1, each scaled by one exact line search. For exponential loss."""

    def __init__(self, grower: Grower, recipe: Recipe, start: float, learning_rate: float) -> None:
        super().__init__(grower, recipe)
        self._round, self._reach, self._eta = 0, abs(start), learning_rate

    def fit(self, slope: Slope, sample: Sample) -> list[Grown]:
        """The ±1 tree nearest to r is the one that best classifies sign(r), under weights |r|."""
        self._round += 1
        w = sample.weights * np.abs(slope.loss.negative_gradient(slope.y, _rescaled(slope, sample)))
        w /= w.sum()
        impurity = criteria.impurity(None, self.grower.shape.max_depth)
        tree, leaves = self.grower.grow(impurity((slope.y > 0).astype(np.intp), 2, w), *sample[1:])
        nodes = tree.nodes.astype(VALUE_NODE.dtype)
        nodes["value"] = 2 * nodes["value"] - 1
        error = float(w[nodes["value"][leaves] != slope.y].sum())
        if error >= 0.5 - TOLERANCE:
            self.stop = Stop("chance", self._round, error)
            return []
        return [(Tree(nodes), leaves)]

    def set_leaves(self, trees: list[Grown], slope: Slope, sample: Sample) -> list[Grown]:
        [(tree, leaves)], w = trees, sample.weights
        signs = tree.value[leaves]
        if w[signs != slope.y].any():
            step = slope.loss.best_step(slope.y, _rescaled(slope, sample), signs, w)
        else:  # The loss falls for ever along a perfect learner, so AdaBoost's convention applies.
            step = outvoting_alpha(self._reach, w) / self._eta
            self.stop = Stop("perfect", self._round)
        self._reach += self._eta * step
        return [(tree.with_leaf_values(step * tree.value), leaves)]


def _rescaled(slope: Slope, sample: Sample) -> Floats:
    """Scores with each margin lowered by the least, which only scales the loss, so it cannot underflow."""
    return slope.f - slope.y * float((slope.y * slope.f)[sample.weights > 0].min())
