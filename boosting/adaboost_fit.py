"""`adaboost`: checks the input, runs the loop, and returns the run."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from boosting import criteria, data, options
from boosting.adaboost_parts import Committee, WeakLearner
from boosting.adaboost_run import AdaBoostRun
from boosting.algorithms.adaboost import boost
from boosting.arrays import Labels
from boosting.errors import InputError
from boosting.grow import Grower, Shape
from boosting.model import OnRound
from boosting.run import keeps_options
from boosting.tree import Stump


@keeps_options
def adaboost(
    X: ArrayLike,
    y: ArrayLike,
    rounds: int = 8,
    *,
    learning_rate: float = 1.0,
    max_depth: int | None = 1,
    criterion: str | None = None,
    resample: bool = False,
    sample_weight: ArrayLike | None = None,
    seed: int = 0,
    max_bins: int | None = None,
    chosen: Mapping[int, Stump] | None = None,
    on_round: OnRound = None,
) -> AdaBoostRun:
    """Fit AdaBoost to labels y of any kind; SAMME past two classes.

    `criterion` is "error", "gini" or "entropy"; by default "error" for stumps and "gini" for deeper trees.
    `resample` fits each learner to a weighted draw of the rows, not to the weights.
    `chosen` maps rounds to stumps that are tried before a fitted learner.
    `on_round(m)` is called after each round, and may raise to cancel the fit.
    """
    rounds, seed = options.rounds(rounds), options.seed(seed)
    learning_rate = options.share("learning_rate", learning_rate)
    shape, resample = Shape(max_depth, max_bins), options.flag("resample", resample)
    impurity = criteria.impurity(criterion, max_depth)
    table = data.features(X)
    weights = data.weights(sample_weight, len(table))
    classes, codes = data.classes(y, weights)
    if not isinstance(chosen, Mapping | None):
        raise InputError("needs", option="chosen", requirement="a dictionary of stumps by round")
    stumps = {m: _encoded(m, stump, table.shape[1], classes) for m, stump in (chosen or {}).items()}

    prior, K = weights / weights.sum(), len(classes)
    learner = WeakLearner(Grower(table, weights, shape), impurity, codes, K, prior, resample, seed, stumps)
    f = Committee(table, codes, K, prior, rounds, on_round)
    stop = boost(f, learner, rounds, learning_rate)
    return AdaBoostRun(
        model=f.model.finish(),
        classes=classes,
        sample_weight=weights,
        seed=seed,
        stop=stop,
        codes=codes,
        prior=prior,
        learning_rate=learning_rate,
        resample=resample,
        errors=np.array(f.errors),
        alphas=np.array(f.alphas),
        zs=np.array(f.zs),
        training_errors=f.training_errors.finish(),
        discarded=tuple(f.discarded),
        chosen=frozenset(f.chosen),
    )


def _encoded(m: int, stump: Stump, n_features: int, classes: Labels) -> Stump:
    """A chosen stump, checked, with class indices for labels."""
    options.integer("A chosen round", m, 1, options.MAX_ROUNDS)
    if not isinstance(stump, tuple | list) or len(stump) != 4:
        raise InputError("bad_stump", round=m)
    feature, threshold, *labels = stump
    left, right = (data.encode([label], classes, 1).item() for label in labels)
    if feature is None and threshold is None and left == right:
        return Stump(None, None, left, right)
    if feature is None or threshold is None:
        raise InputError("bad_stump", round=m)
    feature = options.integer("feature", feature, 0, n_features - 1)
    return Stump(feature, options.number("threshold", threshold, -np.inf, np.inf), left, right)
