"""Which Chromium the tests drive."""

import shutil


def chromium_on_path():
    """None leaves Playwright to use its own."""
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    return next(filter(None, map(shutil.which, names)), None)
