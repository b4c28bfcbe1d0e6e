import numpy as np
import pytest

from boosting import datasets


@pytest.mark.parametrize("name", [*datasets.CLASSES, *datasets.CURVES])
def test_a_seed_and_a_draw_fix_the_points(name):
    first, again = datasets.load(name, 31, seed=1), datasets.load(name, 31, seed=1)
    assert first.X.shape == (31, len(first.features))
    assert np.array_equal(first.X, again.X)
    assert np.array_equal(first.y, again.y)
    for other in (datasets.load(name, 31, seed=2), datasets.load(name, 31, seed=1, draw=1)):
        assert not np.array_equal(first.X, other.X)


@pytest.mark.parametrize("name", datasets.CLASSES)
def test_flips_spoil_that_share_of_labels_and_move_nothing(name):
    clean, spoilt = datasets.load(name, 50), datasets.load(name, 50, flips=0.2)
    assert np.array_equal(clean.X, spoilt.X)
    assert tuple(np.flatnonzero(clean.y != spoilt.y)) == spoilt.flipped
    assert len(spoilt.flipped) == 10


@pytest.mark.parametrize("name", datasets.CURVES)
def test_noise_is_the_spread_about_the_true_curve(name):
    curve, data = datasets.CURVES[name], datasets.load(name, 4000, noise=0.3)
    assert np.std((data.y - curve.truth(data.X)) / curve.spread(data.X)) == pytest.approx(0.3, rel=0.05)


def test_an_unknown_name_lists_the_known():
    with pytest.raises(ValueError, match="moons"):
        datasets.load("mars")
