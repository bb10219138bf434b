"""What the search looks through: the text of every place in the book. It replaces Sphinx's own."""

import re
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

from livebook.chapters import chapter_title
from livebook.lookup import glossary
from livebook.lookup.places import Place, places_on
from livebook.rewriting import save_notes, saved_notes, ship_part


def _text(node: nodes.Node) -> str:
    """Formulas stay as TeX inside ⟦ ⟧, so that an excerpt can be typeset."""
    if isinstance(node, nodes.Text):
        return node.astext()
    if isinstance(node, nodes.math | nodes.math_block):
        return f"⟦{node['tex']}⟧" + " " * isinstance(node, nodes.math_block)
    # A generated index would only repeat, and outrank, the places that it lists.
    if isinstance(node, nodes.raw) or {"evidence", "results-index"} & set(node["classes"]):
        return ""
    return "".join(map(_text, node.children)) + " " * isinstance(node, nodes.paragraph)


def _plain(parts: list[Any]) -> str:
    return " ".join("".join(map(_text, parts)).split())


def _other_names(place: Place, words: str, terms: list[glossary.Term]) -> list[str]:
    """A term's names lead to its entry, and to the statement that teaches it under that name."""
    said = " ".join([words, *place.anchors])
    return [
        name
        for term in terms
        if term.anchor in place.anchors
        or (
            place.kind == "statement"
            and term.taught_at in place.anchors
            and re.search(term.pattern, said, re.IGNORECASE)
        )
        for name in term.names + term.others
    ]


def _record(place: Place, terms: list[glossary.Term]) -> dict[str, Any]:
    title = _plain(place.title)
    if place.kind in ("term", "source"):
        text = _plain(place.blocks).removeprefix(title).lstrip(". ")
    else:
        # A term or a source is a place of its own, and no part of its section's text.
        text = _plain([b for b in place.blocks if not (b["ids"] and b.tagname == "paragraph")])
    return {
        "kind": place.kind,
        "anchor": "" if place.kind == "page" else place.anchors[-1],
        "name": place.name,
        "title": title,
        "others": _other_names(place, f"{title} {text}", terms),
        "text": text,
    }


def note_page(
    app: Sphinx, page: str, template: str, context: Any, doctree: nodes.document | None
) -> None:
    if doctree is not None:
        terms = glossary.terms(app.env)
        records = (_record(place, terms) for place in places_on(app.env, page, doctree))
        found = [record for record in records if record["text"] or record["kind"] != "section"]
        save_notes(app, "search", page, found)


def write_index(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    address = app.builder.get_target_uri
    pages = [
        {"address": address(page), "title": chapter_title(app.env, page), "places": places}
        for page, places in saved_notes(app, "search").items()
    ]
    ship_part(app, "search-index", pages)


def replace_theme_search(app: Sphinx, config: Config) -> None:
    config.html_theme_options |= {"disable_search": True, "enable_search_shortcuts": False}
    config.templates_path = [*config.templates_path, str(Path(__file__).with_name("templates"))]
    config.html_additional_pages = {**config.html_additional_pages, "search": "search.html"}


def skip_sphinx_index(app: Any) -> None:
    app.builder.search = False


def setup(app: Sphinx) -> None:
    app.connect("config-inited", replace_theme_search)
    app.connect("builder-inited", skip_sphinx_index)
    app.connect("html-page-context", note_page)
    app.connect("build-finished", write_index)
