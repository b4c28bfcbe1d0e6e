import numpy as np
import pytest

from boosting import datasets
from boosting.app.views.gradient.surface import model_grid
from tests.visitor import Visitor


def visit(link=""):
    return Visitor(f"lesson=residuals&{link}")


def heights(visitor, chart):
    return [it["y"] for it in visitor.marks(chart, "points") if it["tip"]]


@pytest.mark.parametrize("link", ["round=0", "round=5&init=zero", "data=surface&depth=4&round=7"])
def test_the_drawn_fit_is_the_engines(link):
    visitor = visit(link)
    grid = model_grid(visitor.study, visitor.scene.round)
    centres = [(edges[1:] + edges[:-1]) / 2 for edges in (grid.x_edges, grid.y_edges)]
    X = np.column_stack([it.ravel() for it in np.meshgrid(*centres)])[:, : visitor.run.X.shape[1]]
    assert grid.sums.ravel() == pytest.approx(visitor.run.predict(X, visitor.scene.round))


def test_adding_the_tree_shrinks_the_residuals_by_eta_times_the_tree():
    visitor = visit("stepwise=1&round=2&step=3")
    run, before = visitor.run, np.array(heights(visitor, 1))
    assert before == pytest.approx(run.y - run.at(1).scores)
    assert heights(visitor.do("next"), 1) == pytest.approx(before - 0.5 * run.at(2).tree.predict(run.X))
    assert [it["y1"] - it["y"] for it in visitor.marks(0, "sticks")] == pytest.approx(heights(visitor, 1))


def test_each_step_gives_away_nothing_of_the_next():
    answers = ["5.560−0=5.560", "cuts x at 6.5", "37.4206=6.237", "0+1×6.237=6.237"]
    for step in (1, 2, 3, 4):
        text = (
            Visitor.at_preset("residuals", "textbook").set(view="round", stepwise=1, step=step, point=1).text
        )
        assert [answer in text for answer in answers] == [number < step for number in range(4)]


def test_small_residuals_are_magnified_and_the_legend_says_so():
    visitor = Visitor.at_preset("residuals", "textbook")
    assert "magnified" not in visitor.text
    assert "magnified ×16" in visitor.do("last").text
    assert max(np.abs(heights(visitor, 1))) > visitor.frame["chart/1/axes"]["y"]["end"] / 4


def test_every_leaf_of_a_deep_tree_can_be_reached_in_the_diagram():
    visitor = visit("view=tree&depth=6&size=200&round=1")
    tree, seen, tops = visitor.run.at(1).tree, set(), [0]
    for top in tops:
        html = visitor.set(node=top).html
        shown = {node for node in range(len(tree.nodes)) if f'data-set="node={node}" aria-current' in html}
        assert len(shown) <= 15
        tops += [it for it in shown if tree.feature[it] >= 0 and tree.left[it] not in shown]
        seen |= shown
    assert len(seen) == len(tree.nodes)


def test_the_path_is_said_to_climb_exactly_when_it_does():
    visitor = visit("view=descent").point_at("pick", point=3).point_at("pick", point=8)
    run = visitor.run
    losses = [(run.at(m).residuals[[8, 3]] ** 2).sum() / 2 for m in range(13)]
    said = ["the path climbs" in visitor.set(round=m).text for m in range(1, 13)]
    assert said == (np.diff(np.round(losses, 4)) > 0).tolist()
    assert any(said)
    assert visitor.marks(2, "lines")[-1]["xs"] == pytest.approx([run.at(m).scores[8] for m in range(13)])


def test_the_arrows_are_the_gradient_and_the_tree():
    visitor = visit("view=descent&point=9&other=4&round=2")
    state, rows = visitor.run.at(2), [8, 3]
    tips = [(it["xs"][0], it["ys"][0]) for it in visitor.marks(2, "areas")[-2:]]
    moves = [state.residuals_before[rows], state.tree.predict(visitor.run.X[rows])]
    assert np.array(tips) - state.scores_before[rows] == pytest.approx(np.array(moves))


def test_the_notes_formula_for_the_fall_in_loss():
    run = visit().run
    tree = run.at(3).tree
    fall = 0.5 * (1 - 0.5 / 2) * (tree.count * tree.value**2)[tree.feature < 0].sum()
    assert 40 * (run.losses[2] - run.losses[3]) == pytest.approx(fall)


@pytest.mark.parametrize("view", ["round", "tree", "table", "descent"])
@pytest.mark.parametrize("link", ["size=4&noise=0&data=steps&rate=1", "data=rent&rate=1", "data=surface"])
def test_the_longest_runs_are_drawn(link, view):
    assert "Round 1000 / 1000" in visit(f"{link}&view={view}&depth=6&rounds=1000&round=1000").text


def test_preset_textbook():
    visitor = Visitor.at_preset("residuals", "textbook")
    assert visitor.run.at(1).stump.threshold == 6.5
    assert "=1.930" in visitor.text
    assert "6.4" + "6.400" + "0.163" in visitor.text
    assert "=0.172" in visitor.do("last").text


@pytest.mark.parametrize("seed", range(12))
def test_presets_noise_and_slow(seed):
    fast, slow = (Visitor.at_preset("residuals", it).set(seed=seed).study for it in ("noise", "slow"))
    assert fast.run.losses[-1] < 0.01 * fast.run.losses[0]
    assert fast.test_losses[-1] > fast.test_losses.min()
    assert slow.run.losses[20] > fast.run.losses[2]
    assert slow.test_losses[-1] < fast.test_losses[-1]
    wiggles = [np.abs(np.diff(model_grid(it, 50).sums.ravel())).sum() for it in (slow, fast)]
    assert wiggles[0] < wiggles[1] / 1.5


def test_preset_zero():
    visitor, mean = Visitor.at_preset("residuals", "zero"), datasets.TABLES["rent"].y.mean()
    assert visitor.run.at(10).scores.mean() / mean == pytest.approx(0.65, abs=0.005)
    assert visitor.set(init="best").run.init == mean
