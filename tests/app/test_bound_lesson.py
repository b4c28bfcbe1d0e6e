import math

import numpy as np
import pytest

from boosting import theory
from tests.visitor import Visitor

RUNS = [
    "",
    "rate=0.01",
    "data=lihang&rate=0.01",
    "data=clash",
    "data=blobs&noise=0&size=10",
    "data=spiral&sampling=resample&flips=0.2",
    "chosen=1:0:1.5:1:0,3:1:0.9:0:1",
    "size=200&flips=0.1&depth=6&rounds=1000",
]


def curves(visitor):
    """The chain's lines, from the error upwards."""
    return [np.array(it["ys"]) for it in visitor.marks(0, "lines") if it["colour"] != "good"][::-1]


@pytest.mark.parametrize("scale", ["log", "linear"])
@pytest.mark.parametrize("link", RUNS)
def test_nothing_drawn_as_a_bound_is_below_the_error(link, scale):
    visitor = Visitor(f"lesson=bound&scale={scale}&{link}").do("last")
    error, *bounds = curves(visitor)
    assert len(bounds) == (1 if "rate" in link else 3)
    for lower, upper in zip([error, *bounds], bounds, strict=False):
        assert (lower[-len(error) :] <= upper[1:] + 1e-9).all()
    assert visitor.study.mean_losses == pytest.approx(visitor.run.bounds, rel=1e-6, abs=1e-290)


def test_shrinkage_draws_the_recorded_z_and_says_what_no_longer_holds():
    text = Visitor("lesson=bound&data=lihang&rate=0.01&round=40").text
    assert "∏Z = 0.940" in text
    assert "need rate 1" in text
    assert "γ2" not in text


def test_li_hangs_numbers():
    text = Visitor("lesson=bound&data=lihang&round=3").text
    for figure in ("= 0.580", "= 0.640", "= 0.787", "0.1818×0.8182=0.7714"):
        assert figure in text


def test_zero_error_sits_in_its_own_lane_on_the_log_axis():
    visitor = Visitor("lesson=bound&round=10")
    ticks = {text: at for at, text in visitor.frame["chart/0/axes"]["y"]["ticks"]}
    error = curves(visitor)[0]
    assert error[0] == pytest.approx(math.log10(0.2))
    assert error[-1] == ticks["0"] == min(ticks.values())


def test_zero_is_promised_from_the_first_round_under_one_point():
    visitor = Visitor("lesson=bound").do("last")
    first = int(np.argmax(visitor.run.bounds < 1 / 40))
    assert f"From round {first}," in visitor.text
    assert not visitor.run.training_errors[first:].any()
    assert "From round" not in visitor.set(round=first - 1).text


def test_an_underflowed_bound_is_not_called_zero():
    visitor = Visitor("lesson=bound&size=200&flips=0.1&depth=6&rounds=1000&round=1000")
    assert visitor.run.bounds[-1] == 0
    assert "∏Z < 10⁻³⁰⁰" in visitor.text


def test_the_proofs_points_average_to_the_error_and_the_bound():
    visitor = Visitor("lesson=bound&view=proof&round=4")
    points, state = visitor.marks(1, "points"), visitor.run.at(4)
    assert np.mean([it["y"] for it in points if not it["tip"]]) == state.training_error
    assert np.mean([it["y"] for it in points if it["tip"]]) == pytest.approx(state.bound)


@pytest.mark.parametrize("gamma", [0.01, 0.1, 0.3, 0.49])
def test_the_rounds_that_guarantee_zero(gamma):
    needed = next(m for m in range(10**6) if (1 - 4 * gamma**2) ** (m / 2) < 1 / 40)
    assert f"M≥{needed}" in Visitor(f"lesson=bound&view=weak&gamma={gamma}").text


@pytest.mark.parametrize("link", RUNS[:-1])
def test_the_margin_bound_is_above_the_distribution(link):
    lines = {it["id"]: it for it in Visitor(f"lesson=bound&view=margins&{link}").do("last").marks(0, "lines")}
    margins = np.array(lines["now"]["xs"][1:-1:2])
    shares = [(margins <= theta).mean() for theta in lines["bound"]["xs"]]
    assert (np.array(lines["bound"]["ys"]) >= np.array(shares) - 1e-9).all()


def test_least_margins_of_li_hangs_example():
    least = Visitor("lesson=bound&data=lihang&rounds=200").study.least_margins
    assert least[[3, 10, 50, 200]] == pytest.approx([0.176, 0.249, 0.317, 0.329], abs=6e-4)


def test_preset_rise():
    visitor = Visitor.at_preset("bound", "rise")
    assert visitor.run.training_errors[3:] == pytest.approx([0, 0.2])
    assert (np.diff(visitor.run.bounds) < 0).all()
    assert "Yet the error rises, to 1 of 5" in visitor.text


@pytest.mark.parametrize("seed", [279, *range(10)])
def test_preset_margins(seed):
    study = Visitor.at_preset("bound", "margins").set(seed=seed).study
    first = np.flatnonzero(study.run.training_errors == 0)[0]
    assert study.least_margins[-1] > study.least_margins[first] > 0


def test_preset_shrinking():
    run = Visitor.at_preset("bound", "shrinking").set(rounds=1000).run
    edges = theory.edges(run)
    assert edges.min() > 0
    assert edges[:3] == pytest.approx([1 / 4, 1 / 6, 1 / 8])
    assert edges[500:].max() < 0.003
    assert run.training_errors.min() >= 0.25


@pytest.mark.parametrize("seed", [279, *range(10)])
def test_preset_noise(seed):
    study = Visitor.at_preset("bound", "noise").set(seed=seed).study
    assert study.flipped_shares[-1] == pytest.approx(study.run.at(40).weights[list(study.data.flipped)].sum())
    assert study.flipped_shares[-1] > 3 * 0.1


def test_the_clicker_reaches_the_noise_screen_with_labels_flipped():
    assert 'data-set="view=noise&amp;flips=0.1"' in Visitor("lesson=bound&view=margins").html
    assert 'data-set="view=noise"' in Visitor("lesson=bound&view=margins&flips=0.3").frame["html/notices"]
