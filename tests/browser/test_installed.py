"""The wheel, away from the checkout."""

import os
import shutil
import socket
import subprocess
import sys
import sysconfig
import zipfile

import pytest

from tests.browser.harness import BOOSTING_SERVE, ROOT, serving


def test_the_wheel_serves_the_lesson(tmp_path, new_tab):
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "*.egg-info", "build", "__pycache__"))
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, source]
    subprocess.run(build, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site)
    assert {path.name for path in site.iterdir() if path.suffix != ".dist-info"} == {"boosting"}
    assert "boosting = boosting.app.cli:main" in next(site.glob("*.dist-info/entry_points.txt")).read_text()

    # -S leaves out the editable install, which would supply any file that the wheel lacks.
    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(site), sysconfig.get_path("purelib")])}
    with serving((sys.executable, "-S", *BOOSTING_SERVE[1:]), cwd=site, env=env) as address:
        tab = new_tab(address).open("lang=zh&drawer=notes")
        assert tab.press("PageDown").counter == "轮次 1 / 8"
        assert tab.page.evaluate("""document.fonts.check('1rem "STIX Two Math"')""")
        tab.page.close()


@pytest.mark.parametrize(("port", "said"), [(None, "is in use"), ("70000", "is not a port")])
def test_a_bad_port_gets_a_plain_answer(port, said):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [*BOOSTING_SERVE, "--port", port or str(taken.getsockname()[1])]
        result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert result.returncode != 0
    assert said in result.stderr
    assert "Traceback" not in result.stderr
