"""One battery for every loss."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx  # noqa: PT013
from scipy.optimize import minimize, minimize_scalar

from boosting import Loss, losses
from boosting.leaves import Leaves, quantile


class Poisson(Loss):
    """A user's loss, with nothing but the three required methods."""

    def value(self, y, f):
        return np.exp(f) - y * f

    def negative_gradient(self, y, f):
        return y - np.exp(f)

    def hessian(self, y, f):
        return np.exp(f)


EXACT = [losses.Squared(), losses.Absolute(), losses.Quantile(0.8)]
NEWTON = [losses.LogLoss(), losses.Exponential(), Poisson()]
SCALAR = [*EXACT, *NEWTON, losses.Huber(0.7)]


def each(cases):
    return pytest.mark.parametrize("loss", cases, ids=lambda loss: type(loss).__name__)


def sample(loss, n=60):
    rng = np.random.default_rng(0)
    w = rng.uniform(0.2, 2, n)
    if isinstance(loss, losses.Softmax):
        return rng.integers(0, 3, n).astype(float), rng.standard_normal((n, 3)), w
    return rng.choice(loss.labels, n) if loss.labels else rng.exponential(size=n), rng.standard_normal(n), w


def three_leaves(loss, l2=0.0):
    """Rows in nodes 1 to 3; node 0 has none."""
    y, f, w = sample(loss)
    r, h = (derivative(y, f).reshape(60, -1)[:, 0] for derivative in (loss.negative_gradient, loss.hessian))
    return Leaves(np.arange(60) % 3 + 1, 4, y, f, r, h, w, l2)


@each([*SCALAR, losses.Softmax()])
def test_derivatives_match_finite_differences(loss):
    y, f, _ = sample(loss)
    for k, direction in enumerate(np.eye(f[0].size)):
        below, at, above = (loss.value(y, f + step * direction) for step in (-1e-4, 0, 1e-4))
        assert_allclose(loss.negative_gradient(y, f).reshape(60, -1)[:, k], (below - above) / 2e-4, atol=1e-6)
        assert_allclose(loss.hessian(y, f).reshape(60, -1)[:, k], (below - 2 * at + above) / 1e-8, atol=1e-5)


@each([*SCALAR, losses.Softmax()])
def test_the_best_constant_is_the_minimum(loss):
    y, f, w = sample(loss)

    def total(c):
        return w @ loss.value(y, 0 * f + c)

    found = minimize(total, np.zeros(f[0].size), method="Nelder-Mead", tol=1e-10)
    assert total(loss.best_constant(y, w)) == approx(found.fun, rel=1e-10)


@each(SCALAR)
def test_the_line_search_finds_the_minimum(loss):
    y, f, w = sample(loss)
    direction = np.cos(np.arange(60.0))
    found = minimize_scalar(lambda rho: w @ loss.value(y, f + rho * direction), tol=1e-12)
    assert loss.best_step(y, f, direction, w) == approx(found.x, abs=1e-6)


@each(EXACT)
def test_exact_leaves_are_the_minimum(loss):
    at = three_leaves(loss)
    values = loss.leaf_values(at)
    assert values[0] == 0
    for node in (1, 2, 3):
        w = at.weights * (at.index == node)
        found = minimize_scalar(lambda c, w=w: w @ loss.value(at.y, at.f + c), tol=1e-12)
        assert values[node] == approx(found.x, abs=1e-6)


@each([*NEWTON, losses.Softmax()])
@pytest.mark.parametrize("l2", [0, 2])
def test_other_leaves_are_one_newton_step(loss, l2):
    at = three_leaves(loss, l2)
    w = at.weights * (at.index == 2)
    factor = 2 / 3 if isinstance(loss, losses.Softmax) else 1
    assert loss.leaf_values(at)[2] == approx(factor * (w @ at.residuals) / (w @ at.hessians + l2))


def test_a_huber_leaf_is_the_median_plus_the_clipped_mean():
    at = three_leaves(losses.Huber(0.7))
    errors, w = (at.y - at.f)[at.index == 1], at.weights[at.index == 1]
    median = np.quantile(errors, 0.5, weights=w, method="inverted_cdf")
    expected = median + np.average(np.clip(errors - median, -0.7, 0.7), weights=w)
    assert losses.Huber(0.7).leaf_values(at)[1] == approx(expected)


@each([*EXACT, losses.Huber(0.7)])
def test_l2_shrinks_every_kind_of_leaf_alike(loss):
    plain = three_leaves(loss)
    weight = plain.total(1.0)
    assert_allclose(
        loss.leaf_values(three_leaves(loss, 5.0)), loss.leaf_values(plain) * weight / (weight + 5)
    )


@pytest.mark.parametrize("q", [0.1, 0.25, 0.5, 0.9, 1])
@pytest.mark.parametrize("n", [1, 2, 7, 20])
def test_quantiles_are_numpys_averaged_inverted_cdf(q, n):
    rng = np.random.default_rng(n)
    values, times = rng.standard_normal(n), rng.integers(1, 4, n)
    for weights in np.ones(n, int), times:
        expected = np.quantile(values.repeat(weights), q, method="averaged_inverted_cdf")
        assert quantile(values, weights / 10, q) == approx(expected)


@each([losses.Absolute(), losses.Quantile(0.3)])
def test_the_gradient_is_zero_at_the_kink(loss):
    assert loss.negative_gradient(np.ones(1), np.ones(1)) == 0


@each([*EXACT, losses.Huber(), losses.LogLoss(), losses.Exponential()])
def test_curves_can_be_drawn_over_any_range(loss):
    f = np.array([-1e4, -40, 0, 40, 1e4])
    for curve in loss.value, loss.negative_gradient, loss.hessian:
        assert np.isfinite(curve(1.0, f)).sum() == 5
