import pytest

from boosting.app.cli import main
from boosting.app.lessons import LESSONS

LARGEST_FILE = 4_000_000


def offline_tab(new_tab, path):
    return new_tab(path.as_uri(), offline=True, reduced_motion="reduce").open()


def sentence(tab):
    return tab.page.locator(".announcer").text_content()


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_replays_the_live_frames_with_no_server(new_tab, tmp_path, name):
    main(["export", name, "--output", str(file := tmp_path / "lesson.html")])
    assert file.stat().st_size <= LARGEST_FILE
    live, offline = new_tab(reduced_motion="reduce").open(f"lesson={name}"), offline_tab(new_tab, file)
    for view in (view for view, screen in LESSONS[name].screens.items() if not screen.live):
        live.open(f"lesson={name}&{LESSONS[name].screens[view].staged}")
        for tab in (live, offline):
            tab.page.locator(f'.bar [data-set="view={view}"]').click()
            tab.settle().press("Home").press("PageDown", 3)
        assert offline.counter == live.counter
        for chart in range(live.page.locator(".chart").count()):
            for layer in ("points", "lines"):
                assert offline.drawn(chart, layer) == live.drawn(chart, layer)
        assert offline.overflowing() == []
        controls = offline.page.evaluate("""[...document.querySelectorAll("[data-set], input")]
          .flatMap((it) => it.name || [...new URLSearchParams(it.dataset.set).keys()])""")
        assert set(controls) <= {"view", "round", "step", "stepwise", "drawer"}


def test_the_download_keeps_the_settings_and_steps_scrubs_and_plays(tab, new_tab, tmp_path):
    tab.open("data=lihang&rounds=12&round=2&lang=zh").click("分享")
    with tab.page.expect_download() as download:
        tab.click("下载本课")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)

    offline = offline_tab(new_tab, file)
    assert offline.counter == "轮次 2 / 12"
    assert "它会分错哪些样本" in sentence(offline.click("分步演示").press("PageDown"))
    offline.page.get_by_role("slider").fill("11")
    assert offline.settle().press("PageUp").counter == "轮次 10 / 12"
    offline.click("播放").page.get_by_text("轮次 12 / 12").wait_for()
    assert "常见误解" in offline.click("讲义").page.inner_text(".drawer")
    assert offline.page.evaluate("""document.fonts.check('1rem "STIX Two Math"')""")
    assert offline.page.get_by_role("button", name="数据与设置").count() == 0
