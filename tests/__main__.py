"""`python -m tests` in a clone: install what the checks need, then run them all.

With arguments it runs pytest alone, on those. It needs only the standard library to start.
"""

import os
import shutil
import subprocess
import sys

from app.start import ROOT, installed
from tests.chromium import chromium_on_path


def run(*command):
    print("$", *command, flush=True)
    if status := subprocess.call([str(part) for part in command], cwd=ROOT):
        sys.exit(status)


def install_browser(scripts):
    if chromium_on_path():
        return
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.call(["apt-get", "update", "-qq"])
        subprocess.call(["apt-get", "install", "-y", "-qq", "chromium", "fonts-noto-cjk"])
    if not chromium_on_path():
        run(scripts / "playwright", "install", "chromium")


def main(arguments):
    scripts = installed(".[test]")
    install_browser(scripts)
    if not arguments:
        run(scripts / "ruff", "check")
        run(scripts / "ruff", "format", "--check")
        run(scripts / "mypy")
        run(scripts / "lint-imports")
    run(scripts / "python", "-m", "pytest", "-q", "-n", "2", *arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
