import re

import numpy as np
import pytest
import xgboost

from boosting.app.text import catalogue
from boosting.app.views.gradient.diagram import layout
from boosting.app.views.modern.bins import root_cuts
from boosting.app.views.modern.growth import turns
from boosting.app.views.modern.newton import leaf_of
from tests.visitor import Visitor


def visit(link=""):
    return Visitor(f"lesson=modern&{link}")


def leaf_values(visitor):
    tree = visitor.run.at(1).tree
    return tree.value[tree.feature < 0]


@pytest.mark.parametrize("link", ["round=0", "round=5&l2=0", "round=3&newton=0&point=4", "data=sine&round=2"])
def test_the_parabola_touches_the_loss_and_is_lowest_at_the_leafs_value(link):
    leaf = leaf_of(visit(link).scene)
    below, above = leaf.change([-1e-4, 1e-4])
    assert (above - below) / 2e-4 == pytest.approx(leaf.G, rel=1e-5)
    assert (above + below) / 1e-8 == pytest.approx(leaf.H + leaf.l2, rel=1e-4)
    assert leaf.value == pytest.approx(-leaf.G / (leaf.H + leaf.l2))


def test_the_sentence_follows_which_step_does_better():
    assert "the two steps are the same" in visit("data=sine&round=1").text
    visitor, seen = visit("l2=0&rate=1&flips=0.2&depth=2&rounds=30"), set()
    for m in range(1, 31):
        leaf = leaf_of(visitor.set(round=m).scene)
        newton, gradient = leaf.change(list(leaf.steps.values())).round(3)
        assert ("overshoots" in visitor.text) == (newton > gradient)
        seen.add(newton > gradient)
    assert seen == {False, True}


def test_the_second_order_switch_changes_the_cuts():
    on, off = (visit(f"newton={it}").run for it in (1, 0))
    assert any(
        not np.array_equal(a.threshold, b.threshold, equal_nan=True)
        for a, b in zip(on.trees, off.trees, strict=True)
    )


@pytest.mark.parametrize("link", ["", "newton=0", "growth=symmetric", "data=surface&l2=5"])
def test_the_printed_gain_follows_from_the_printed_sums(link):
    visitor = visit(f"view=penalty&round=2&{link}")
    tree = visitor.run.at(2).tree
    for node in np.flatnonzero(tree.feature >= 0):
        formula = re.search(r"<math.*?</math>", visitor.set(node=node).frame["html/card-2"])[0]
        numbers = re.findall(r"<mn>\(?([−\d.×⁰-⁹¹²³⁻]+)\)?</mn>", formula)[3:]
        *terms, gain = (float(it.replace("−", "-")) if "×" not in it else 0 for it in numbers)
        left, right, whole = (G**2 / (H + l2) for G, _, H, l2 in np.reshape(terms, (3, 4)))
        assert left + right - whole == pytest.approx(gain, rel=0.02, abs=0.05)


@pytest.mark.parametrize("seed", range(5))
def test_the_penalty_shrinks_leaves_and_the_minimum_gain_removes_splits(seed):
    sizes = [np.abs(leaf_values(visit(f"seed={seed}&l2={l2}"))).max() for l2 in (0, 5, 20)]
    counts = [len(leaf_values(visit(f"seed={seed}&gain={gain}"))) for gain in (0, 15, 1000)]
    assert sizes[0] > sizes[1] > sizes[2]
    assert counts[0] > counts[1] > counts[2] == 1


def test_a_weak_split_over_a_strong_one_is_explained():
    assert "a stronger split hangs below" in visit("view=penalty&data=xor&gain=8&round=1").text


def test_bins_try_fewer_cuts_and_the_root_takes_the_best():
    visitor = visit("view=bins&round=3&bins=8")
    run, (tried, exact) = visitor.run, root_cuts(visitor.scene)
    every = sum(len(np.unique(x)) - 1 for x in run.X.T)
    assert f"14 of {every} cuts" in visitor.text
    assert max(it.gains.max() for it in tried) == pytest.approx(run.at(3).tree.gain[0])
    for mine, theirs in zip(tried, exact, strict=True):
        assert mine.gains == pytest.approx(theirs.gains[np.isin(theirs.thresholds, mine.thresholds)])
    assert f"tries {every} cuts" in visitor.set(histogram=0).text
    assert "No cut is open" in visitor.set(child=1000).text


def test_the_numbers_on_a_leaf_wise_tree_are_the_order_of_its_growth():
    tree = visit("growth=leafwise&data=surface").run.at(1).tree
    order = list(turns(tree, "leafwise"))
    for splits in range(1, 8):
        smaller = visit(f"growth=leafwise&data=surface&leaves={splits + 1}").run.at(1).tree
        assert sorted(smaller.gain[smaller.feature >= 0]) == pytest.approx(sorted(tree.gain[order[:splits]]))


@pytest.mark.parametrize("view", ["newton", "penalty", "bins", "growth"])
@pytest.mark.parametrize("link", ["size=4", "data=rent", "size=20&growth=symmetric&newton=0"])
def test_the_longest_runs_are_drawn(link, view):
    visitor = visit(f"{link}&view={view}&l2=0&rate=1&depth=6&rounds=1000&round=1000")
    assert "Round 1000 / 1000" in visitor.text
    assert not re.search(r"\bnan\b|∞", visitor.text)


def named(preset):
    """The library's parameters, as the claim gives them in both languages."""
    english, chinese = (
        dict(re.findall(r"(\w+)=([\w.]*\w)", catalogue(it)[f"modern.preset.{preset}.claim"]))
        for it in ("en", "zh")
    )
    assert english == chinese
    return english


@pytest.mark.parametrize("seed", range(3))
def test_preset_xgboost_is_xgboost_with_the_named_parameters(seed):
    run = Visitor.at_preset("modern", "xgboost").set(seed=seed).run
    data = xgboost.DMatrix(run.X, run.y)
    options = named("xgboost") | {"objective": "binary:logistic", "base_score": 0.5, "nthread": 1}
    scores = xgboost.train(options, data, run.rounds).predict(data, output_margin=True)
    assert run.at(run.rounds).scores == pytest.approx(scores, abs=1e-4)


def test_preset_lightgbm():
    run = Visitor.at_preset("modern", "lightgbm").run
    ours = [run.learning_rate, run.shape.max_leaves, run.shape.max_bins, run.recipe.l2]
    assert ours == [float(it) for it in named("lightgbm").values()]
    assert (run.shape.growth, run.at(1).tree.n_leaves) == ("leafwise", 8)


def test_preset_catboost():
    run = Visitor.at_preset("modern", "catboost").run
    ours = [run.learning_rate, run.shape.max_depth, run.recipe.l2, len(run.bin_edges(0))]
    assert ours == [float(it) for it in named("catboost").values()]
    for tree in run.trees:
        inner = {node: level for node, (_, level) in layout(tree).items() if tree.feature[node] >= 0}
        questions = {(level, tree.feature[node], tree.threshold[node]) for node, level in inner.items()}
        assert len(questions) == tree.depth
