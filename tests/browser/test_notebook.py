import contextlib
import json
import os
import sys

from playwright.sync_api import TimeoutError as BrowserTimeoutError
from playwright.sync_api import expect

from tests.browser.harness import free_port, server_process

CELLS = [
    "import boosting\nfrom boosting.app.notebook import show\n"
    "run = boosting.adaboost([[x] for x in range(10)], list('+++---+++-'), rounds=3)\nrun",
    "show(run)",
]


def test_a_run_prints_and_steps_in_a_real_notebook(browser, tmp_path):
    cells = [
        {
            "cell_type": "code",
            "id": f"c{i}",
            "source": it,
            "metadata": {},
            "outputs": [],
            "execution_count": None,
        }
        for i, it in enumerate(CELLS)
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = {"cells": cells, "metadata": kernel, "nbformat": 4, "nbformat_minor": 5}
    (tmp_path / "run.ipynb").write_text(json.dumps(notebook))
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    env = os.environ | dict.fromkeys(folders, str(tmp_path / "home"))
    options = ("--no-browser", "--allow-root", "--ip=127.0.0.1", "--IdentityProvider.token=test")

    with server_process((sys.executable, "-m", "notebook", *options), port := free_port(), tmp_path, env):
        page = browser.new_page(viewport={"width": 1400, "height": 1200})
        page.goto(f"http://127.0.0.1:{port}/notebooks/run.ipynb?token=test")
        page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for(state="attached")
        output = page.locator(".jp-OutputArea-output", has_text="0.4236").first
        for _ in range(12):  # Jupyter passes over cells that are run while its kernel is still starting.
            page.get_by_role("menuitem", name="Run", exact=True).click()
            page.locator('[data-command="runmenu:run-all"]').click()
            with contextlib.suppress(BrowserTimeoutError):
                output.wait_for(timeout=5000)
                break
        expect(output).to_contain_text("training_error")
        view = page.frame_locator("iframe[title='Boosting Lab']")
        view.get_by_role("button", name="Add Stump").click(timeout=60_000)
        expect(view.locator(".steps")).to_contain_text("0.424")
        page.close()
