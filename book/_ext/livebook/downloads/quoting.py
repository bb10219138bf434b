"""A page is written again when the prose changes on a page that it links into.

Its notebook may quote that prose, and its link may have lost its target.
"""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from livebook.downloads.plain import ROLE, labels_on
from livebook.notebook import stored_notebook
from livebook.rewriting import kept, rewrite_some_on_change
from livebook.tools import digest

LINK_INTO = re.compile(r"([\w.-]+\.(?:ipynb|md))#")


@dataclass(frozen=True)
class Prose:
    """It is known by its file's name and its labels, and `mentions` those of other pages."""

    version: str
    known_by: set[str]
    mentions: set[str]


def note_prose(app: Sphinx, doctree: nodes.document) -> None:
    page = app.env.docname
    cells = stored_notebook(app.env, page).cells
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    known_by = {Path(app.env.doc2path(page)).name, *labels_on(app.env, page)}
    mentions = {*LINK_INTO.findall(text), *(role["name"] for role in re.finditer(ROLE, text))}
    kept(app.env, "prose")[page] = Prose(digest([], text), known_by, mentions)


def _versions_linked(env: Any) -> dict[str, object]:
    pages: dict[str, Prose] = kept(env, "prose")
    return {
        page: sorted(other.version for other in pages.values() if other.known_by & prose.mentions)
        for page, prose in pages.items()
    }


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", note_prose)
    rewrite_some_on_change(app, "quoted", _versions_linked)
