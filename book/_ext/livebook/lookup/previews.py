"""For each page, a script that holds what a link into it shows: its places, already typeset."""

import html
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from livebook.chapters import chapter_title
from livebook.lookup import glossary
from livebook.lookup.places import Place, places_on
from livebook.rewriting import keep_only, save_notes, saved_notes, ship_part

OPENING_LETTERS = 300
# These are many and long, so only those that some link leads to are shipped.
IF_LINKED = {"page", "section", "exercise"}


def _opening(blocks: list[nodes.Element]) -> list[nodes.Element]:
    """The first blocks, up to a paragraph that starts a sentence."""
    letters = 0
    for count, block in enumerate(blocks):
        if (
            letters > OPENING_LETTERS
            and block.astext()[:1].isupper()
            and block.tagname == "paragraph"
        ):
            return blocks[:count]
        letters += len(block.astext())
    return blocks


def _markup(app: Sphinx, doctree: nodes.document, parts: list[Any]) -> str:
    writer: Any = app.builder.create_translator(doctree, app.builder)
    for part in parts:
        part.walkabout(writer)
    return "".join(writer.body)


def _preview(app: Sphinx, doctree: nodes.document, place: Place) -> str:
    def markup(parts: list[Any]) -> str:
        return _markup(app, doctree, parts)

    match place.kind:
        case "statement":
            return markup([place.node])
        case "entry":
            description = markup(place.blocks[:1])
            return f'<dl class="py">{markup([place.node])}<dd>{description}</dd></dl>'
        case "equation" | "term" | "source":
            return markup(place.blocks)
    # An author labels a section so that others can lean on it, as on those of the Toolbox.
    whole = place.kind == "exercise" or any(map(doctree.nametypes.get, place.node["names"]))
    heading = ": ".join(filter(None, [html.escape(place.name), markup(place.title)]))
    blocks = place.blocks if whole else _opening(place.blocks)
    return f'<p class="preview-title">{heading}</p>{markup(blocks)}'


def note_page(
    app: Sphinx, page: str, template: str, context: Any, doctree: nodes.document | None
) -> None:
    if doctree is None:
        return
    patterns = {term.anchor: term.pattern for term in glossary.terms(app.env)}
    places = [
        {
            "kind": place.kind,
            "anchors": place.anchors,
            "name": place.name,
            "pattern": patterns.get(place.anchors[-1]),
            "html": _preview(app, doctree, place),
        }
        for place in places_on(app.env, page, doctree)
        if place.kind != "proof" and (place.blocks or place.kind == "entry")
    ]
    linked = [
        link.get("refid") or link.get("refuri", "").partition("#")[2]
        for link in doctree.findall(nodes.reference)
    ]
    save_notes(app, "previews", page, {"places": places, "linked": linked})


def write_previews(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    pages = saved_notes(app, "previews")
    linked = {anchor for notes in pages.values() for anchor in notes["linked"]}
    scripts = set()
    for page, notes in pages.items():
        places = [
            place
            for place in notes["places"]
            if place["kind"] not in IF_LINKED or linked.intersection(place["anchors"])
        ]
        part = {"title": chapter_title(app.env, page), "places": places}
        scripts.add(ship_part(app, f"previews/{page}", part))
    keep_only(Path(app.outdir, "_static", "previews"), scripts)


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", note_page)
    app.connect("build-finished", write_previews)
