import pytest
from playwright.sync_api import expect


def drag(tab, chart, start, end):
    mouse = tab.page.mouse
    mouse.move(*tab.pixel_of(chart, *start))
    mouse.down()
    mouse.move(*tab.pixel_of(chart, *end), steps=25)
    mouse.up()
    return tab.settle()


def test_dragging_alpha(tab):
    sizes = tab.open("lesson=stagewise&round=2").drawn(0, "points")["size"]
    drag(tab, 1, (0.97, 0.66), (1.6, 1))
    assert tab.drawn(1, "points")["x"] == pytest.approx([1.6], abs=0.01)
    assert max(tab.drawn(0, "points")["size"]) > max(sizes)
    expect(tab.page.locator(".sentence")).to_contain_text("overshoots")
    assert tab.click("AdaBoost’s α").drawn(0, "points")["size"] == sizes


def test_the_class_places_a_stump_and_keeps_it(tab):
    tab.open().click("You try").click("Cut x₂").click("Flip sides")
    drag(tab, 0, (0, 0.9), (1, 0.5)).click("Keep mine")
    assert tab.link == "chosen=1:1:0.5:0:1&round=1"
    assert tab.drawn(0, "lines")["ys"][-1] == [0.5, 0.5]


def test_profiles_line_up_with_the_data(tab):
    tab.open("lesson=stagewise&view=stumps&round=1")
    x, y = tab.pixel_of(0, 1.5, 0.7)
    assert (tab.pixel_of(1, 1.5, 0)[0], tab.pixel_of(2, 0, 0.7)[1]) == pytest.approx((x, y), abs=1)


def test_coming_back_to_a_lesson_keeps_the_place(tab):
    picture = tab.open("data=circles&round=3").drawn(0, "points")
    assert tab.click("2 Error bound").press("PageDown").counter == "Round 1 / 40"
    assert tab.page.title().startswith("What bounds the training error")
    assert tab.click("1 AdaBoost").link == "data=circles&round=3"
    assert tab.drawn(0, "points") == picture
