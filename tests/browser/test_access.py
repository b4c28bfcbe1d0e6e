"""Phones, themes, keyboards and screen readers."""

import io

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from boosting.app.lessons import LESSONS


def serious(tab):
    found = Axe().run(tab.page).response["violations"]
    return [(it["id"], it["nodes"][0]["html"]) for it in found if it["impact"] in ("serious", "critical")]


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("name", LESSONS)
def test_axe_finds_nothing_serious(new_tab, name, theme):
    tab = new_tab(color_scheme=theme, reduced_motion="reduce").open(f"lesson={name}&round=3")
    for view in LESSONS[name].screens:
        tab.page.locator(f'.bar [data-set="view={view}"]').click()
        assert serious(tab.settle()) == [], view
    drawers = LESSONS[name].place.declared()["drawer"].objects[1:]
    for drawer in drawers if name == "adaboost" else ["settings"]:
        tab.page.locator(f'[data-set="drawer={drawer}"]').click()
        assert serious(tab.settle()) == [], drawer


@pytest.mark.parametrize("size", [(360, 740), (768, 1024)])
@pytest.mark.parametrize("name", LESSONS)
def test_an_upright_screen_shows_the_picture_with_the_buttons(new_tab, name, size):
    tab = new_tab(size=size, has_touch=True).open(f"lesson={name}")
    tab.page.locator('[data-do="next"]').tap()
    assert tab.settle().counter.startswith("Round 1 /")
    picture, controls = (tab.page.locator(it).first.bounding_box() for it in (".chart", ".controls"))
    assert (
        picture["y"] + picture["height"] <= controls["y"] < controls["y"] + controls["height"] <= size[1] + 1
    )
    assert tab.page.evaluate("document.documentElement.scrollWidth") == size[0]


def test_the_theme_reaches_the_charts_and_is_remembered(tab):
    light = tab.open("round=1").drawn(1, "lines")["colour"]
    dark = tab.click("Light or dark").drawn(1, "lines")["colour"]
    assert not set(light) & set(dark)
    assert tab.open("round=1").drawn(1, "lines")["colour"] == dark


def test_the_keyboard_reaches_the_guide_and_the_drawers(tab):
    expect(tab.open().press("?").page.locator(".drawer")).to_contain_text("Play or pause")
    tab.press("Escape").page.get_by_role("button", name="Data and settings").focus()
    assert tab.press("Enter").press("Tab", 2).press("Enter").link == "data=circles&drawer=settings"
    assert tab.page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
    expect(tab.press("Escape").page.get_by_role("button", name="Data and settings")).to_be_focused()


def test_each_round_is_announced(tab):
    expect(tab.open().press("PageDown").page.locator("[aria-live].announcer")).to_contain_text(
        "Round 1: this"
    )


def test_reduced_motion_skips_the_glide(new_tab):
    tab = new_tab(reduced_motion="reduce").open()
    tab.page.keyboard.press("PageDown")
    tab.page.wait_for_function("lab.answered")
    assert tab.page.evaluate("lab.charts[0].gliding.size") == 0


def test_the_clicker_turns_the_page_but_a_burst_does_not(tab):
    def unhurried(key, times):
        for _ in range(times):
            tab.page.wait_for_timeout(600)
            tab.press(key)
        return tab

    assert tab.open().press("PageDown", 30).link == "round=8"
    expect(unhurried("PageDown", 1).page.get_by_text("Press again to go on to")).to_be_visible()
    assert unhurried("PageDown", 1).link == "round=8&view=table"
    assert unhurried("PageDown", 2).link == "lesson=bound"
    assert unhurried("PageUp", 2).link == "round=8&view=table"


def test_a_plot_is_saved_as_a_picture_for_a_slide(tab):
    tab.open("round=1").page.locator(".card").first.hover()
    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name="Save as a picture").first.click()
    picture = Image.open(io.BytesIO(download.value.path().read_bytes())).convert("RGB")
    assert picture.width == 1920
    left, right = (picture.getpixel((x, picture.height // 7)) for x in (260, 1800))
    assert left[2] > left[0] + 30
    assert right[0] > right[2] + 30
