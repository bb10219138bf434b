"""Cells that show a chart or an explorable become figures, with their code folded below."""

import ast

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

from lib import exercises, page
from livebook.content.runnables import make_runnable
from livebook.frames import write_frames
from livebook.markup import data_script, fold, raw, rounded
from livebook.notebook import Cell, code_cells, stored_notebook
from livebook.problems import problems_in
from livebook.rewriting import kept

logger = logging.getLogger(__name__)


def _take_still(cell: Cell, alt: str) -> list[nodes.Node]:
    """Remove the cell's last output, and return its picture."""
    output = [node for node in cell.node.findall(nodes.container) if "mime_type" in node][-1].parent
    output.parent.remove(output)
    uri = next(output.findall(nodes.image))["uri"]
    return [
        raw('<div class="chart">'),
        nodes.image(uri=uri, alt=alt, loading="lazy"),
        raw("</div>"),
    ]


def _chart(cell: Cell) -> None:
    chart = cell.shown["chart"]
    figure = [raw('<div class="static-chart">'), data_script({"chart": rounded(chart)})]
    figure += _take_still(cell, f"{chart['alt']} {chart['note']}".strip())
    cell.node.extend([*figure, raw("</div>")])
    if "show-input" not in cell.tags:
        del cell.node[0]
        cell.node.extend(fold("Python for this figure", cell.source))


def _fold_input(cell: Cell) -> None:
    del cell.node[0]
    summary = "Python for these numbers" if len(cell.node) else "Python that sets this up"
    cell.node.extend(fold(summary, cell.source))


def _answer_to_use(app: Sphinx, cell: Cell, label: str, imports: str) -> dict[str, str] | None:
    """What the page needs to put a reader's answer to that exercise into this cell."""
    for problem in problems_in(stored_notebook(app.env, app.env.docname).cells):
        if problem.label == label and problem.answer_cell:
            checker: exercises.Code = page.define(f"{imports}\n\n\n{problem.checker}")
            if any(page.defines(part, checker.name) for part in ast.parse(cell.source).body):
                return {"label": label, "name": checker.name, "imports": imports}
    message = "uses:%s must name a code exercise on this page, whose function this cell defines"
    logger.warning(message, label, location=cell.node)
    return None


def _explorable(app: Sphinx, cell: Cell, imports: str, first: bool) -> None:
    # Running it apart from the notebook shows that the browser will be able to.
    source = f"{imports}\n\n\n{cell.source}"
    reply = page.respond({"task": "draw", "source": source, "settings": {}})
    if "error" in reply:
        message = "an explorable may use only the first cell's imports and its own cell:\n%s"
        logger.warning(message, reply["traceback"], location=cell.node)
        return
    name = f"explore-{page.define(source).function.__name__}".replace("_", "-")
    chart = reply["chart"]
    data = {"source": source, "controls": reply["controls"], "chart": rounded(chart)}
    for tag in cell.tags:
        if tag.startswith("uses:"):
            data["uses"] = _answer_to_use(app, cell, tag.removeprefix("uses:"), imports)
    if first:
        data["frames"] = write_frames(app, name, page.define(source))
        kept(app.env, "frames")[app.env.docname] = f"{name}.js"
    figure = [
        raw(f'<div class="explorable" id="{name}" data-state="still">'),
        data_script(data),
        *_take_still(cell, f"{chart['alt']} {chart['note']}".strip()),
        *fold("Edit and run the Python", source),
        raw("</div>"),
    ]
    cell.node.clear()
    cell.node.extend(figure)


def make_figures(app: Sphinx, doctree: nodes.document) -> None:
    cells = list(code_cells(app, doctree))
    for cell in cells:
        if cell.shown.get("kind") == "chart":
            _chart(cell)
        elif "fold-input" in cell.tags and not cell.shown:
            _fold_input(cell)
    explorables = (cell for cell in cells if cell.shown.get("kind") == "explorable")
    for position, cell in enumerate(explorables):
        _explorable(app, cell, cells[0].source, first=position == 0)
    if cells and not cells[0].shown and len(cells[0].node) == 1:
        cells[0].node.clear()
        cells[0].node.extend(fold("Imports", cells[0].source))
    make_runnable(app.env.docname, cells)


def setup(app: Sphinx) -> None:
    # Before Sphinx collects the page's images, at priority 500.
    app.connect("doctree-read", make_figures, priority=300)
