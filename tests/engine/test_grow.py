"""The grower against its brute-force twin, on coarse tables that are full of ties and gaps."""

from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pytest import approx  # noqa: PT013

from boosting import adaboost, columns, criteria
from boosting.arrays import distinct
from boosting.grow import Grower, Shape
from boosting.histogram_level import BinnedRows
from boosting.sorted_level import SortedRows

from . import twin
from .examples import flat, nested, surface, with_gaps


def coarse(seed, n=30):
    rng = np.random.default_rng(seed)
    X = rng.integers(0, rng.choice([2, 5, 40]), (n, 3)).astype(float)
    return rng, with_gaps(X, seed=seed) if seed % 2 else X


def grow(X, criterion, rows=None, features=None, **shape):
    """Grow with both layouts, which must agree to the bit."""
    grower = Grower(X, np.ones(len(X)), Shape(**shape))
    found, codes = columns.encode(X, np.ones(len(X)), grower.shape.max_bins)
    results = []
    for grower.layout in SortedRows(codes), BinnedRows(codes, max(c.n_codes for c in found)):
        tree, leaves = grower.grow(criterion, rows, features)
        assert_array_equal(tree.apply(X), leaves)
        results.append(flat(nested(tree)))
    assert results[0] == results[1]
    return tree


@pytest.mark.parametrize("seed", range(48))
def test_regression_trees(seed):
    rng, X = coarse(seed)
    h = rng.integers(1, 4, 30).astype(float) if seed % 3 else None
    weights = np.ones(30) if h is None else h
    r = weights * rng.integers(-2, 3, 30)
    l2, least, min_gain = rng.choice([0, 0, 1.5]), rng.choice([0, 0, 4]), rng.choice([0, 0, 3.1415])
    inside = rng.random(30) < rng.choice([0.7, 1])
    rows = None if inside.all() else np.flatnonzero(inside)
    tree = grow(
        X, criteria.SquaredError(r / weights, h, None, l2, least), rows, max_depth=4, min_gain=min_gain
    )
    expected = twin.grow(X, inside, twin.Squares(r, weights, l2, least), 4, min_gain)
    assert flat(nested(tree)) == approx(flat(expected), abs=1e-9)
    assert (tree.count[0], tree.G[0], tree.H[0]) == approx((inside.sum(), -r @ inside, weights @ inside))


@pytest.mark.parametrize("name", criteria.IMPURITIES)
@pytest.mark.parametrize("seed", range(12))
def test_classification_trees(name, seed):
    rng, X = coarse(seed)
    K = 2 + seed % 3
    codes, w = rng.permutation(30) % K, rng.integers(1, 4, 30) / 60
    tree = grow(X, criteria.IMPURITIES[name](codes, K, w / w.sum()), max_depth=3)
    expected = twin.grow(X, np.ones(30, bool), twin.Classes(name, codes, w / w.sum()), 3)
    assert flat(nested(tree)) == approx(flat(expected), abs=1e-9)


@pytest.mark.parametrize("seed", range(30))
def test_adaboost_stumps_have_the_least_error(seed):
    rng, X = coarse(seed, n=12)
    codes = rng.permutation(12) % (2 + seed % 3)
    run = adaboost(X, codes, 6)
    assert run.rounds
    for state in map(run.at, range(1, run.rounds + 1)):
        assert (*state.stump[:2], state.error) == approx(twin.stump(X, codes, state.weights_before))
        assert (state.stump.left == state.stump.right) == (state.stump.feature is None)


@pytest.mark.parametrize("max_leaves", [2, 3, 6, 11])
def test_leafwise_growth(max_leaves):
    X, y = surface(50, seed=max_leaves)
    tree = grow(X, criteria.SquaredError(y), max_depth=None, growth="leafwise", max_leaves=max_leaves)
    assert tree.n_leaves == max_leaves
    assert_allclose(tree.predict(X), twin.best_first(X, twin.Squares(y, np.ones(50)), max_leaves))


@pytest.mark.parametrize("seed", range(6))
def test_symmetric_growth(seed):
    X, y = surface(40, seed=seed)
    X, l2 = with_gaps(X) if seed % 2 else X, seed % 3 / 10
    grower = Grower(X, np.ones(40), Shape(4, growth="symmetric"))
    tree, leaves = grower.grow(criteria.SquaredError(y, l2=l2))
    assert_array_equal(tree.apply(X), leaves)
    for depth, expected in enumerate(twin.symmetric(X, twin.Squares(y, np.ones(40), l2), 4)):
        level = slice(2**depth - 1, 2 ** (depth + 1) - 1)
        assert set(zip(tree.feature[level], tree.threshold[level], strict=True)) == {expected}
        assert len(set(tree.missing_left[level])) == 1
    assert not tree.value[tree.count == 0].any()


def test_a_symmetric_tree_is_pruned_by_whole_levels():
    X, y = surface(60)

    def tree(min_gain):
        shape = Shape(4, growth="symmetric", min_gain=min_gain)
        return Grower(X, np.ones(60), shape).grow(criteria.SquaredError(y))[0]

    last = tree(0).gain[7:15].sum()
    assert tree(last).n_leaves == 16
    assert tree(last * 1.001).n_leaves in (1, 2, 4, 8)
    assert tree(1e6).n_leaves == 1


def test_a_weak_split_stays_above_a_strong_one():
    X, y = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([1.0, -1, -1, 1])
    assert grow(X, criteria.SquaredError(y), max_depth=2, min_gain=2).n_leaves == 4
    assert grow(X, criteria.SquaredError(y), max_depth=2, min_gain=2.1).n_leaves == 1


def test_only_the_given_features_are_used():
    X, y = surface(d=4)
    tree = grow(with_gaps(X), criteria.SquaredError(y), features=np.array([1, 3]), max_depth=6)
    assert set(tree.feature) == {-1, 1, 3}


@pytest.mark.parametrize("values", [1, 2, 3, 9])
def test_bundled_histograms_agree_with_sorted_rows(values):
    rng = np.random.default_rng(values)
    X, codes = with_gaps(rng.integers(0, values, (4000, 7)), 1e-4), rng.integers(0, 2, 4000)
    r, w, rows = rng.standard_normal(4000), rng.dirichlet(np.ones(4000)), np.arange(0, 4000, 3)
    X[:, 5] = codes * (r > 0)
    rules = criteria.SquaredError(r), criteria.SquaredError(r, w), criteria.Gini(codes, 2, w)
    for rule in (*rules, criteria.StumpError(codes, 2, w)):
        depth = 3 if rule in rules else 1
        assert grow(X, rule, max_depth=depth).feature[0] == 5
        assert grow(X, rule, rows, np.array([0, 2, 5, 6]), max_depth=depth).feature[0] == 5


def test_a_pure_node_is_not_split():
    X, y = np.arange(8.0)[:, None], np.repeat([-1.0, 1], 4)
    h = np.linspace(1, 2, 8)
    for rule in criteria.SquaredError(y), criteria.SquaredError(y, h), criteria.SquaredError(y * h, h=h):
        assert grow(X, rule, max_depth=3).predict(range(8)) == approx(y)
        assert grow(X, rule, max_depth=3).n_leaves == 2


@pytest.mark.parametrize("values", [5, 10**9])
@pytest.mark.parametrize("rows", [None, np.arange(5, 1500), np.arange(100)])
def test_blocks_lone_nodes_and_batches_all_agree_with_histograms(values, rows):
    rng = np.random.default_rng(0)
    X, y, w = rng.integers(0, values, (1500, 40)) / 2, rng.standard_normal(1500), rng.dirichlet(np.ones(1500))
    y += (X[:, :3] > values / 4) @ [1, 2, 4]  # Even cuts, so that large nodes have large children.
    for rule in criteria.SquaredError(y), criteria.SquaredError(y, w), criteria.Gini((y > 3) * 1, 2, w):
        assert grow(X, rule, rows, max_depth=5).depth >= 3


def test_what_a_grower_keeps_from_earlier_trees_changes_nothing():
    rng, X = coarse(3, n=60)
    used = Grower(X, np.ones(60), Shape(3))
    for _ in range(60):
        y = 3 * (X[:, 0] > rng.integers(2)) + rng.standard_normal(60)
        rule = criteria.SquaredError(y, l2=rng.choice([0, 2]), min_child_weight=rng.choice([0, 6]))
        assert flat(nested(used.grow(rule)[0])) == flat(nested(grow(X, rule, max_depth=3)))


@pytest.mark.parametrize("seed", range(4))
def test_enough_bins_give_the_exact_partition(seed):
    rng, X = coarse(seed, n=100)
    criterion = criteria.SquaredError(rng.standard_normal(100))
    exact, binned = grow(X, criterion, max_depth=4), grow(X, criterion, max_depth=4, max_bins=40)
    assert_array_equal(exact.apply(X), binned.apply(X))


@pytest.mark.parametrize("n_values", [1, 2, 16, 17, 300])
@pytest.mark.parametrize("late", [0, 99, np.nan])
def test_ranks_match_numpys(n_values, late):
    x = np.append(np.sort(np.random.default_rng(0).integers(0, n_values, 500)), [late, late]) / 2
    for ours, theirs in zip(distinct(x), np.unique(x, return_inverse=True), strict=True):
        assert_array_equal(ours, theirs)


@pytest.mark.parametrize("weight", [1, 5e-324, 1e100])
def test_bins_hold_equal_shares(weight):
    assert columns.bin_edges(np.arange(100.0), np.full(100, weight * 1.0), 4).tolist() == [24.5, 49.5, 74.5]


def test_a_very_common_value_uses_just_one_bin():
    mass = np.append(1000.0, np.ones(90))
    assert columns.bin_edges(np.arange(91.0), mass, 4).tolist() == [0.5, 30.5, 60.5]


def test_a_value_missing_only_later_goes_with_most_rows():
    X = np.arange(5.0)[:, None]
    for y, expected in ([1.0, 1, 1, 1, 7], 1), ([7.0, 2, 2, 2, 2], 2):
        assert grow(X, criteria.SquaredError(np.array(y))).predict([[np.nan]]) == [expected]


@pytest.mark.parametrize(("scale", "shift"), [(1e-200, 0), (1e90, 0), (1, 1e9)])
def test_splits_do_not_depend_on_the_targets_scale(scale, shift):
    X, y = surface()
    plain = grow(X, criteria.SquaredError(y), max_depth=3)
    moved = grow(X, criteria.SquaredError(y * scale + shift), max_depth=3)
    assert_array_equal(plain.threshold, moved.threshold)


def test_an_outlier_does_not_blunt_the_search_elsewhere():
    X, y = np.arange(21.0)[:, None], np.array([0.0] * 13 + [1] * 7 + [1e10])
    assert 12.5 in grow(X, criteria.SquaredError(y), max_depth=2).threshold


@pytest.mark.parametrize("middle", [0.0, 2.0**-1022, 1.0, -1.0, 1e308])
def test_a_threshold_parts_even_neighbouring_floats(middle):
    x = middle + np.arange(-9, 10) * np.spacing(abs(middle))
    for low, high in combinations(x.tolist(), 2):
        assert low <= columns.midpoint(low, high) < high
