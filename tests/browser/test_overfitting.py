from playwright.sync_api import expect


def test_the_ensembles_step_together_while_the_tree_stands(tab):
    tab.open("lesson=overfitting&round=1")
    before = [tab.drawn(chart, "lines")["ys"][0] for chart in range(3)]
    tab.click("Add Tree")
    assert [tab.drawn(chart, "lines")["ys"][0] == before[chart] for chart in range(3)] == [True, False, False]


def test_a_long_screen_shows_progress_and_can_be_cancelled(tab):
    tab.open("lesson=overfitting&rounds=400&round=5").page.get_by_role(
        "button", name="Bias, variance"
    ).click()
    expect(tab.page.get_by_role("progressbar")).to_be_visible()
    assert tab.click("Cancel").link == "lesson=overfitting&rounds=400&round=5"
    assert tab.press("PageDown").counter == "Round 6 / 400"
