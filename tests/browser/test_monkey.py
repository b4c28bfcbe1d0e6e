"""Seeded random clicks, drags and keys, made without waiting for any answer."""

import random

import pytest

CONTROLS = (
    "button:enabled:not([data-download], [data-picture]):visible, input[type=range]:enabled:visible, .chart"
)
KEYS = ("PageDown", "PageDown", "PageUp", "End", "Home", "Escape", "?", "Control+z")


@pytest.mark.parametrize("seed", range(3))
def test_no_session_breaks_the_page(new_tab, seed):
    dice, tab = random.Random(seed), new_tab(size=(1280, 720), reduced_motion="reduce")
    tab.page.goto(f"{tab.address}?lesson=%ff&%00=1&round=%e4")
    mouse = tab.settle().page.mouse
    for _ in range(120):
        boxes = tab.page.locator(CONTROLS).evaluate_all(
            "(all) => all.map((it) => it.getBoundingClientRect().toJSON())"
        )
        box = dice.choice(boxes)
        # The left part of a slider keeps the fits small.
        spots = [
            (
                box["x"] + dice.uniform(0.05, 0.4) * box["width"],
                box["y"] + dice.uniform(0.2, 0.8) * box["height"],
            )
            for _ in range(2)
        ]
        mouse.move(*spots[0])
        mouse.down()
        mouse.move(*spots[1], steps=2)
        mouse.up()
        tab.page.keyboard.press(dice.choice(KEYS))
    shown, again = tab.press("Home").page.inner_text("main"), new_tab(size=(1280, 720))
    assert shown == again.open(tab.link).page.inner_text("main")
