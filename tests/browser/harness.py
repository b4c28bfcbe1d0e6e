"""A real server and a real browser, for the tests and the benchmarks."""

import contextlib
import random
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.chromium import chromium_on_path

ROOT = Path(__file__).parents[2]
PANEL_SERVE = (sys.executable, "-m", "panel", "serve", "app", "--address", "127.0.0.1")
BOOSTING_SERVE = (sys.executable, "-m", "boosting.app.cli", "serve", "--no-show")

SETTLED = """() => window.Bokeh && lab?.post && lab.answered && !lab.held && !lab.frame.page.fitting
  && lab.charts.every((chart) => chart.view && !chart.overdue && !chart.gliding.size)"""


def free_port():
    """One whose successor is free too, as a class needs. Those under 30000 are not handed to clients."""
    while True:
        port = random.SystemRandom().randrange(20_000, 30_000)
        with (
            contextlib.suppress(OSError),
            socket.create_server(("127.0.0.1", port)),
            socket.create_server(("127.0.0.1", port + 1)),
        ):
            return port


def wait_for_port(port, process):
    for _ in range(600):
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        assert process.poll() is None, "The server ended."
        time.sleep(0.05)
    raise TimeoutError("The server did not start.")


@contextlib.contextmanager
def serving(command=PANEL_SERVE, port=None, cwd=ROOT, env=None):
    """Yields the app's address, and fails if the server logs a traceback."""
    with server_process(command, port := port or free_port(), cwd, env):
        yield f"http://localhost:{port}/app"


@contextlib.contextmanager
def server_process(command, port, cwd=ROOT, env=None):
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen([*command, "--port", str(port)], cwd=cwd, env=env, stdout=log, stderr=log)
        try:
            wait_for_port(port, process)
            yield process
        finally:
            process.terminate()
            process.wait()
            log.seek(0)
            logged = log.read().decode(errors="replace")
            assert "Traceback" not in logged, logged


@contextlib.contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_on_path())


class Tab:
    """One page of the app. It records script errors and requests to other hosts as `faults`."""

    def __init__(self, browser, address, size=(1920, 1080), **context):
        self.address, self.faults = address, []
        self.page = browser.new_page(viewport={"width": size[0], "height": size[1]}, **context)
        self.page.set_default_timeout(20_000)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda line: line.type == "error" and self.faults.append(line.text))
        self.page.on("request", lambda it: self._is_ours(it.url) or self.faults.append(it.url))

    def _is_ours(self, url):
        return url.startswith(("/".join(self.address.split("/")[:3]), "blob:", "data:"))

    def open(self, link=""):
        self.page.goto(f"{self.address}?{link}" if link else self.address)
        return self.settle()

    def settle(self):
        self.page.wait_for_function(SETTLED)
        self.page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
        return self

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        return self.settle()

    def press(self, key, times=1):
        for _ in range(times):
            self.page.keyboard.press(key)
        return self.settle()

    @property
    def counter(self):
        return self.page.locator(".counter").inner_text()

    @property
    def link(self):
        self.page.wait_for_function("location.search.slice(1) === lab.frame.page.link")
        return self.page.evaluate("location.search.slice(1)")

    def drawn(self, chart, layer):
        """The columns of the Bokeh data source behind a layer."""
        return self.page.evaluate("([n, layer]) => ({ ...lab.charts[n].model(layer).data })", [chart, layer])

    def pixel_of(self, chart, x, y):
        """Where on the page a chart's data point is."""
        return self.page.evaluate(
            """([n, x, y]) => {
              const { element, view: { frame } } = lab.charts[n], box = element.getBoundingClientRect()
              return [box.left + frame.x_scale.compute(x), box.top + frame.y_scale.compute(y)]
            }""",
            [chart, float(x), float(y)],
        )

    def overflowing(self):
        """Whatever spills out of its box or has shrunk too far."""
        return self.page.evaluate("""() => {
          const rem = parseFloat(getComputedStyle(document.documentElement).fontSize)
          const boxes = "html, .top, .controls, .column, .card, .card > *, .fit, .drawer .field"
          const spills = (it) => it.scrollWidth > it.clientWidth + 2
            || (!it.matches(".scrolls, .fit") && it.scrollHeight > it.clientHeight + 0.25 * rem)
          const tiny = (it) => !it.closest(".notes") && parseFloat(getComputedStyle(it).fontSize) < 0.72 * rem
          return [
            ...[...document.querySelectorAll(boxes)].filter((it) => spills(it) || tiny(it)),
            ...[...document.querySelectorAll(".chart")].filter((it) => it.clientHeight < 5 * rem),
          ].map((it) => `${it.className || it.tagName}: ${it.textContent.slice(0, 60)}`)
        }""")
