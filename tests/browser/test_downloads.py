"""A downloaded page is a notebook that stands alone, in a JupyterLab with no extension."""

import os
import re
import shlex
import subprocess
import sys
import urllib.request

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from scripts.lab_server import after_run_all
from tests.browser.plain_notebook import download, prose_in
from tests.browser.site import PATIENCE, address, raw_markup, without_python
from tests.notebooks import ROOT, explorables_of

COINS = ROOT / "book/chapters/04-convergence.ipynb"


def download_from(page, url, folder):
    without_python(page)
    page.goto(url)
    return download(page, folder)


@pytest.mark.parametrize("place", ["disk", "served"])
def test_the_notebooks_own_command_installs_a_library_that_runs_it(page, host, place, tmp_path):
    served = f"{host}/edition/book/chapters/{COINS.stem}.html"
    path = download_from(page, address(COINS) if place == "disk" else served, tmp_path)
    notebook = nbformat.read(path, as_version=4)
    links = re.findall(r'<a href="(.*?)"', prose_in(notebook))
    assert bool(links) == (place == "served")
    for link in set(links):
        urllib.request.urlopen(link).close()

    command = shlex.split(re.search(r"^%(pip .*)", prose_in(notebook), re.MULTILINE)[1])
    apart = ["--quiet", "--no-deps", "--no-index", "--target", tmp_path / "packages"]
    subprocess.run([sys.executable, "-m", *command, *apart], check=True)
    notebook.cells.append(nbformat.v4.new_code_cell("print(lib.__file__)"))
    NotebookClient(notebook, resources={"metadata": {"path": str(tmp_path)}}).execute(
        env=os.environ | {"PYTHONPATH": str(tmp_path / "packages")}
    )
    assert notebook.cells[-1].outputs[0].text.startswith(str(tmp_path / "packages"))


def test_it_reads_well_in_plain_jupyterlab(page, browser, tmp_path):
    path = download_from(page, address(COINS), tmp_path)
    name = page.locator("#convergence-i .caption-number").text_content().strip()
    lab = browser.new_page(viewport={"width": 1300, "height": 900})
    lab.set_default_timeout(PATIENCE)
    with after_run_all(lab, path, myst=False) as notebook:
        expect(notebook.locator(".explorable")).to_have_count(len(explorables_of(COINS)))
        assert notebook.locator(".myst").count() == 0
        # Run All scrolls to the last cell when it ends, which would undo the jump of a link.
        expect(notebook.get_by_text("[*]:")).to_have_count(0)
        lab.locator('.jp-Notebook-ExecutionIndicator[data-status="idle"]').wait_for()

        links = {
            f"{name} (": notebook.get_by_role("link", name=name, exact=True).last,
            "Hutter (2003).": notebook.locator('a[href="#hutter2003"]:visible').first,
        }
        for heading, link in links.items():
            target = notebook.locator("strong", has_text=heading)
            link.scroll_into_view_if_needed()
            expect(target).not_to_be_in_viewport()
            link.click()
            expect(target).to_be_in_viewport()

        for title in ("Hint", "Solution"):
            folds = notebook.locator("details:visible", has=lab.get_by_text(title, exact=True))
            formula = (fold := folds.filter(has=lab.locator("mjx-container")).first).locator(
                "mjx-container"
            )
            expect(formula.first).to_be_hidden()
            fold.locator("summary").click()
            expect(formula.first).to_be_visible()
        assert notebook.locator("mjx-merror").count() == 0
        prose = notebook.locator(".jp-RenderedMarkdown:visible").all()
        assert prose
        assert [markup for cell in prose for markup in raw_markup(cell)] == []
