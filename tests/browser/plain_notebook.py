"""What must be true of any notebook that the site hands out."""

import re

import nbformat

from tests.browser.site import HTML
from tests.notebooks import CELLS, CHECKS, PROBLEMS

BOOK_MARKUP = r":::|```\{|\{[a-z:]+\}`|\$\$ \(|^\(.*\)=$|\]\([^)]*\.(?:ipynb|md)\b"
LABELS_AND_NAMES = """boxes =>
    boxes.map((box) => [box.id, box.querySelector(".caption-number").textContent.trim()])"""


def prose_in(notebook):
    return "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


def faults_of(notebook):
    """Markup that only the book can read, and links that lead nowhere."""
    text = prose_in(notebook)
    faults = re.findall(BOOK_MARKUP, text, re.MULTILINE)
    anchors = re.findall(r'<a id="(.*?)">', text)
    faults += [label for label in re.findall(r"\]\(#(.*?)\)", text) if anchors.count(label) != 1]
    for page, label in set(re.findall(r'data-page="([^#"]*)#?(.*?)"', text)):
        if f' id="{label}' not in (HTML / page).read_text():
            faults.append(f"{page}#{label}")
    return faults


def download(page, folder):
    with page.expect_download() as saving:
        page.get_by_role("link", name="Download this notebook").click()
    saving.value.save_as(path := folder / saving.value.suggested_filename)
    return path


def check_download(page, source, folder):
    """The open page's notebook has the page's numbers and code, and no loose ends."""
    path = download(page, folder)
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    assert path.name == source.name
    assert faults_of(notebook) == []
    assert page.locator('a[href*="_sources"]').count() == 0

    text = prose_in(notebook)
    for label, name in page.locator(".statement, .exercise").evaluate_all(LABELS_AND_NAMES):
        assert re.search(rf'id="{label}"></a>\*\*{name}[ :*]', text)
    for first in page.locator(".exercise .caption-number").all_text_contents()[:1]:
        assert re.fullmatch(r"Exercise (\d+\.)?1", first.strip())
    for number in page.locator(".equation > a").all_text_contents():
        assert rf"\tag{{{number.strip('()')}}}" in text
    assert text.count("<details>") >= 2 * len(PROBLEMS[source]) + len(CHECKS[source])

    stored = [cell.source for cell in CELLS[source] if cell.cell_type == "code"]
    handed = [cell for cell in notebook.cells if cell.cell_type == "code"]
    checkers = [problem.checker for problem in PROBLEMS[source] + CHECKS[source]]
    for original, cell in zip(stored, handed, strict=True):
        assert cell.source.endswith(original)
        if original in checkers:
            assert cell.metadata.jupyter.source_hidden
            assert cell.source.startswith("#")
