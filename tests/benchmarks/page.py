"""How long the page takes, in headless Chromium at 1920 x 1080: `python -m tests.benchmarks.page`."""

import argparse
import io
import itertools
import statistics
import time
from functools import partial

import numpy as np

from boosting.app import url
from boosting.app.lessons import LESSONS
from tests.browser.harness import Tab, chromium, serving

# From the action until the browser has painted the frame that answers it.
TIME_TO_PAINT = """async (action) => {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))
  const answered = new Promise((done) => {
    lab.receive = (changes) => {
      Lab.prototype.receive.call(lab, changes)
      if (lab.answered && !lab.frame.page.fitting) done()
    }
  })
  const start = performance.now()
  if (typeof action === "string") document.querySelector(action).click()
  else lab.stream(action)
  await answered
  await Promise.all(lab.charts.map((chart) => chart.ready))
  while (lab.charts.some((chart) => chart.overdue)) await new Promise((done) => setTimeout(done))
  await painted()
  return performance.now() - start
}"""

NOTE_FIRST_PICTURE = """(function watch() {
  if (typeof lab !== "undefined" && lab.charts?.length && lab.charts.every((chart) => chart.look)) {
    requestAnimationFrame(() => setTimeout(() => (window.firstPicture = performance.now())))
  } else setTimeout(watch, 5)
})()"""


def median_time(tab, actions):
    times = []
    for action in actions:
        times.append(tab.page.evaluate(TIME_TO_PAINT, action))
        tab.settle()
    return statistics.median(times)


def setting(**fields):
    return {"do": "set", "fields": url.query(**fields)}


def measure(browser, address, link):
    tab = Tab(browser, address)
    tab.page.add_init_script(NOTE_FIRST_PICTURE)
    tab.open(link)
    last = tab.page.evaluate("lab.frame.page.rounds")
    times = {
        "first picture": tab.page.evaluate("firstPicture"),
        "step": median_time(tab, [".controls .primary"] * min(last, 8)),
        "scrub": median_time(tab, [setting(round=last * part // 8) for part in range(1, 9, 2)]),
        "setting": median_time(tab, [setting(seed=seed) for seed in range(1000, 1003)]),
    }
    here = url.fields_of(link)["lesson"]
    median_time(tab, [setting(lesson=next((name for name in LESSONS if name != here), here))])
    times["lesson"] = median_time(tab, [setting(lesson=here)])
    tab.page.close()
    return times


def cases():
    """Every screen, at its usual number of points and at ten times that."""
    for name, lesson in LESSONS.items():
        data = "&data=moons" * (name == "playground")  # Its penguins come in one size.
        for view in lesson.screens:
            sizes = (lesson.settings.size, 10 * lesson.settings.size)
            yield f"{name}: {view}", [f"lesson={name}&view={view}&size={size}{data}" for size in sizes]


def drags(browser, address):
    tab = Tab(browser, address)

    def along(gesture, places):
        moves = [
            {"x": x, "y": y, "point": None, "phase": "move" if i else "down"}
            for i, (x, y) in enumerate(places)
        ]
        return median_time(tab, [{"do": gesture, "pointer": pointer} for pointer in moves])

    tab.open("lesson=stagewise&round=2")
    yield "Dragging α", along("alpha", [(0.2 * i, 1) for i in range(9)])
    tab.open("lesson=playground&view=draw&data=moons&size=299&round=20")
    yield (
        "Dragging one of 300 drawn points, with its refit",
        along("draw", [(0.1 * i, 0.3) for i in range(9)]),
    )
    for trees in (50, 200):
        tab.open(f"lesson=residuals&size=300&depth=4&rounds={trees}&round={trees}")
        changes = [setting(rate=(i + 1) / 20) for i in range(7)]
        yield f"A new setting: 300 points, {trees} trees of depth 4", median_time(tab, changes)


def files(browser, address):
    tab = Tab(browser, address)

    def timed(action):
        start = time.perf_counter()
        action()
        return 1000 * (time.perf_counter() - start)

    def download(name):
        with tab.page.expect_download(timeout=120_000):
            tab.page.locator(f'[data-download="{name}"]').click()

    def upload(content):
        """Timed in the page, so that handing the file to the browser is left out."""
        tab.page.evaluate("addEventListener('change', () => (window.chosen = performance.now()), true)")
        file = {"name": "table.csv", "mimeType": "text/csv", "buffer": content}
        tab.page.locator("[data-upload]").set_input_files(file)
        shown = "document.querySelector('.feedback.right') && performance.now() - chosen"
        return tab.page.wait_for_function(shown).json_value()

    for rows in (5_000, 50_000):
        X, text = np.random.default_rng(rows).normal(size=(rows, 9)), io.BytesIO()
        np.savetxt(text, np.column_stack([X, X[:, 0] > X[:, 1] ** 2]), "%.4f", ",")
        tab.open("lesson=playground&drawer=upload")
        yield f"Preview of a {rows:,} x 10 CSV file", upload(text.getvalue())
        yield "… its first picture, after 20 rounds", median_time(tab, [".feedback .primary"])
        yield "… a step", median_time(tab, [".controls .primary"] * 8)
    for size in (40, 400):
        tab.open(f"size={size}&drawer=share")
        for name in ("lesson", "points"):
            yield f"Download: {name}, {size} points", timed(partial(download, name))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("links", nargs="*", help="default: every screen and feature")
    links = parser.parse_args().links
    with serving() as address, chromium() as browser:
        print(
            "| Screen | First picture | Step | Scrub | New setting | Change of lesson |\n|---|" + "--:|" * 5
        )
        for name, sizes in {link: [link] for link in links}.items() or cases():
            times = zip(*(measure(browser, address, link).values() for link in sizes), strict=True)
            cells = (" / ".join(f"{ms:.0f}" for ms in by_size) for by_size in times)
            print(f"| {name} | {' | '.join(cells)} |", flush=True)
        if not links:
            print("\n| Feature | ms |\n|---|--:|")
            for name, ms in itertools.chain(drags(browser, address), files(browser, address)):
                print(f"| {name} | {ms:.0f} |", flush=True)


if __name__ == "__main__":
    main()
