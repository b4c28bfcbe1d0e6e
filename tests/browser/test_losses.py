import pytest
from playwright.sync_api import expect

from tests.browser.test_why_it_works import drag


def test_dragging_the_outlier_takes_the_squared_fit_with_it(tab):
    points = tab.open("lesson=losses&view=outlier&round=20").drawn(0, "points")
    x, y = points["x"][-1], points["y"][-1]
    drag(tab, 0, (x, y), (x, -2.5))
    assert tab.drawn(0, "points")["y"][-1] == pytest.approx(-2.5, abs=0.03)
    _, squared, absolute, _ = tab.drawn(0, "lines")["ys"]
    assert min(squared) < -1.7 < min(absolute)
    assert tab.counter == "Round 20 / 20"


def test_clicking_flips_a_label_under_both_losses(tab):
    points = tab.open("lesson=losses&view=flip&classes=lihang&round=2").drawn(1, "points")
    tab.page.mouse.click(*tab.pixel_of(1, 4, points["y"][0]))
    assert "flipped=5" in tab.settle().link
    assert "flipped" not in tab.click("Undo my flips").link


def test_one_switch_makes_the_two_algorithms_the_same(tab):
    tab.open("lesson=losses&view=adaboost&round=6").page.get_by_role("switch").click()
    expect(tab.settle().page.locator("main")).to_contain_text("rounding error")
    assert tab.drawn(0, "lines") == tab.drawn(1, "lines")
    assert sorted(tab.drawn(0, "points")["size"]) == pytest.approx(sorted(tab.drawn(1, "points")["size"]))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_loss_fits_a_small_projector(new_tab, language):
    tab = new_tab(size=(1024, 768)).open(f"lesson=losses&round=12&point=30&lang={language}")
    for loss in ("squared", "huber", "quantile", "log", "exponential"):
        tab.page.locator(f'[data-set="loss={loss}"]').click()
        assert tab.settle().overflowing() == [], loss
