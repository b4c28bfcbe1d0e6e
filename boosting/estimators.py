"""The engine as scikit-learn estimators. They translate names and check input; `run_` does the rest."""

from collections.abc import Iterator, Mapping
from itertools import islice
from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from boosting import options
from boosting.adaboost_fit import adaboost
from boosting.arrays import Floats, Labels
from boosting.gradient_fit import gradient_boost
from boosting.gradient_run import GradientRun
from boosting.losses import Huber, Loss, Quantile
from boosting.run import Run
from boosting.scores import winners

try:
    from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, is_classifier
    from sklearn.metrics import accuracy_score
    from sklearn.utils import check_random_state
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError as error:
    raise ImportError(
        'boosting.estimators needs scikit-learn. Install it with: pip install "scikit-learn>=1.9"'
    ) from error

__all__ = ["AdaBoostClassifier", "GradientBoostingClassifier", "GradientBoostingRegressor"]

_INPUT = {"dtype": np.float64, "ensure_all_finite": "allow-nan"}


class _Estimator(BaseEstimator):  # type: ignore[misc]
    n_estimators: int
    learning_rate: float
    max_depth: int | None
    random_state: Any
    run_: Run

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        X, y = validate_data(self, X, y, y_numeric=not is_classifier(self), **_INPUT)
        if is_classifier(self):
            check_classification_targets(y)
        self.run_ = self._fit(
            X,
            y,
            rounds=options.integer("n_estimators", self.n_estimators, 1, options.MAX_ROUNDS),
            learning_rate=self.learning_rate,
            max_depth=self.max_depth,
            sample_weight=sample_weight,
            seed=self._seed(),
        )
        self.n_estimators_ = self.run_.rounds
        return self

    def predict(self, X: ArrayLike) -> Labels:
        X = self._checked(X)
        return self.run_.predict(X)

    @property
    def feature_importances_(self) -> Floats:
        check_is_fitted(self)
        return self.run_.importances()

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def _fit(self, X: ArrayLike, y: ArrayLike, **shared: Any) -> Run:
        raise NotImplementedError

    def _seed(self) -> int:
        """A whole `random_state` is the engine's own seed, so that both give one run."""
        if isinstance(self.random_state, Integral):
            return int(self.random_state)
        return int(check_random_state(self.random_state).randint(2**31 - 1))

    def _checked(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        return np.asarray(validate_data(self, X, reset=False, **_INPUT))

    def _stages(self, X: ArrayLike) -> Iterator[Floats]:
        X = self._checked(X)
        return islice(self.run_.staged_scores(X), 1, None)  # scikit-learn has no round 0.


class _Classifier(ClassifierMixin, _Estimator):  # type: ignore[misc]
    @property
    def classes_(self) -> Labels:
        check_is_fitted(self)
        return np.array(self.run_.classes)

    @property
    def n_classes_(self) -> int:
        return len(self.classes_)

    def decision_function(self, X: ArrayLike) -> Floats:
        X = self._checked(X)
        return self.run_.decision_function(X)

    def predict_proba(self, X: ArrayLike) -> Floats:
        X = self._checked(X)
        return self.run_.predict_proba(X)

    def predict_log_proba(self, X: ArrayLike) -> Floats:
        with np.errstate(divide="ignore"):
            return np.log(self.predict_proba(X))

    def staged_decision_function(self, X: ArrayLike) -> Iterator[Floats]:
        return self._stages(X)

    def staged_predict(self, X: ArrayLike) -> Iterator[Labels]:
        classes = self.classes_
        return (classes[winners(scores)] for scores in self._stages(X))

    def staged_predict_proba(self, X: ArrayLike) -> Iterator[Floats]:
        return (self.run_._probabilities(scores) for scores in self._stages(X))

    def staged_score(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> Iterator[float]:
        return (accuracy_score(y, labels, sample_weight=sample_weight) for labels in self.staged_predict(X))


class AdaBoostClassifier(_Classifier):
    """AdaBoost on trees; SAMME past two classes. `run_.at(m).weights` has the sample weights."""

    def __init__(
        self,
        *,
        n_estimators: int = 50,
        learning_rate: float = 1.0,
        max_depth: int | None = 1,
        criterion: str | None = None,
        resample: bool = False,
        random_state: Any = None,
    ) -> None:
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate
        self.max_depth = max_depth
        self.criterion = criterion
        self.resample = resample
        self.random_state = random_state

    def _fit(self, X: ArrayLike, y: ArrayLike, **shared: Any) -> Run:
        run = adaboost(X, y, criterion=self.criterion, resample=self.resample, **shared)
        self.estimator_weights_, self.estimator_errors_ = run.alphas, run.errors
        return run


class _Gradient(_Estimator):
    loss: str
    subsample: float
    init: str | float | None
    max_leaf_nodes: int | None

    def _boost(
        self, X: ArrayLike, y: ArrayLike, losses: Mapping[str, str | Loss], **shared: Any
    ) -> GradientRun:
        run = gradient_boost(
            X,
            y,
            loss=losses[options.choice("loss", self.loss, losses)],
            subsample=self.subsample,
            init="best" if self.init is None else self.init,
            growth="depthwise" if self.max_leaf_nodes is None else "leafwise",
            max_leaves=options.optional_integer("max_leaf_nodes", self.max_leaf_nodes, 2),
            **shared,
        )
        self.train_score_ = run.losses[1:]
        return run


class GradientBoostingClassifier(_Classifier, _Gradient):
    """Gradient-boosted trees under "log_loss" or, for two classes, "exponential" loss."""

    def __init__(
        self,
        *,
        loss: str = "log_loss",
        n_estimators: int = 100,
        learning_rate: float = 0.1,
        max_depth: int | None = 3,
        max_leaf_nodes: int | None = None,
        subsample: float = 1.0,
        init: str | float | None = None,
        random_state: Any = None,
    ) -> None:
        self.loss = loss
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate
        self.max_depth = max_depth
        self.max_leaf_nodes = max_leaf_nodes
        self.subsample = subsample
        self.init = init
        self.random_state = random_state

    def _fit(self, X: ArrayLike, y: ArrayLike, **shared: Any) -> Run:
        return self._boost(X, y, {"log_loss": "log", "exponential": "exponential"}, **shared)


class GradientBoostingRegressor(RegressorMixin, _Gradient):  # type: ignore[misc]
    """Gradient-boosted trees under "squared_error", "absolute_error", "huber" or "quantile" loss.

    `alpha` is the quantile of the last two.
    """

    def __init__(
        self,
        *,
        loss: str = "squared_error",
        alpha: float = 0.9,
        n_estimators: int = 100,
        learning_rate: float = 0.1,
        max_depth: int | None = 3,
        max_leaf_nodes: int | None = None,
        subsample: float = 1.0,
        init: str | float | None = None,
        random_state: Any = None,
    ) -> None:
        self.loss = loss
        self.alpha = alpha
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate
        self.max_depth = max_depth
        self.max_leaf_nodes = max_leaf_nodes
        self.subsample = subsample
        self.init = init
        self.random_state = random_state

    def staged_predict(self, X: ArrayLike) -> Iterator[Floats]:
        return self._stages(X)

    def _fit(self, X: ArrayLike, y: ArrayLike, **shared: Any) -> Run:
        alpha = options.number("alpha", self.alpha, 0, 1, "()")
        losses: dict[str, str | Loss] = {
            "squared_error": "squared",
            "absolute_error": "absolute",
            "huber": Huber(q=alpha),
            "quantile": Quantile(alpha),
        }
        return self._boost(X, y, losses, **shared)
