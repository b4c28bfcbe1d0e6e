import pytest
from playwright.sync_api import expect

from tests.app.test_playground import FLATS, awkward_table


def choose(tab, content, name="flats.csv"):
    tab.page.locator("[data-upload]").set_input_files(
        {"name": name, "mimeType": "text/csv", "buffer": content}
    )
    return tab


def places(tab):
    points = tab.settle().drawn(0, "points")
    return sorted((round(x), round(y)) for x, y in zip(points["x"], points["y"], strict=True))


def test_drawing_with_the_mouse(tab):
    mouse = tab.open("lesson=playground").click("Blank page").page.mouse
    mouse.click(*tab.pixel_of(0, 2, 2))
    tab.settle().click("−1")
    mouse.move(*tab.pixel_of(0, 8, 8))
    mouse.down()
    mouse.move(*tab.settle().pixel_of(0, 7, 3), steps=20)
    mouse.up()
    assert places(tab) == [(2, 2), (7, 3)]
    assert tab.counter == "Round 1 / 1"
    mouse.click(*tab.click("Erase").pixel_of(0, 2, 2))
    assert places(tab) == [(7, 3)]
    assert places(tab.press("Control+z").open(tab.link)) == [(2, 2), (7, 3)]


def test_drawing_by_touch_and_by_keyboard(new_tab):
    tab = new_tab(size=(768, 1024), has_touch=True).open("lesson=playground&data=drawn&view=draw")
    tab.page.touchscreen.tap(*tab.pixel_of(0, 2, 8))
    assert places(tab) == [(2, 8)]
    tab.page.locator(".chart").focus()
    assert len(places(tab.press("Shift+ArrowRight", 20).press("Enter"))) == 2
    (x, y) = places(tab)[1]
    assert places(tab.press(" ").press("Shift+ArrowDown", 15).press(" "))[1] < (x, y)


def test_a_file_from_preview_to_run_and_back_after_a_reload(tab):
    choose(tab.open("lesson=playground").click("Your table"), FLATS.encode())
    expect(tab.page.locator(".feedback")).to_contain_text("predicting rent")
    tab.page.get_by_label("Target").select_option(label="district")
    expect(tab.page.locator(".feedback")).to_contain_text("predicting district")
    counter = tab.click("Use this table").press("PageDown", 2).counter
    expect(tab.page.locator(".card h2").first).to_contain_text("flats.csv")

    expect(tab.open(tab.link).page.locator(".waiting")).to_contain_text("flats.csv")
    choose(tab.click("Choose a file"), FLATS.encode())
    expect(tab.page.locator(".counter")).to_have_text(counter)


def test_pasted_cells_and_a_file_past_the_limit(tab):
    tab.open("lesson=playground&drawer=upload&lang=zh").page.locator("textarea").fill(
        FLATS.replace(",", "\t")
    )
    expect(tab.page.locator(".feedback")).to_contain_text("12 行")
    expect(choose(tab, bytes(10 * 2**20 + 1)).page.locator(".too-large")).to_contain_text("10 MB")
    expect(choose(tab, b"1,2\n" * (10 * 2**18)).page.locator(".feedback")).to_contain_text(
        "100,000", timeout=20_000
    )


@pytest.mark.parametrize("task", ["classes", "numbers"])
def test_an_awkward_table_fits_a_small_screen_and_the_axes_can_be_picked(new_tab, task):
    tab = new_tab(size=(1024, 768)).open("lesson=playground&drawer=upload")
    choose(tab, awkward_table(task).encode(), "a rather long name for a file of measurements.csv")
    tab.click("Use this table").press("PageDown", 5).page.get_by_label("Across").select_option(label="=b()")
    assert max(tab.settle().drawn(0, "points")["x"]) > 1e9
    assert tab.overflowing() == []


def test_a_download_arrives_as_a_file_that_excel_can_read(tab):
    tab.open("data=watermelon&lang=zh&drawer=share")
    with tab.page.expect_download() as download:
        tab.click("各轮结果（CSV）")
    assert download.value.path().read_bytes().startswith("\ufeffround,".encode())
    assert "含糖率" in download.value.path().read_text(encoding="utf-8")
