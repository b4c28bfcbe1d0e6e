import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx  # noqa: PT013
from scipy.optimize import minimize_scalar

from boosting import InputError, Stump, adaboost, theory

from .examples import LI_HANG, bands, line, with_gaps


def test_the_chain_on_li_hangs_example():
    run = adaboost(*line(LI_HANG), 3)
    chain = run.training_errors, run.bounds, theory.edge_bounds(run), theory.least_edge_bounds(run)
    e = np.array([3 / 10, 3 / 14, 2 / 11])
    exact = [0, np.prod(2 * np.sqrt(e * (1 - e))), np.exp(-2 * np.sum((0.5 - e) ** 2)), np.exp(-6 * 0.2**2)]
    assert [link[3] for link in chain] == approx(exact)
    assert [link[0] for link in chain] == [1, 1, 1, 1]


@pytest.mark.parametrize("seed", range(60))
def test_no_bound_is_below_what_it_bounds(seed):
    """Small coarse tables, so that perfect rounds, ties and early stops all come up."""
    rng = np.random.default_rng(seed)
    n = rng.integers(2, 25)
    X, y = rng.integers(0, 5, (n, 2)), np.append([0, 1], rng.integers(0, 2, n - 2))
    run = adaboost(
        X,
        y,
        25,
        learning_rate=rng.choice([1, 1, 0.3]),
        max_depth=rng.integers(1, 4),
        resample=seed % 3 == 0,
        sample_weight=rng.exponential(size=n) if seed % 2 else None,
        chosen={2: Stump(0, 1.5, 0, 1)},
    )
    losses = [run.prior @ np.exp((1 - 2 * y) * run.at(m).scores) for m in range(run.rounds + 1)]
    assert_allclose(run.bounds, losses, rtol=1e-9)
    assert (run.training_errors <= run.bounds + 1e-12).all()
    assert theory.bounds_apply(run) == (run.learning_rate == 1)
    if theory.bounds_apply(run):
        assert (run.bounds <= theory.edge_bounds(run) + 1e-12).all()
    assert (theory.edge_bounds(run) <= theory.least_edge_bounds(run) + 1e-12).all()
    thetas = np.linspace(-0.5, 1, 7)
    for m in range(run.rounds + 1):
        shares = (theory.margins(run, m) <= thetas[:, None]) @ run.prior
        assert (shares <= theory.margin_bound(run, m, thetas) + 1e-9).all()


def test_margins_grow_after_the_error_is_zero():
    run = adaboost(*line(LI_HANG), 200)
    least = [theory.margins(run, m).min() for m in (3, 10, 50, 200)]
    assert least == approx([0.176, 0.249, 0.317, 0.329], abs=5e-4)
    assert not run.training_errors[3:].any()


def test_more_classes_have_margins_but_no_edge_bounds():
    X, y = bands(classes=3)
    run = adaboost(X, y, 10)
    assert not theory.bounds_apply(run)
    assert np.mean(theory.margins(run, 10) <= 1e-12) == approx(run.training_errors[10])
    with pytest.raises(InputError, match="two classes"):
        theory.margin_bound(run, 10, 0.1)


def test_minimising_exponential_loss_numerically_gives_adaboosts_rounds():
    X, codes = bands(25, d=2)
    y, f = 2 * codes - 1, np.zeros(25)
    run = adaboost(X, y, 6)
    learners = [sign * np.where(x <= cut, 1, -1) for x in X.T for cut in np.sort(x) for sign in (1, -1)]

    def line_search(G):
        def loss(alpha):
            return np.exp(-y * (f + alpha * G)).sum()

        return minimize_scalar(loss, bounds=(0, 5), method="bounded", options={"xatol": 1e-9})

    for m in range(1, 7):
        searches = [line_search(G) for G in learners]
        lowest = min(search.fun for search in searches)
        best = next(i for i, search in enumerate(searches) if search.fun < lowest + 1e-6)
        f = f + searches[best].x * learners[best]
        assert_allclose(run.at(m).scores, f, atol=1e-6)


@pytest.mark.parametrize("error", [0.01, 0.3, 0.5, 0.8])
def test_best_alpha_minimises_the_loss_along_the_stump(error):
    found = minimize_scalar(lambda alpha: theory.loss_along(error, alpha))
    assert theory.best_alpha(error) == approx(found.x, abs=1e-6)
    assert found.fun == approx(2 * math.sqrt(error * (1 - error)))


def test_best_alpha_at_the_ends_and_with_more_classes():
    assert (theory.best_alpha(0), theory.best_alpha(1)) == (math.inf, -math.inf)
    assert theory.best_alpha(2 / 3, n_classes=3) == approx(0)


@pytest.mark.parametrize(("gamma", "n"), [(0.1, 40), (0.01, 1000), (0.3, 10), (0.49, 2), (0.5, 100)])
def test_rounds_to_zero_is_the_first_round_under_one_in_n(gamma, n):
    M = theory.rounds_to_zero(gamma, n)
    assert (1 - 4 * gamma**2) ** (M / 2) < 1 / n <= (1 - 4 * gamma**2) ** ((M - 1) / 2)


def test_stump_errors_at_every_threshold():
    X, y = bands(40, d=2)
    X = with_gaps(X.round(1))
    run = adaboost(X, y, 3)
    for m in (1, 4):
        thresholds, errors = theory.stump_errors(run, m, 1)
        assert len(thresholds) == len(set(X[~np.isnan(X[:, 1]), 1])) - 1
        assert_allclose(errors, [run.at(m - 1).weights[(X[:, 1] <= t) == y].sum() for t in thresholds])


def test_the_fitted_stump_is_the_lowest_point_of_stump_errors():
    run = adaboost(*line(LI_HANG), 3)
    thresholds, errors = theory.stump_errors(run, 3, 0)
    assert (thresholds[errors.argmin()], errors.min()) == approx((5.5, 2 / 11))
