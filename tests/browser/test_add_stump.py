import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import boosting
from boosting import datasets

DATA = datasets.load("moons", seed=279)
RUN = boosting.adaboost(DATA.X, DATA.y)


def test_each_press_draws_the_engines_round(tab):
    assert tab.open().counter == "Round 0 / 8"
    for m in range(1, 9):
        assert tab.click("Add Stump").counter == f"Round {m} / 8"
        state, points, cut = RUN.at(m), tab.drawn(0, "points"), tab.drawn(0, "lines")
        rows = [DATA.X.tolist().index([x, y]) for x, y in zip(points["x"], points["y"], strict=True)]
        areas = np.square(points["size"]) * np.where(np.array(points["marker"]) == "circle", np.pi / 4, 1)
        to_scale = (np.array(points["colour"]) != "#ffffff") & (np.array(points["alpha"]) > 0.5)
        per_weight = (areas / state.weights[rows])[to_scale]
        assert per_weight == pytest.approx(per_weight[0], rel=5e-3)
        assert (np.array(points["ring"]) == "#1c2230").tolist() == state.mistakes[rows].tolist()
        assert cut[("xs", "ys")[state.stump.feature]][-1] == [state.stump.threshold] * 2
        assert (cut["colour"][-1], bool(cut["dash"][-1])) == ("#f5b800", True)

        edge_bound, bound, error = (it[-1] for it in tab.drawn(1, "lines")["ys"])
        assert (bound, error) == (state.bound, state.training_error)
        assert edge_bound == pytest.approx(np.exp(-2 * np.sum((0.5 - RUN.errors[:m]) ** 2)))
        expect(tab.page.locator(".steps")).to_contain_text(f"{state.alpha:.3f}")


def test_the_regions_on_screen_change_colour_at_the_threshold(tab):
    tab.open("data=lihang&round=3")
    screen = Image.open(io.BytesIO(tab.page.screenshot())).convert("RGB")
    for threshold in (2.5, 8.5):
        x, y = tab.pixel_of(0, threshold, -1.4)
        (red, _, blue), (red_right, _, blue_right) = (screen.getpixel((x + shift, y)) for shift in (-2, 2))
        assert blue > red
        assert blue_right < red_right


def test_points_grow_through_sizes_in_between(tab):
    tab.open().page.evaluate("""() => {
      const source = lab.charts[0].model("points")
      window.largest = new Set()
      source.properties.data.change.connect(() => largest.add(Math.max(...source.data.size)))
    }""")
    assert tab.press("ArrowRight").page.evaluate("largest.size") > 2


@pytest.mark.parametrize(("forward", "back"), [("ArrowRight", "ArrowLeft"), ("PageDown", "PageUp")])
def test_thirty_fast_presses_lose_none(tab, forward, back):
    assert tab.open("rounds=40").press(forward, 30).counter == "Round 30 / 40"
    assert tab.press(back, 7).counter == "Round 23 / 40"


def test_presses_before_the_connection_is_up_count_too(tab):
    tab.page.goto(f"{tab.address}?rounds=40", wait_until="domcontentloaded")
    tab.page.evaluate("for (let i = 0; i < 30; i++) document.querySelector('.primary').click()")
    assert tab.settle().counter == "Round 30 / 40"


@pytest.mark.parametrize(("owner", "method"), [("lab", "post"), ("connection", "receive")])
def test_a_message_that_overtakes_another_waits_for_it(tab, owner, method):
    tab.open("round=5").page.evaluate(f"""{{
      const deliver = {owner}.{method}.bind({owner}), held = []
      {owner}.{method} = (message) => held.unshift(message) === 2 && held.forEach((it) => deliver(it))
      lab.send({{ do: "reset" }})
      lab.send({{ do: "next" }})
    }}""")
    assert tab.settle().counter == "Round 1 / 8"


def test_charts_survive_a_screen_that_comes_and_goes_at_once(tab, new_tab):
    other = new_tab().open("lesson=overfitting&round=3")
    first = tab.open().page.evaluate("lab.charts.length")
    flash = "(frame) => [frame, { ...lab.frame }].forEach((it) => lab.receive(it))"
    tab.page.evaluate(flash, other.page.evaluate("lab.frame"))
    tab.page.evaluate("lab.send({ do: 'set', fields: 'lesson=overfitting&round=3' })")
    assert tab.settle().drawn(first, "lines") == other.drawn(first, "lines")
    assert tab.page.locator(f"[data-chart='{first}'] canvas").first.is_visible()


def test_a_page_that_back_brings_from_the_cache_still_steps(tab):
    tab.open("round=5").press("PageDown").press("PageUp")
    expect(tab.page).to_have_url(f"{tab.address}?round=5")
    tab.page.goto("about:blank")
    tab.page.go_back(wait_until="commit")
    assert tab.settle().press("PageDown").counter == "Round 6 / 8"


def test_play_slider_thumbnail_and_more_rounds(tab):
    tab.open("round=6").click("Play")
    expect(tab.page.locator(".counter")).to_have_text("Round 8 / 8")
    expect(tab.page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    assert tab.click("+8 rounds").click("Add Stump").counter == "Round 9 / 16"
    tab.page.get_by_title("Go to round 7").click()
    assert tab.settle().counter == "Round 7 / 16"
    tab.page.get_by_role("slider", name="round", exact=True).fill("3")
    assert tab.settle().press("ArrowRight").counter == "Round 4 / 16"
    assert tab.click("Back").counter == "Round 3 / 16"
    assert tab.click("Reset").counter == "Round 0 / 16"


def test_hovering_gives_the_weight_and_clicking_follows(tab):
    row = RUN.at(3).weights.argmax()
    tab.open("round=3").page.mouse.move(*tab.pixel_of(0, *DATA.X[row]))
    expect(tab.page.locator(".tip")).to_contain_text(f"weight {RUN.at(3).weights[row]:.4f}")
    tab.page.mouse.click(*tab.pixel_of(0, *DATA.X[row]))
    assert tab.settle().drawn(1, "lines")["ys"][0] == pytest.approx(
        [RUN.at(m).weights[row] for m in range(4)]
    )
    assert tab.click("Stop following").link == "round=3"


def test_the_drawer_sets_the_run_and_the_clicker_still_steps(tab):
    tab.open("round=2").click("Data and settings").click("Circles").click("Re-sample")
    tab.page.get_by_role("slider", name="Tree depth").click()
    tab.settle().press("ArrowRight")
    box = tab.page.get_by_role("textbox", name="Learning rate")
    box.fill("23")
    tab.press("Enter")
    expect(tab.page.get_by_role("alert")).to_contain_text("rate=23")
    expect(box).to_have_value("1")
    assert tab.press("Escape").link == "data=circles&depth=3&sampling=resample&round=3"


def test_the_address_holds_the_state_without_filling_the_history(tab, new_tab):
    history = tab.open().page.evaluate("history.length")
    tab.click("Step by step").press("PageDown", 7).click("中文")
    assert tab.link == "lang=zh&round=2&step=3&stepwise=1"
    assert tab.page.evaluate("history.length") == history
    copy = new_tab().open(tab.link)
    assert copy.page.inner_text("#lab") == tab.page.inner_text("#lab")
    assert copy.drawn(0, "points") == tab.drawn(0, "points")


def test_a_chinese_browser_gets_chinese(new_tab):
    tab = new_tab(locale="zh-CN").open()
    assert tab.counter == "轮次 0 / 8"
    assert tab.page.title().startswith("AdaBoost：每次添加一个树桩")


def test_marks_scale_with_the_screen(tab):
    small = tab.open().drawn(0, "points")["size"]
    tab.page.set_viewport_size({"width": 3840, "height": 2160})
    tab.page.wait_for_function("lab.charts[0].look.unit === 2")
    assert tab.drawn(0, "points")["size"] == pytest.approx(2 * np.array(small))
