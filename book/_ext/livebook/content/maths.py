"""Formulas typeset by KaTeX during the build: no script, no reflow, and bad TeX is a warning."""

import json
import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.math import get_node_equation_number

from livebook.tools import run

logger = logging.getLogger(__name__)

# A mark after a formula is typeset with it, or the browser may start a line with that mark.
MARK = re.compile(r"[.,;:?)]+")


def with_mark(tex: str, mark: str) -> str:
    return rf"{tex}\nobreak\text{{{mark}}}" if mark else tex


def katex(formulas: list[tuple[str, bool]]) -> list[dict[str, str]]:
    """The "html" or the "error" of each formula, given its TeX and whether it is displayed."""
    return json.loads(run("node", "typeset.mjs", stdin=json.dumps(formulas))) if formulas else []


def formulas_in(doctree: nodes.document) -> list[nodes.Element]:
    return list(doctree.findall(lambda node: isinstance(node, nodes.math | nodes.math_block)))


def _take_mark(formula: nodes.Element) -> str:
    after = formula.next_node(descend=False, siblings=True)
    found = MARK.match(after) if isinstance(after, nodes.Text) else None
    if not found:
        return ""
    formula.parent[formula.parent.index(formula) + 1] = nodes.Text(found.string[found.end() :])
    return found[0]


def typeset(app: Sphinx, doctree: nodes.document) -> None:
    formulas = formulas_in(doctree)
    for node in formulas:
        node["mark"] = _take_mark(node)
        node["tex"] = with_mark(node.astext(), node["mark"])
    replies = katex([(node["tex"], isinstance(node, nodes.math_block)) for node in formulas])
    for node, reply in zip(formulas, replies, strict=True):
        if "error" in reply:
            logger.warning("%s", reply["error"], location=node)
        node["html"] = reply.get("html", "")


def write_inline(writer: Any, node: nodes.math) -> None:
    writer.body.append(node["html"])
    raise nodes.SkipNode


def write_display(writer: Any, node: nodes.math_block) -> None:
    writer.body.append(writer.starttag(node, "div", CLASS="equation"))
    writer.body.append(f'<div class="formula">{node["html"]}</div>')
    if node.get("number"):
        number = get_node_equation_number(writer, node)
        writer.body.append(f'<a href="#{node["ids"][0]}">({number})</a>')
    writer.body.append("</div>\n")
    raise nodes.SkipNode


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("katex", (write_inline, None), (write_display, None))
    # Before Sphinx copies the headings into its tables of contents.
    app.connect("doctree-read", typeset, priority=200)
