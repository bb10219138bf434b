"""The `results-index` directive: every result of the book, in reading order."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.nodes import make_refnode

from livebook.chapters import chapter_pages, statement_name
from livebook.content.results import Result, results_by_page
from livebook.lookup.library_links import entry_for
from livebook.markup import Placeholder, raw, table

COLUMNS = ["Result", "Shown by", "In the library", "Source"]
CALLED = {"function", "class", "method"}
# These draw an experiment, and are no part of what it shows.
INTERFACE = ("lib.charts.", "lib.explore.", "lib.exercises.")


class ResultsIndex(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        return [Placeholder.on_page(self.env, "results")]


def _joined(links: list[nodes.Node]) -> list[nodes.Node]:
    return [part for link in links for part in (nodes.Text(", "), link)][1:]


def _entry(app: Sphinx, here: str, page: str, result: Result) -> list[list[nodes.Node]]:
    def link(target: str, anchor: str, child: nodes.Node) -> nodes.Node:
        return make_refnode(app.builder, here, target, anchor, child)

    env: Any = app.env
    name = statement_name(env, result.label)
    used = dict.fromkeys(entry_for(env, definition) for definition in result.uses)
    functions = [
        link(entry.page, entry.anchor, nodes.literal("", entry.name.removeprefix("lib.")))
        for entry in used
        if entry and entry.kind in CALLED and not entry.name.startswith(INTERFACE)
    ]
    evidence = [
        link(page, result.proof, nodes.Text("proof")),
        link(page, result.experiment, nodes.Text("experiment")),
    ]
    statement = [link(page, result.label, nodes.Text(name)), nodes.Text(f": {result.title}")]
    return [
        statement,
        _joined(evidence),
        _joined(functions),
        [raw(result.source_html.removesuffix("."))],
    ]


def fill_index(app: Sphinx, doctree: nodes.document, here: str) -> None:
    for placeholder in Placeholder.find(doctree, "results"):
        results = results_by_page(app.env)
        rows = [
            _entry(app, here, page, result)
            for page in chapter_pages(app.env)
            for result in results.get(page, [])
        ]
        placeholder.replace_self(table(COLUMNS, rows, "results-index"))


def setup(app: Sphinx) -> None:
    app.add_directive("results-index", ResultsIndex)
    app.connect("doctree-resolved", fill_index)
