"""`gradient_boost`: checks the input, runs the loop, and returns the run."""

import numpy as np
from numpy.typing import ArrayLike

from boosting import data, options
from boosting.algorithms.gradient import boost
from boosting.arrays import Floats, Ints, Labels
from boosting.errors import InputError
from boosting.gradient_ensemble import Ensemble, Validation
from boosting.gradient_learners import Learner, Recipe, RegressionTrees, SignTrees
from boosting.gradient_run import GradientRun, coded, held_out_targets
from boosting.grow import Grower, Shape
from boosting.losses import LOSSES, Exponential, LogLoss, Loss, Quantile, Softmax
from boosting.model import ModelBuilder, OnRound, constant
from boosting.quick import scalar
from boosting.run import keeps_options

_MAX_LOG_ODDS = 100.0


@keeps_options
def gradient_boost(
    X: ArrayLike,
    y: ArrayLike,
    rounds: int = 100,
    *,
    loss: str | Loss = "squared",
    quantile: float = 0.9,
    learning_rate: float = 0.1,
    max_depth: int | None = 3,
    init: str | float = "best",
    subsample: float = 1.0,
    colsample: float = 1.0,
    newton: bool = False,
    l2: float = 0.0,
    min_gain: float = 0.0,
    min_child_weight: float = 0.0,
    max_bins: int | None = None,
    growth: str = "depthwise",
    max_leaves: int | None = None,
    discrete: bool = False,
    sample_weight: ArrayLike | None = None,
    validation: tuple[ArrayLike, ArrayLike] | None = None,
    patience: int | None = None,
    seed: int = 0,
    on_round: OnRound = None,
) -> GradientRun:
    """Fit gradient-boosted trees: to classes under "log" or "exponential" loss, and otherwise to numbers.

    `loss` is "squared", "absolute", "huber", "quantile" (at `quantile`), "log", "exponential" or a `Loss`.
    `init` is "best", "zero" or a number. `growth` is "depthwise", "leafwise" or "symmetric".
    `newton` scores splits and leaves by second order. `max_bins` cuts only at the edges of histograms.
    `discrete` fits ±1 learners with one exact line search each: from zero, that is AdaBoost.
    `validation` is a pair (X, y); the fit stops after `patience` rounds that bring no lower loss on it.
    `on_round(m)` is called after each round, and may raise to cancel the fit.
    """
    rounds, eta = options.rounds(rounds), options.share("learning_rate", learning_rate)
    shape = Shape(max_depth, max_bins, growth, max_leaves, min_gain)
    discrete = options.flag("discrete", discrete)
    table = data.features(X)
    weights = data.weights(sample_weight, len(table))
    objective, targets, classes, codes = _task(_named(loss, quantile), y, weights)
    recipe = Recipe(
        weights=weights,
        n_features=table.shape[1],
        subsample=options.share("subsample", subsample),
        colsample=options.share("colsample", colsample),
        seed=options.seed(seed),
        newton=options.flag("newton", newton),
        l2=options.non_negative("l2", l2),
        min_child_weight=options.non_negative("min_child_weight", min_child_weight),
    )
    start = _start(init, objective, targets, weights)
    learner = _learner(Grower(table, weights, shape), recipe, objective, discrete, start, eta)

    model = ModelBuilder(table, start, rounds)
    first_loss = objective.for_round(targets, model.scores, recipe.sample(1).weights)
    held_out = _validation(validation, patience, model, first_loss, classes, data.column_names(X))
    f = Ensemble(model, targets, weights, first_loss, held_out, on_round)
    stop = boost(f, learner, objective, rounds, scalar(eta))
    return GradientRun(
        model=model.finish(),
        classes=classes,
        sample_weight=weights,
        seed=recipe.seed,
        stop=stop,
        y=targets,
        codes=codes,
        loss=objective,
        learning_rate=eta,
        losses=f.losses.finish(),
        loss_functions=tuple(f.losses.functions),
        validation_losses=np.array(held_out.losses) if held_out else None,
        best_round=held_out.best_round if held_out else None,
        discrete=discrete,
        shape=shape,
        recipe=recipe,
    )


def _named(loss: str | Loss, quantile: float) -> Loss:
    if isinstance(loss, Loss):
        return loss
    return Quantile(quantile) if options.choice("loss", loss, LOSSES) == "quantile" else LOSSES[loss]()


def _task(loss: Loss, y: ArrayLike, weights: Floats) -> tuple[Loss, Floats, Labels | None, Ints | None]:
    """The loss that suits y, its targets, and any classes with each row's index among them."""
    if loss.labels is None and not isinstance(loss, Softmax):
        return loss, data.targets(y, len(weights)), None, None
    classes, codes = data.classes(y, weights)
    if type(loss) in (LogLoss, Softmax):
        loss = LogLoss() if len(classes) == 2 else Softmax()
    elif loss.labels and len(classes) > 2:
        raise InputError("two_classes_only", what=f"{type(loss).__name__} loss", found=len(classes))
    return loss, coded(loss, codes), classes, codes


def _start(init: str | float, loss: Loss, y: Floats, weights: Floats) -> float | Floats:
    if not isinstance(init, str):
        limit = _MAX_LOG_ODDS if loss.labels else data.MAX_MAGNITUDE
        value = options.number("init", init, -limit, limit)
    elif options.choice("init", init, ("best", "zero")) == "best":
        return loss.best_constant(y, weights)
    else:
        value = 0.0
    return np.full(int(y.max()) + 1, value) if isinstance(loss, Softmax) else value


def _learner(
    grower: Grower, recipe: Recipe, loss: Loss, discrete: bool, start: float | Floats, eta: float
) -> Learner:
    if recipe.newton and not loss.curved:
        raise InputError("needs", option="newton=True", requirement="a loss whose Hessian is never zero")
    if not discrete:
        return RegressionTrees(grower, recipe)
    if type(loss) is not Exponential:
        raise InputError("needs", option="discrete=True", requirement='loss="exponential"')
    if recipe.newton or recipe.l2 or recipe.min_child_weight or recipe.subsample < 1:
        requirement = "newton, l2, min_child_weight and subsample at their defaults"
        raise InputError("needs", option="discrete=True", requirement=requirement)
    return SignTrees(grower, recipe, float(start), eta)


def _validation(
    pair: tuple[ArrayLike, ArrayLike] | None,
    patience: int | None,
    model: ModelBuilder,
    loss: Loss,
    classes: Labels | None,
    names: tuple[str, ...] | None,
) -> Validation | None:
    patience = options.optional_integer("patience", patience, 1)
    if pair is None and patience is None:
        return None
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise InputError("needs", option="Early stopping", requirement="validation=(X, y)")
    X = data.features(data.features(pair[0], names=names), model.X.shape[1])
    y = held_out_targets(loss, classes, pair[1], len(X))
    return Validation(X, y, constant(model.start, len(X)), loss, patience)
