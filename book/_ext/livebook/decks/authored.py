"""The slides of a deck that someone has written, and the limits that they must keep."""

import html
import re
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from livebook.chapters import LEFT_OUT, stored_title
from livebook.decks.inclusions import include
from livebook.decks.material import LeftOut, Shelf, Unresolved, without
from livebook.decks.script import Draft, Passage, read_script
from livebook.decks.slide import Fault, Slide, parsed

MOST_WORDS, MOST_SLIDES, MOST_SLIDES_OF_A_LECTURE = 80, 30, 45
CHAPTER = re.compile(r"\b([Cc]hapter)(?:\s\d+\b|$)")
ARTICLES = {"chapter": "the", "Chapter": "The"}
MARKDOWN = (
    MarkdownIt("commonmark", {"typographer": True, "html": False})
    .enable(["table", "smartquotes"])
    .use(dollarmath_plugin, allow_labels=False)
)


def words_in(markup: str) -> int:
    """A formula is one word. Tables, code, output and figures are looked at rather than read."""
    shown = without(parsed(markup), "table, pre, script")
    for formula in shown.select(".math"):
        formula.string = "formula"
    for block in shown.select("p, li, div"):
        block.append(" ")
    return sum(any(map(str.isalnum, word)) for word in shown.text.split())


def _by_title(text: str, notebook: Path) -> str:
    title = html.escape(stored_title(notebook))
    return CHAPTER.sub(lambda found: f"{ARTICLES[found[1]]} chapter “{title}”", text)


def _link_text(link: Any, shelf: Shelf) -> str:
    """With the present number of the chapter or statement to which it leads."""
    address, _, label = link["href"].partition("#")
    path = Path(address)
    if path.suffix != ".ipynb" or path.parent.name not in ("", "chapters"):
        return link.decode_contents()
    text = link.decode_contents()
    try:
        chapter = shelf[path.stem]
    except LeftOut:
        return (_by_title(text, shelf.notebooks / path.name) or "a result") + LEFT_OUT
    if not text:
        statement = chapter.labelled("statement", label, "statement")
        return statement.select_one(".caption-number").text.strip()
    if label:
        chapter.labelled("label", label)
    if not chapter.number:
        return _by_title(text, shelf.notebooks / path.name)
    return CHAPTER.sub(rf"\1 {chapter.number}", text)


def _own_words(text: str, shelf: Shelf) -> str:
    made = parsed(MARKDOWN.render(text))
    if made.img:
        raise Unresolved("put the picture in the chapter, and take it with @picture")
    if typed := re.search(r"\b[Cc]hapter\s\d+", without(made, "a").text):
        raise Unresolved(f"'{typed[0]}' would go wrong in another edition: write [chapter](FILE)")
    for link in made.select("a"):
        link.replace_with(parsed(_link_text(link, shelf)))
    for formula in made.select("div.math"):
        formula.wrap(made.new_tag("div", attrs={"class": "equation"}))
        formula.wrap(made.new_tag("div", attrs={"class": "formula"}))
    for table in made.select("table"):
        table["class"] = ["table"]
    return str(made)


def _slide(draft: Draft, home: str, shelf: Shelf) -> tuple[Slide, list[Fault]]:
    faults: list[Fault] = []
    reasons: list[str] = []

    def markup(passage: Passage) -> str:
        try:
            if not passage.included:
                return _own_words(passage.text, shelf)
            shown, reason = include(passage.text, home, shelf)
        except Unresolved as error:
            quoted = f"{passage.text}: " if passage.included else ""
            faults.append(Fault(passage.line, f"{quoted}{error}"))
            return ""
        reasons.append(reason)
        return shown

    steps = ["".join(map(markup, step)) for step in draft.steps]
    if (words := words_in("".join(steps))) > MOST_WORDS:
        message = f"this slide has {words} words, and the limit is {MOST_WORDS}"
        faults.append(Fault(draft.line, message))
    # As a heading, a title that starts like a list is not taken for one.
    heading = parsed(markup(Passage(draft.line, f"# {draft.title}"))).h1
    title = parsed(heading.decode_contents() if heading else "")
    notes = "".join([markup(draft.notes) if draft.notes else "", *dict.fromkeys(reasons)])
    return Slide(title, steps if any(steps) else [], notes, draft.minutes, draft.line), faults


def authored(name: str, script: str, shelf: Shelf) -> tuple[list[Slide], list[Fault]]:
    drafts, faults = read_script(script)
    home = name if name in shelf.bodies else ""
    if len(drafts) > (most := MOST_SLIDES if home else MOST_SLIDES_OF_A_LECTURE):
        message = f"this deck has {len(drafts)} slides, and the limit is {most}"
        faults.append(Fault(drafts[most].line, message))
    slides, clock = [], 0.0
    for draft in drafts:
        try:
            slide, found = _slide(draft, home, shelf)
        except LeftOut:
            continue
        clock += slide.minutes
        slide.notes = f"<p><b>{slide.minutes:g} min, to minute {clock:g}</b></p>{slide.notes}"
        slides.append(slide)
        faults += found
    return slides, faults
