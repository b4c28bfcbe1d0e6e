import numpy as np
import pytest

from boosting.app.views.names import class_colour
from boosting.app.views.regions import Plane
from tests.visitor import Visitor


@pytest.mark.parametrize(
    "link",
    [
        *(f"data={name}&size=120&rounds=30&round=30" for name in ("moons", "circles", "three", "lihang")),
        "data=spiral&size=200&depth=4&rounds=20&round=13",
        "data=xor&sampling=resample&rate=0.3&round=8",
    ],
)
def test_regions_are_the_engines_prediction_right_up_to_each_threshold(link):
    visitor = Visitor(link)
    run, m = visitor.run, visitor.scene.round
    plane, random = Plane.around(run.X), np.random.default_rng(0)
    X = np.column_stack([random.uniform(*span, 3000) for span in (plane.x, plane.y)])[:, : run.X.shape[1]]
    cuts = [it for tree in run.trees for it in zip(tree.feature, tree.threshold, strict=True) if it[0] >= 0]
    for row, (feature, threshold) in enumerate(cuts * 2):
        X[row, feature] = threshold + (1e-9 if row < len(cuts) else -1e-9)
    codes = np.searchsorted(run.classes, run.predict(X, rounds=m))
    assert visitor.colours_at(0, X) == [class_colour(code) for code in codes]


def test_a_tied_vote_is_grey():
    visitor = Visitor("data=tie&round=2")
    grey = [colour == "rule" for colour in visitor.colours_at(0, visitor.run.X)]
    assert grey == visitor.run.at(2).undecided.tolist()
    assert sum(grey) == 5
