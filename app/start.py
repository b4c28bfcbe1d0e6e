"""`python -m app.start` in a clone: install what the app needs, then serve it.

This file runs before anything is installed, so it uses the standard library alone.
"""

from __future__ import annotations

import contextlib
import hashlib
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def installed(target: str) -> Path:
    """The scripts folder of this Python's own environment in the clone, with `target` installed.

    Once that is done pip is left alone until the requirements change, so a lecture needs no network.
    """
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Boosting Lab needs Python 3.11 or later.")
    home = ROOT / f".venv-{sysconfig.get_python_version()}"
    scripts = Path(sysconfig.get_path("scripts", "venv", vars={"base": home}))
    needs = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    done = home / hashlib.sha256(f"{ROOT}{target}".encode() + needs).hexdigest()[:16]
    if not done.exists():
        print(f"Installing into {home.name}. This takes a minute, once.", flush=True)
        venv.create(home, with_pip=True)
        pip = [str(scripts / "python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        if subprocess.call([*pip, "--constraint", "constraints.txt", "--editable", target], cwd=ROOT):
            sys.exit("The installation failed; pip's reason is above.")
        done.touch()
    return scripts


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt):
        sys.exit(subprocess.call([str(installed(".") / "boosting"), "serve", *sys.argv[1:]]))
