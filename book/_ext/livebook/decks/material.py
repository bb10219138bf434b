"""The chapters as a deck sees them, and how it finds things there."""

import copy
import difflib
import html
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from docutils import nodes

from livebook.content.maths import formulas_in
from livebook.decks.slide import parsed

# Sphinx curls quotes and dashes, and a phrase is copied from the source with its Markdown.
AS_TYPED = str.maketrans(
    {"‘": "'", "’": "'", "“": '"', "”": '"', "–": "--", "—": "---", "…": "..."}
)
IGNORED = re.compile(r"[\s$*`|]")


class Unresolved(Exception):
    """A deck names something that its chapter does not have."""


class LeftOut(Exception):
    """A deck names a chapter that this edition does not have."""


def with_tex(body: str, doctree: nodes.document) -> str:
    """A page with each formula as TeX again, which can be searched and is far shorter."""
    for node in formulas_in(doctree):
        kind, tex = "block" if isinstance(node, nodes.math_block) else "inline", node.astext()
        if node["html"]:
            formula = f'<span class="math {kind}">{html.escape(tex)}</span>{node["mark"]}'
            body = body.replace(node["html"], formula)
    return body


def without(block: Any, selector: str) -> Any:
    block = copy.copy(block)
    for part in block.select(selector):
        part.extract()
    return block


def _bare(text: str) -> str:
    return IGNORED.sub("", text.translate(AS_TYPED))


def the_one[T](
    kind: str, phrase: str, things: Iterable[T], text: Callable[[Any], str] = lambda node: node.text
) -> T:
    """The thing that holds a phrase. One that is the phrase wins, and exact copies count once."""
    wanted = _bare(phrase)
    found = {bare: thing for thing in [*things][::-1] if wanted in (bare := _bare(text(thing)))}
    if wanted in found:
        return found[wanted]
    if len(found) == 1:
        return found.popitem()[1]
    if not found:
        raise Unresolved(f'no {kind} has "{phrase}"')
    openings = "; ".join(f'"{" ".join(text(thing).split())[:60]}"' for thing in found.values())
    raise Unresolved(f'more than one {kind} has "{phrase}", so quote more of it: {openings}')


def _not_found(kind: str, name: str, names: Iterable[str]) -> Unresolved:
    near = "".join(f" (is it '{close}'?)" for close in difflib.get_close_matches(name, [*names], 1))
    return Unresolved(f"there is no {kind} '{name}'{near}")


@dataclass
class Chapter:
    name: str
    page: Any
    _selected: dict[str, list[Any]] = field(default_factory=dict)

    def select(self, selector: str) -> list[Any]:
        if selector not in self._selected:
            self._selected[selector] = self.page.select(selector)
        return self._selected[selector]

    @property
    def title(self) -> Any:
        return parsed(without(self.page.h1, ".headerlink, .section-number").decode_contents())

    @property
    def number(self) -> str:
        """Empty for a chapter that has none."""
        return "".join(part.text for part in self.page.h1.select(".section-number")).strip(". ")

    def labelled(self, kind: str, label: str, css: str = "", prefix: str = "") -> Any:
        """The element of the class `css`, if one is given, whose id is the prefix and label."""
        anchored = (node for node in self.select("[id]") if css in ("", *node.get("class", ())))
        found = {node["id"].removeprefix(prefix): node for node in anchored}
        # Sphinx writes a label in lower case, with hyphens.
        key = re.sub(r"[_:]", "-", label.lower())
        if (node := found.get(label, found.get(key))) is None:
            raise _not_found(f"{kind} in {self.name} called", label, found)
        return node

    def proofs_of(self, label: str) -> list[Any]:
        kind = f"of-{self.labelled('statement', label, 'statement')['id']}"
        return [proof for proof in self.select(".argument") if kind in proof["class"]]


@dataclass
class Shelf:
    """The chapters of this edition, each parsed when it is first wanted."""

    bodies: dict[str, str]
    notebooks: Path
    _opened: dict[str, Chapter] = field(default_factory=dict)

    def __getitem__(self, name: str) -> Chapter:
        if name not in self.bodies:
            if (self.notebooks / f"{name}.ipynb").exists():
                raise LeftOut(name)
            raise _not_found("chapter", name, self.bodies)
        if name not in self._opened:
            self._opened[name] = Chapter(name, parsed(self.bodies[name]))
        return self._opened[name]
