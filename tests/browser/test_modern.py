import pytest
from playwright.sync_api import expect

NODES_COLLIDE = """() => {
  const boxes = [...document.querySelectorAll(".node")].map((it) => it.getBoundingClientRect())
  const room = document.querySelector(".diagram").getBoundingClientRect()
  const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right
    && a.top < b.bottom && b.top < a.bottom
  return boxes.some((a) => a.left < room.left || a.right > room.right || boxes.some((b) => meet(a, b)))
}"""


def test_a_click_selects_a_node_and_the_minimum_gain_removes_splits(tab):
    nodes = tab.open("lesson=modern&view=penalty&round=1").page.locator(".node")
    count = nodes.count()
    gain = tab.click("Select node 2").page.locator(".node.chosen .gain").inner_text().split()[1]
    expect(tab.page.locator(".gains .formula").first).to_contain_text(gain)
    tab.page.get_by_role("slider", name="Minimum gain").fill("10")
    assert 0 < tab.settle().page.locator(".node").count() < count


def test_the_histogram_switch(tab):
    expect(tab.open("lesson=modern&view=bins").page.locator(".sentence")).to_contain_text("30 of")
    tab.page.get_by_role("switch").click()
    expect(tab.page.locator(".sentence")).to_contain_text("the exact search")


@pytest.mark.parametrize(
    "link",
    [
        "lesson=modern&view=penalty&growth=symmetric&depth=6&round=12&node=2",
        "lesson=modern&view=penalty&data=rent&round=1&lang=zh",
        "lesson=modern&view=penalty&size=2000&data=surface&round=1",
        "lesson=modern&view=penalty&l2=0&rate=1&rounds=60&round=60",
        "lesson=residuals&view=tree&data=surface&size=2000&depth=3&round=9",
    ],
)
def test_crowded_trees_fit_a_small_projector(new_tab, link):
    tab = new_tab(size=(1024, 768)).open(link)
    assert tab.overflowing() == []
    assert not tab.page.evaluate(NODES_COLLIDE)
