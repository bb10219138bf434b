"""A section whose heading starts with "Optional: " is folded after its first paragraph."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

from livebook.markup import raw

logger = logging.getLogger(__name__)

PREFIX = "Optional: "


def is_optional(node: nodes.Node) -> bool:
    return isinstance(node, nodes.section) and bool(node) and node[0].astext().startswith(PREFIX)


def fold_sections(app: Sphinx, doctree: nodes.document) -> None:
    for section in list(doctree.findall(is_optional)):
        if len(section) < 3 or not isinstance(section[1], nodes.paragraph):
            message = "open an optional section with a paragraph that says what is inside"
            logger.warning(message, location=section)
            continue
        section["classes"].append("optional")
        section.insert(2, raw('<details class="optional"><summary>Read this section</summary>'))
        section.append(raw("</details>"))


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", fold_sections, priority=400)
