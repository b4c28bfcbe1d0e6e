"""How long the page takes, in headless Chromium at 1920 x 1080: `python -m tests.benchmarks.page`."""

import argparse
import statistics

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
        "step": median_time(tab, [".primary"] * min(last, 12)),
        "scrub": median_time(tab, [setting(round=last * part // 8) for part in range(1, 9)]),
        "setting": median_time(tab, [setting(seed=seed) for seed in range(1000, 1005)]),
    }
    here = url.fields_of(link)["lesson"]
    median_time(tab, [setting(lesson=next((name for name in LESSONS if name != here), here))])
    times["lesson"] = median_time(tab, [setting(lesson=here)])
    tab.page.close()
    return times


def cases():
    for name, lesson in LESSONS.items():
        for view in lesson.screens:
            for size in (lesson.settings.size, 10 * lesson.settings.size):
                yield f"lesson={name}&view={view}&size={size}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("links", nargs="*", help="default: every screen, at its usual size and ten times it")
    links = parser.parse_args().links or list(cases())
    with serving() as address, chromium() as browser:
        Tab(browser, address).open().page.close()  # The server's first page imports the app.
        for number, link in enumerate(links):
            times = measure(browser, address, link)
            if number == 0:
                print("| Link (times in ms) | " + " | ".join(times) + " |\n|---|" + "--:|" * len(times))
            print(f"| `{link}` | " + " | ".join(f"{ms:.0f}" for ms in times.values()) + " |", flush=True)


if __name__ == "__main__":
    main()
