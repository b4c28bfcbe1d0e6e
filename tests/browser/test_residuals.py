import pytest
from playwright.sync_api import expect


def test_adding_a_tree_moves_the_fit_and_shrinks_the_residuals(tab):
    before = tab.open("lesson=residuals").drawn(1, "points")["y"]
    after = tab.click("Add Tree").drawn(1, "points")["y"][40:80]
    assert sum(it**2 for it in after) < sum(it**2 for it in before) / 2
    assert len(set(tab.drawn(0, "lines")["ys"][0])) > 1
    expect(tab.page.locator(".sentence")).to_contain_text("falls")


def test_picking_two_points_on_a_square_map(tab):
    points = tab.open("lesson=residuals&view=descent&data=lihang82&round=1").drawn(0, "points")
    for row in (1, 6):
        tab.page.mouse.click(*tab.pixel_of(0, points["x"][row], points["y"][row]))
        tab.settle()
    assert "point=7&other=2" in tab.link
    (x0, y0), (x1, y1) = tab.pixel_of(2, 6, 6), tab.pixel_of(2, 7, 7)
    assert x1 - x0 == pytest.approx(y0 - y1, rel=0.03)


def test_going_down_a_deep_tree_and_back(tab):
    tab.open("lesson=residuals&view=tree&depth=6&round=1").page.locator(".node.folded").first.click()
    tab.settle().click("↑ Levels above")
    expect(tab.page.locator(".node").first).to_contain_text("n = 40")


@pytest.mark.parametrize(
    "link",
    [
        "data=rent&round=3",
        "data=surface&size=400&rounds=1000&round=1000&depth=6",
        "view=table&data=rent&round=12&init=zero",
        "view=descent&data=rent&round=2",
        "rate=0.001&round=8&size=2000",
    ],
)
def test_crowded_rounds_fit_a_small_projector(new_tab, link):
    assert new_tab(size=(1024, 768)).open(f"lesson=residuals&{link}").overflowing() == []


@pytest.mark.parametrize(
    "link", ["data=lihang82&round=12", "data=rent&round=1", "rate=1&depth=3&rounds=30&round=30"]
)
def test_the_fit_and_the_residuals_share_their_x_axis(new_tab, link):
    tab = new_tab(size=(1024, 768)).open(f"lesson=residuals&{link}")
    x = tab.drawn(0, "points")["x"][0]
    assert tab.pixel_of(0, x, 0)[0] == pytest.approx(tab.pixel_of(1, x, 0)[0], abs=0.5)
