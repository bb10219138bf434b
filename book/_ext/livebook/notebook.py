"""The notebook behind a page, as it is stored and as it was executed."""

import functools
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from jupyter_cache import get_cache
from sphinx.application import Sphinx

from lib.cells.keys import keys_of, shown_by

v4: Any = nbformat.v4


@dataclass(frozen=True)
class Cell:
    """A code cell, and what `lib` said about its last output."""

    node: nodes.Element
    source: str
    tags: list[str]
    shown: dict[str, Any]
    key: str
    """Empty for a cell that belongs to an explorable or an exercise."""


def is_notebook(env: Any, page: str) -> bool:
    return page in env.found_docs and Path(env.doc2path(page)).suffix == ".ipynb"


@functools.cache
def stored_notebook(env: Any, page: str) -> Any:
    """Its callers share it, and must not change it. A Markdown page is a notebook of one cell."""
    text = Path(env.doc2path(page)).read_text()
    if is_notebook(env, page):
        return v4.to_notebook(json.loads(text))
    return v4.new_notebook(cells=[v4.new_markdown_cell(text)])


@functools.lru_cache(maxsize=1)
def _executed_cells(env: Any, page: str) -> list[Any]:
    cache = get_cache(env.config.nb_execution_cache_path)
    return cache.merge_match_into_notebook(stored_notebook(env, page))[1].cells


def imports_of(cells: list[Any]) -> str:
    """By convention the first code cell holds the imports."""
    return next((cell.source for cell in cells if cell.cell_type == "code"), "")


def code_cells(app: Sphinx, doctree: nodes.document) -> Iterator[Cell]:
    """The page's code cells."""
    found = [node for node in doctree.findall(nodes.container) if "cell_index" in node]
    if not found:
        return
    cells = _executed_cells(app.env, app.env.docname)
    keys = keys_of(cells)
    for node in found:
        cell, key = cells[node["cell_index"]], keys.get(node["cell_index"], "")
        yield Cell(node, cell.source, node["cell_metadata"].get("tags", []), shown_by(cell), key)
