"""Every screen and preset of every lesson fits the window, in each language."""

import pytest

from boosting.app.lessons import LESSONS


def choose(tab, selector):
    tab.page.locator(selector).click()
    return tab.settle()


@pytest.mark.parametrize(
    ("size", "language"),
    [((1024, 768), "en"), ((1024, 768), "zh"), ((1280, 720), "en"), ((3840, 2160), "zh")],
)
@pytest.mark.parametrize("name", LESSONS)
def test_nothing_scrolls_or_clips(new_tab, name, size, language):
    tab, lesson = (
        new_tab(size=size, reduced_motion="reduce").open(f"lesson={name}&lang={language}"),
        LESSONS[name],
    )
    for view in lesson.screens:
        choose(tab, f'.bar [data-set="view={view}"]')
        for key in ("Home", "End"):
            assert tab.press(key).overflowing() == [], (view, key)
    for preset in lesson.presets:
        assert choose(tab, f'[data-preset="{preset}"]').overflowing() == [], preset
        assert tab.page.locator(".claim").is_visible()
    for drawer in ("settings", "notes"):
        assert choose(tab, f'[data-set="drawer={drawer}"]').overflowing() == [], drawer


@pytest.mark.parametrize(
    "link",
    [
        "rounds=200&round=200&point=3",
        "rounds=1000&round=1000&data=spiral&size=300&depth=3",
        "data=three&rate=0.05&round=8&point=1&sampling=resample",
        "rounds=99&round=99&view=table&size=400",
        "data=tie&round=2",
        "data=three&round=2&trying=1",
        "lesson=stagewise&round=2&trying=1&axis=1&cut=0.089&left=0&right=1",
        "lesson=stagewise&data=tie&round=2",
    ],
)
def test_crowded_rounds_fit_a_small_projector(new_tab, link):
    assert new_tab(size=(1024, 768)).open(link).overflowing() == []
