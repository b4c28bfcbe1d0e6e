import base64
import gzip
import re

import numpy as np
import pandas as pd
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


@pytest.mark.parametrize(("features", "shown"), [(None, "shoe size"), (["a", "height", "c"], "height")])
def test_a_data_frame_names_the_features_unless_others_are_given(features, shown):
    run = boosting.bagging(pd.DataFrame(X, columns=["age", "shoe size", "pay"]), X[:, 0], 1)
    packed = re.findall(r"H4sI[\w+/=]+", show(run, features).page)
    texts = [gzip.decompress(base64.b64decode(it)).decode() for it in packed]
    [recording] = [text for text in texts if text.startswith('{"fields"')]
    assert {name for name in ("shoe size", "height") if name in recording} == {shown}


def test_the_names_must_match_the_features():
    with pytest.raises(ValueError, match="3 features, but 1 names"):
        show(boosting.bagging(X, NUMBERS, 1), ["age"])
