"""A finished gradient-boosting fit, and its state at a round."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from boosting import columns, data, options
from boosting.arrays import Floats, Ints, Labels, frozen
from boosting.errors import InputError
from boosting.gradient_learners import Recipe, Slope
from boosting.grow import Candidates, Grower, Shape
from boosting.losses import Loss
from boosting.run import Run, State


def coded(loss: Loss, codes: Ints) -> Floats:
    """Class indices as the y that `loss` expects."""
    return codes.astype(np.float64) if loss.labels is None else np.array(loss.labels, np.float64)[codes]


def held_out_targets(loss: Loss, classes: Labels | None, y: ArrayLike, n_rows: int) -> Floats:
    return data.targets(y, n_rows) if classes is None else coded(loss, data.encode(y, classes, n_rows))


@dataclass(frozen=True, eq=False, repr=False)
class GradientRun(Run):
    y: Floats
    """The targets as the loss sees them: numbers, or 0 and 1, or ±1, or class indices."""
    codes: Ints | None
    """Each row's index in `classes`."""
    loss: Loss
    learning_rate: float
    losses: Floats
    """The mean training loss, from round 0."""
    loss_functions: tuple[Loss, ...]
    """The loss as each round used it, from round 0. Only Huber's changes."""
    validation_losses: Floats | None
    best_round: int | None
    """The first round with the lowest validation loss."""
    discrete: bool
    shape: Shape
    recipe: Recipe

    @property
    def init(self) -> float | Floats:
        """f₀: a number, or one a class."""
        return self.model.start

    def at(self, m: int) -> "GradientState":
        return GradientState(self, self._checked(m))

    def staged_losses(self, X: ArrayLike, y: ArrayLike) -> Floats:
        """The mean loss on other data from round 0, measured just as `losses` is."""
        table = data.features(X, names=self.columns)
        targets = held_out_targets(self.loss, self.classes, y, len(table))
        stages = zip(self.loss_functions, self.staged_scores(table), strict=True)
        return np.array([loss.value(targets, scores).mean() for loss, scores in stages])

    def bin_edges(self, feature: int) -> Floats:
        """The thresholds open to a feature: the edges of its bins or, with no bins, every midpoint."""
        x = self.X[:, self._feature(feature)]
        return columns.bins(x, self.sample_weight, self.shape.max_bins or len(x))

    def _feature(self, feature: int) -> int:
        return options.integer("feature", feature, 0, self.X.shape[1] - 1)

    def _probabilities(self, scores: Floats) -> Floats:
        return self.loss.probabilities(scores)


class GradientState(State[GradientRun]):
    @property
    def loss(self) -> float:
        """The mean training loss."""
        return self.run.losses.item(self.round)

    @property
    def loss_function(self) -> Loss:
        """The loss as this round used it, with Huber's δ filled in."""
        return self.run.loss_functions[self.round]

    @cached_property
    def residuals(self) -> Floats:
        """The pseudo-residuals after this round, which the next is fitted to."""
        run = self.run
        loss = run.loss.for_round(run.y, self.scores, run.recipe.sample(self.round + 1).weights)
        return frozen(loss.negative_gradient(run.y, self.scores))

    @cached_property
    def residuals_before(self) -> Floats:
        return frozen(self.loss_function.negative_gradient(self.run.y, self.scores_before))

    @cached_property
    def hessians_before(self) -> Floats:
        return frozen(self.loss_function.hessian(self.run.y, self.scores_before))

    @cached_property
    def rows(self) -> Ints:
        """The indices of the rows that this round was fitted to; at round 0, of all that have weight."""
        weights = self.run.recipe.sample(self.round).weights if self.round else self.run.sample_weight
        return frozen(np.flatnonzero(weights))

    @cached_property
    def features(self) -> Ints:
        """The indices of the features that this round could use."""
        features = self.run.recipe.sample(self.round).features if self.round else None
        return frozen(np.arange(self.run.X.shape[1]) if features is None else features)

    def candidates(self, feature: int, node: int = 0, k: int = 0) -> Candidates:
        """Every cut of a feature that is open to a node of this round's tree (class k's, under softmax)."""
        run = self.run
        if run.discrete:
            raise InputError("needs", option="candidates", requirement="discrete=False")
        sample = run.recipe.sample(options.integer("round", self.round, 1, run.rounds))
        tree = self.trees[options.integer("k", k, 0, len(self.trees) - 1)]
        reaches = tree.below(options.integer("node", node, 0, len(tree.nodes) - 1))[tree.apply(run.X)]
        slope = Slope(self.loss_function, run.y, self.scores_before, self.residuals_before)
        criterion = run.recipe.criterion(sample, *list(slope.by_tree(run.recipe.newton))[k])
        grower = Grower(run.X[:, [run._feature(feature)]], run.sample_weight, Shape(1, run.shape.max_bins))
        return grower.candidates(criterion, self.rows[reaches[self.rows]])

    def _figures(self) -> dict[str, float]:
        figures = {"loss": self.loss}
        if self.run.validation_losses is not None:
            figures["validation_loss"] = self.run.validation_losses.item(self.round)
        return figures
