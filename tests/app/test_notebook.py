import numpy as np
import pytest

import boosting
from boosting.app.notebook import show

X = np.random.default_rng(0).normal(size=(30, 3))
X[0, 1] = np.nan
NUMBERS, CLASSES = X[:, 0] ** 2, np.digitize(X[:, 0], [-0.5, 0.5])


class Quartic(boosting.losses.Squared):
    """Stands for any loss of the user's own."""


@pytest.mark.parametrize(
    "fit",
    [
        lambda: boosting.adaboost(X, CLASSES > 0, 2, sample_weight=np.arange(30)),
        lambda: boosting.adaboost([[0, 0], [0, 1], [1, 0], [1, 1]], list("abba")),
        lambda: boosting.gradient_boost(X, CLASSES, 2, loss="log"),
        lambda: boosting.gradient_boost(X[:, :1], NUMBERS, 2, loss=Quartic()),
        lambda: boosting.gradient_boost(X, NUMBERS, 0),
        lambda: boosting.bagging(X, NUMBERS, 2),
    ],
)
def test_any_run_can_be_shown(fit):
    assert show(fit(), language="zh")._repr_html_().startswith('<iframe srcdoc="&lt;!DOCTYPE html&gt;')


def test_the_names_must_match_the_features():
    with pytest.raises(ValueError, match="3 features, but 1 names"):
        show(boosting.bagging(X, NUMBERS, 1), ["age"])
