import numpy as np
import pytest

from boosting.app.views.names import class_colour
from tests.visitor import Visitor


def handle(visitor):
    (point,) = visitor.marks(1, "points")
    return point["x"], point["y"]


@pytest.mark.parametrize("alpha", [-0.3, 0.1, 0.9, 1.3])
def test_the_regions_weights_and_loss_follow_alpha(alpha):
    visitor = Visitor("lesson=stagewise&round=3").point_at("alpha", x=alpha)
    run, state = visitor.run, visitor.run.at(3)
    f = state.scores_before + alpha * (2 * state.tree.predict(run.X) - 1)
    losses = np.exp(-visitor.study.data.y * f)

    assert visitor.colours_at(0, run.X) == [class_colour(int(score > 0)) for score in f]
    circles = [it for it in visitor.marks(0, "points") if it["marker"] == "circle" and it["size"] > 8]
    per_loss = [it["size"] ** 2 / losses[it["id"]] for it in circles]
    assert per_loss == pytest.approx([per_loss[0]] * len(circles), rel=5e-3)
    assert handle(visitor) == pytest.approx((alpha, losses.mean() / run.bounds[2]))
    assert f"={losses.mean():.3f}" in visitor.text
    assert f"on mistakes: {100 * losses[state.mistakes].sum() / losses.sum():.1f}%" in visitor.text


def test_alpha_snaps_to_the_minimum_and_lasts_one_round():
    visitor = Visitor("lesson=stagewise&round=2")
    assert "exactly half" in visitor.point_at("alpha", x=visitor.run.alphas[1] + 0.01).text
    assert visitor.point_at("alpha", x=0.3).store.link == "lesson=stagewise&round=2&alpha=0.3"
    assert visitor.do("next").store.link == "lesson=stagewise&round=3"


@pytest.mark.parametrize("link", ["round=3", "data=circles&round=3", "data=lihang&round=2"])
def test_the_profiles_are_each_cuts_error_and_bottom_out_at_the_stump(link):
    visitor = Visitor(f"lesson=stagewise&view=stumps&{link}")
    run, state, lowest = visitor.run, visitor.run.at(visitor.scene.round), 1
    for feature, (along, up) in enumerate([("xs", "ys"), ("ys", "xs")][: run.X.shape[1]]):
        profile = visitor.marks(1 + feature, "lines")[0]
        for cut, drawn in zip(
            np.reshape(profile[along], (-1, 2)).mean(axis=1), profile[up][::2], strict=True
        ):
            error = state.weights_before[(run.X[:, feature] > cut) != run.codes].sum()
            assert drawn == pytest.approx(min(error, 1 - error))
        shared = [visitor.frame[f"chart/{n}/axes"][along[0]] for n in (0, 1 + feature)]
        assert len({(axis["start"], axis["end"]) for axis in shared}) == 1
        lowest = min(lowest, *profile[up])
    assert lowest == pytest.approx(state.error)


def test_preset_textbook():
    assert handle(Visitor.at_preset("stagewise", "textbook")) == pytest.approx((0.4236, 0.9165), abs=1e-4)


def test_preset_timid():
    visitor = Visitor.at_preset("stagewise", "timid")
    alpha, z = handle(visitor)
    assert alpha == pytest.approx(visitor.run.alphas[1] / 2, abs=0.005)
    assert z < 1
    assert "hold under half" in visitor.text
    assert "Half of the best" not in visitor.point_at("alpha", x=2).text


def test_preset_bold():
    visitor = Visitor.at_preset("stagewise", "bold")
    twice = 2 * visitor.run.alphas[1]
    assert handle(visitor)[0] > twice
    assert handle(visitor)[1] > 1
    assert handle(visitor.set(alpha=twice))[1] == pytest.approx(1)


def test_preset_tie():
    visitor = Visitor.at_preset("stagewise", "tie")
    errors = visitor.marks(1, "lines")[0]["ys"][::2]
    assert [errors[3], errors[9], min(errors)] == pytest.approx([0.3] * 3)
    assert [visitor.run.at(m).stump.threshold for m in (1, 2)] == [2.5, 8.5]
