"""Each name of `lib` in a block of code links to its entry in the library reference."""

import html
import re
from dataclasses import dataclass
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from livebook.lookup.definitions import Definition, Use, definitions_of, uses_in
from livebook.rewriting import kept, rewrite_on_change

PYTHON = {"python", "python3", "ipython", "ipython3"}
# One letter of highlighted code, or a tag.
PIECE = re.compile(r"<[^>]*>|&[#\w]+;|.", re.DOTALL)


@dataclass(frozen=True)
class Entry:
    """An entry of the library reference, under the name that a reader writes."""

    name: str
    kind: str
    page: str
    anchor: str
    definition: Definition


def note_entries(app: Sphinx, doctree: nodes.document) -> None:
    page = app.env.docname
    objects = app.env.domaindata["py"]["objects"].items()
    here = {name: found for name, found in objects if found.docname == page and not found.aliased}
    if here:
        kept(app.env, "entries")[page] = {
            definition.path: Entry(name, here[name].objtype, page, here[name].node_id, definition)
            for name, definition in definitions_of(sorted(here)).items()
        }


def entry_for(env: Any, definition: Definition) -> Entry | None:
    """A member that has no entry of its own is described in that of its class."""
    owner = f"{definition.module}.{definition.name.partition('.')[0]}"
    pages = kept(env, "entries").values()
    return next((on[path] for path in (definition.path, owner) for on in pages if path in on), None)


def note_uses(app: Sphinx, doctree: nodes.document) -> None:
    blocks = [b for b in doctree.findall(nodes.literal_block) if b.get("language") in PYTHON]
    # Pygments may drop blank lines at the start, so offsets count from the first that is not.
    for block, uses in zip(blocks, uses_in([b.astext().lstrip("\n") for b in blocks]), strict=True):
        block["uses"] = uses


def uses_under(node: nodes.Element) -> list[Use]:
    return [use for block in node.findall(nodes.literal_block) for use in block.get("uses", [])]


def _with_links(highlighted: str, links: list[tuple[Use, str]]) -> str:
    before, opening, code = highlighted.partition("<pre>")
    pieces = PIECE.findall(code)
    letters = [at for at, piece in enumerate(pieces) if not piece.startswith("<")]
    first = next(count for count, at in enumerate(letters) if pieces[at] != "\n")
    for use, address in links:
        start, last = letters[first + use.start], letters[first + use.end - 1]
        pieces[start] = f'<a class="library-name" href="{html.escape(address)}">{pieces[start]}'
        pieces[last] += "</a>"
    return before + opening + "".join(pieces)


def write_block(writer: Any, node: nodes.literal_block) -> None:
    builder, links = writer.builder, []
    for use in node.get("uses", []):
        if entry := entry_for(builder.env, use.definition):
            page = builder.get_relative_uri(builder.current_docname, entry.page)
            links.append((use, f"{page}#{entry.anchor}"))
    try:
        type(writer).visit_literal_block(writer, node)
    except nodes.SkipNode:  # which is how Sphinx says that it has highlighted the block
        if links:
            writer.body[-1] = _with_links(writer.body[-1], links)
        raise


def setup(app: Sphinx) -> None:
    app.add_node(nodes.literal_block, override=True, html=(write_block, None))
    app.connect("doctree-read", note_entries)
    # After cells and exercises have made their blocks, and before results reads them.
    app.connect("doctree-read", note_uses, priority=315)
    rewrite_on_change(app, "entries", lambda env: sorted(kept(env, "entries").items()))
