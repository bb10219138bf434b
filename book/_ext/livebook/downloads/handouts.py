"""What comes with a page: its notebook and problem sets, and the links to them and to its deck."""

import base64
import functools
import html
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from livebook.chapters import FOLDER, chapter_pages, chapter_title
from livebook.decks import lectures
from livebook.downloads.notebooks import problem_set, whole_page
from livebook.markup import Placeholder, raw, table
from livebook.notebook import is_notebook, stored_notebook
from livebook.problems import problems_in

TEXTS = {"notebook": "Download this notebook", "slides": "Slides", "problems": "Problem set"}


@functools.cache
def _notebooks(app: Sphinx, page: str) -> dict[str, str]:
    """The page's own notebook, and for a chapter with exercises its problem sets."""
    notebooks = {"notebook": whole_page(app.env, page)}
    if page.startswith(FOLDER) and any(problems_in(stored_notebook(app.env, page).cells)):
        notebooks["problems"] = problem_set(app.env, page, solved=False)
        notebooks["solutions"] = problem_set(app.env, page, solved=True)
    return notebooks


def _to_deck(here: str, name: str) -> str:
    return f'href="{"../" * here.count("/")}slides/{name}.html"'


def _targets(here: str, page: str, notebooks: dict[str, str]) -> dict[str, str]:
    """The attributes of a link from `here` to each of a page's handouts."""
    name, targets = html.escape(Path(page).name), {}
    if page.startswith(FOLDER):
        targets["slides"] = _to_deck(here, name)
    for kind, text in notebooks.items():
        # From disk, a browser would show a linked notebook as text. It does save a data: URL.
        data = base64.b64encode(text.encode()).decode()
        file = name if kind == "notebook" else f"{name}-{kind}"
        targets[kind] = (
            f'href="data:application/x-ipynb+json;base64,{data}" download="{file}.ipynb"'
        )
    return targets


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)


def write_handouts(app: Sphinx, page: str, template: str, context: dict[str, Any], *_: Any) -> None:
    if not is_notebook(app.env, page):
        return
    name, notebooks = Path(page).name, _notebooks(app, page)
    for kind in notebooks.keys() - {"notebook"}:
        _write(Path(app.outdir, kind, f"{name}.ipynb"), notebooks[kind])
    targets = _targets(page, page, notebooks)
    links = " · ".join(f"<a {targets[kind]}>{TEXTS[kind]}</a>" for kind in TEXTS if kind in targets)
    context["body"] = context["body"].replace("</h1>", f'</h1><p class="handouts">{links}</p>', 1)


class HandoutsIndex(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        return [Placeholder.on_page(self.env, "handouts")]


def fill_index(app: Sphinx, doctree: nodes.document, here: str) -> None:
    for placeholder in Placeholder.find(doctree, "handouts"):
        rows: list[list[list[nodes.Node]]] = []
        for page in chapter_pages(app.env):
            targets = _targets(here, page, _notebooks(app, page))
            links = " · ".join(f"<a {target}>{kind}</a>" for kind, target in targets.items())
            title = nodes.Text(chapter_title(app.env, page))
            rows.append([[title], [raw(links)]])
        for name, heading in lectures(Path(app.srcdir)).items():
            link = f"<a {_to_deck(here, html.escape(name))}>slides</a>"
            rows.append([[nodes.Text(f"One lecture: {heading}")], [raw(link)]])
        placeholder.replace_self(table(["Chapter", "Files"], rows, "handouts-index"))


def setup(app: Sphinx) -> None:
    app.add_directive("handouts-index", HandoutsIndex)
    app.connect("doctree-resolved", fill_index)
    app.connect("html-page-context", write_handouts)
