"""Slides, and the reveal.js sections that show them."""

import html
import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bs4 import BeautifulSoup
from bs4.element import PreformattedString

from livebook.content.maths import MARK, katex, with_mark


class Fault(NamedTuple):
    line: int
    message: str


def parsed(markup: str) -> Any:
    return BeautifulSoup(markup, "html.parser")


@dataclass
class Slide:
    """Its parts are HTML, in which a formula is still TeX, in an element of class "math"."""

    title: Any
    steps: list[str] = field(default_factory=list)
    notes: str = ""
    minutes: float = 0
    line: int = 1


def _section(slide: Slide, first: bool) -> Any:
    steps = "".join(
        f'<div class="{"step fragment" if place else "step"}">{step}</div>'
        for place, step in enumerate(slide.steps)
    )
    kind, heading = ("opening", "h1") if first else ("slide" if steps else "divider", "h2")
    timing = f' data-timing="{60 * slide.minutes:.0f}"' if slide.minutes else ""
    section = parsed(
        f'<section class="{kind}"{timing}><{heading}>{slide.title}</{heading}>'
        f'<div class="stage"><div class="content">{steps}</div></div>'
        f'<aside class="notes">{slide.notes}</aside></section>'
    ).section
    for inner in section.select("section"):
        inner.name = "div"  # reveal.js would take it for a slide
    for link in section.select("a"):
        link.unwrap()  # a stray click would end a lecture
    for picture in section.select("img"):
        picture["src"] = picture["src"].replace("../../_images/", "../_images/")
        picture.attrs = {name: picture.get(name, "") for name in ("src", "alt")}
    return section


def _tex(formula: Any) -> str:
    after = formula.next_sibling
    found = MARK.match(after) if isinstance(after, str) else None
    if not found:
        return formula.text
    after.replace_with(after[found.end() :])
    return with_mark(formula.text, found[0])


def _in_rows(markup: str) -> Any:
    """KaTeX sets an `aligned` in columns. The cells of one row share a baseline."""

    def baseline(cell: Any) -> float:
        top, strut = (re.findall(r"(-?[\d.]+)em", part["style"])[0] for part in (cell, cell.span))
        return round(float(top) + float(strut), 1)

    formula = parsed(markup)
    cells = formula.select_one(".mtable").select(":scope > * > * > * > .vlist > [style]")
    rows = sorted(set(map(baseline, cells)))
    for cell in cells:
        if row := rows.index(baseline(cell)):
            cell.attrs |= {"class": ["fragment"], "data-row": row}
    return formula


def _typeset(slides: list[Slide], made: list[Any]) -> list[Fault]:
    formulas = [
        (slide, formula)
        for slide, section in zip(slides, made, strict=True)
        for formula in section.select(".math")
    ]
    replies = katex([(_tex(formula), "block" in formula["class"]) for _, formula in formulas])
    faults = []
    for (slide, formula), reply in zip(formulas, replies, strict=True):
        if "error" in reply:
            faults.append(Fault(slide.line, reply["error"]))
        elif formula.find_parent("aside"):
            # The speaker's window has no style sheets, so it gets each formula as MathML alone.
            mathml = re.findall("(?s)(<math.*)<annotation", reply["html"])[0]
            formula.replace_with(PreformattedString(f"{mathml}</semantics></math>"))
        elif formula.find_parent(class_="by-rows"):
            formula.replace_with(_in_rows(reply["html"]))
        else:
            formula.replace_with(PreformattedString(reply["html"]))
    return faults


def _number_steps(section: Any) -> None:
    """In the order of the page, but the cells of a formula's row come together."""
    places: dict[tuple[int, int], list[Any]] = {}
    for step in section.select(".fragment"):
        row = step.attrs.pop("data-row", 0)
        whole = step.find_parent(class_="by-rows") if row else step
        places.setdefault((id(whole), row), []).append(step)
    wholes = [whole for whole, _ in places]
    for index, place in enumerate(sorted(places, key=lambda key: (wholes.index(key[0]), key[1]))):
        for step in places[place]:
            step["data-fragment-index"] = index


def sections(slides: list[Slide]) -> tuple[str, list[Fault]]:
    made = [_section(slide, first=not place) for place, slide in enumerate(slides)]
    faults = _typeset(slides, made)
    shown: Counter[str] = Counter()
    for section in made:
        _number_steps(section)
        for node in section.select("[id]"):
            name = node.attrs.pop("id")
            shown[name] += 1
            if shown[name] == 1 and "explorable" in node.get("class", []):
                node["id"] = name
            elif "explorable" in node.get("class", []):
                node.attrs |= {"id": f"{name}-{shown[name]}", "data-copy-of": name}
    return "\n".join(map(str, made)), faults


def paragraph(text: str, kind: str) -> str:
    return f'<p class="{kind}">{html.escape(text)}</p>'
