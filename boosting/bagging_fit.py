"""`bagging`: checks the input, runs the loop, and returns the run."""

import numpy as np
from numpy.typing import ArrayLike

from boosting import criteria, data, options
from boosting.algorithms.bagging import bag
from boosting.arrays import Labels
from boosting.bagging_parts import Crowd, TreeLearner
from boosting.bagging_run import BaggingRun
from boosting.errors import InputError
from boosting.grow import Grower, Shape
from boosting.model import OnRound
from boosting.run import keeps_options

TASKS = ("classification", "regression")


@keeps_options
def bagging(
    X: ArrayLike,
    y: ArrayLike,
    rounds: int = 50,
    *,
    task: str | None = None,
    max_depth: int | None = None,
    criterion: str | None = None,
    bootstrap: bool = True,
    colsample: float = 1.0,
    max_bins: int | None = None,
    sample_weight: ArrayLike | None = None,
    seed: int = 0,
    on_round: OnRound = None,
) -> BaggingRun:
    """Fit independent trees to bootstrap samples, to vote or be averaged.

    `task` is "classification" or "regression". Unless told, y is classes if it is not numbers, or has
    two values, or is at most 20 whole numbers of which some repeat.
    One round with `bootstrap=False` is the single tree.
    `on_round(m)` is called after each round, and may raise to cancel the fit.
    """
    rounds, seed = options.rounds(rounds), options.seed(seed)
    shape, colsample = Shape(max_depth, max_bins), options.share("colsample", colsample)
    bootstrap = options.flag("bootstrap", bootstrap)
    table = data.features(X)
    weights = data.weights(sample_weight, len(table))
    if task is None:
        task = TASKS[0] if data.looks_like_classes(y, len(table)) else TASKS[1]
    classes, codes, impurity = None, None, None
    targets: Labels
    if options.choice("task", task, TASKS) == "classification":
        classes, codes = data.classes(y, weights)
        targets, impurity = codes, criteria.impurity("gini" if criterion is None else criterion, max_depth)
    elif criterion is None:
        targets = data.targets(y, len(table))
    else:
        raise InputError("needs", option="criterion", requirement='task="classification"')

    K = 0 if classes is None else len(classes)
    learner = TreeLearner(
        Grower(table, weights, shape), targets, K, impurity, weights, bootstrap, colsample, seed
    )
    f = Crowd(table, targets, K, weights, rounds, on_round)
    bag(f, learner, rounds)
    return BaggingRun(
        model=f.model.finish(),
        classes=classes,
        sample_weight=weights,
        seed=seed,
        stop=None,
        y=targets.astype(np.float64),
        codes=codes,
        bootstrap=bootstrap,
        baseline=f.baseline,
        training_errors=np.array(f.training_errors),
        oob_errors=np.array(f.oob_errors),
    )
