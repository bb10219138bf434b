"""A throwaway JupyterLab with one chapter run, for the tests and the benchmark."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Locator, Page

OPTIONS = (
    *("--no-browser", "--allow-root", "--ip=127.0.0.1"),
    # Nothing is to be looked up on the internet.
    *("--LabApp.news_url=None", "--LabApp.extension_manager=readonly"),
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
)


@contextmanager
def after_run_all(page: Page, notebook: Path, *, myst: bool = True) -> Iterator[Locator]:
    """A copy of the notebook, open in the page, with Run All Cells under way.

    Without `myst` it is the JupyterLab of a reader who has installed nothing but `lib`.
    """
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(notebook, folder)
        private = Path(folder, "settings")
        tracker = private / "@jupyterlab/notebook-extension/tracker.jupyterlab-settings"
        tracker.parent.mkdir(parents=True)
        # Otherwise the heights of cells out of sight are guessed, and a jump to one can miss.
        tracker.write_text('{"windowingMode": "none"}')
        (private / "labconfig").mkdir()
        extensions = {"disabledExtensions": {"jupyterlab-myst": not myst}}
        (private / "labconfig/page_config.json").write_text(json.dumps(extensions))
        places = ["JUPYTER_RUNTIME_DIR", "JUPYTERLAB_WORKSPACES_DIR", "JUPYTERLAB_SETTINGS_DIR"]
        environment = os.environ | dict.fromkeys([*places, "JUPYTER_CONFIG_DIR"], str(private))
        command = [sys.executable, "-m", "jupyterlab", *OPTIONS]
        command += ["--ServerApp.contents_manager_class=scripts.lab_view.BookContents"] * myst
        with subprocess.Popen(
            command, cwd=folder, env=environment, stderr=subprocess.DEVNULL
        ) as server:
            try:
                while not any(private.glob("jpserver-*-open.html")):
                    if server.poll() is not None:
                        raise RuntimeError("JupyterLab did not start")
                    time.sleep(0.2)
                info = json.loads(next(private.glob("jpserver-*.json")).read_text())
                page.goto(f"{info['url']}lab/tree/{notebook.name}?token={info['token']}")
                page.locator(".jp-Notebook :is(.katex, mjx-container)").first.wait_for(
                    state="attached"
                )
                page.locator('.jp-Notebook-ExecutionIndicator[data-status="idle"]').wait_for()
                page.get_by_role("menuitem", name="Run", exact=True).click()
                page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
                yield page.locator(".jp-Notebook")
            finally:
                page.close()
                server.terminate()
