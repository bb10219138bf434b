"""Decks of slides. Each is written from a `.deck.md` file, or else outlined from its chapter."""

import html
from pathlib import Path
from string import Template
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

from livebook.chapters import FOLDER, chapter_pages
from livebook.content.stills_only import NOTICE
from livebook.decks.authored import authored
from livebook.decks.material import Shelf, with_tex
from livebook.decks.outline import outline
from livebook.decks.script import read_script
from livebook.decks.slide import Fault, sections
from livebook.rewriting import keep_only, save_notes, saved_note
from livebook.tools import digest

logger = logging.getLogger(__name__)

ENDING = ".deck.md"
LECTURES = "book/lectures"


def script_of(root: Path, name: str, shelf: Shelf) -> Path:
    return root / (FOLDER if name in shelf.bodies else LECTURES) / f"{name}{ENDING}"


def lectures(root: Path) -> dict[str, str]:
    """The titles of the decks that belong to no one chapter, by name."""
    paths = sorted((root / LECTURES).glob(f"*{ENDING}"))
    scripts = {path.name.removesuffix(ENDING): read_script(path.read_text())[0] for path in paths}
    return {name: drafts[0].title for name, drafts in scripts.items() if drafts}


def deck_page(name: str, script: str | None, shelf: Shelf, version: str) -> tuple[str, list[Fault]]:
    """A deck's whole page, and what is wrong with it."""
    slides, faults = (outline(shelf[name]), []) if script is None else authored(name, script, shelf)
    markup, bad_formulas = sections(slides)
    page = Template(Path(__file__).with_name("deck.html").read_text()).substitute(
        title=html.escape(slides[0].title.text if slides else name),
        notice=NOTICE,
        version=version,
        slides=markup,
    )
    return page, sorted(faults + bad_formulas)


def note_chapter(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    if doctree is not None and page.startswith(FOLDER):
        save_notes(app, "decks", page, with_tex(context["body"], doctree))


def write_decks(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    root, folder = Path(app.srcdir), Path(app.outdir, "slides")
    bodies = {Path(page).name: saved_note(app, "decks", page) for page in chapter_pages(app.env)}
    shelf = Shelf(bodies, root / FOLDER)
    for path in (root / FOLDER).glob(f"*{ENDING}"):
        if not path.with_name(path.name.replace(ENDING, ".ipynb")).exists():
            logger.warning("no notebook has this deck's name", location=f"{path}:1")
    folder.mkdir(exist_ok=True)
    targets = {name: folder / f"{name}.html" for name in [*bodies, *lectures(root)]}
    for name, target in targets.items():
        path, version = script_of(root, name, shelf), app.config.livebook_assets
        script = path.read_text() if path.exists() else None
        sources = [body for other, body in bodies.items() if other in f"{name} {script}"]
        stamp = f"<!-- {digest([], version, repr(script), *sources)} -->\n"
        if target.exists() and target.read_text().endswith(stamp):
            continue
        page, faults = deck_page(name, script, shelf, version)
        for fault in faults:
            logger.warning("%s", fault.message, location=f"{path}:{fault.line}")
        # Without its stamp a faulty deck is made again, and fails the next build too.
        target.write_text(page if faults else page + stamp)
    keep_only(folder, set(targets.values()))


def setup(app: Sphinx) -> None:
    # Before anything is added to the page's body, at priority 500.
    app.connect("html-page-context", note_chapter, priority=400)
    # After the others that finish a build: a deck's fault is no reason to read every page again.
    app.connect("build-finished", write_decks, priority=600)
