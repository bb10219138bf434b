"""The glossary's entries get anchors, and each chapter lists the earlier terms that it uses."""

import html
import re
from dataclasses import dataclass
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from livebook.markup import raw
from livebook.rewriting import kept, rewrite_on_change

PAGE = "book/reference/glossary"
ADVICE = "Wherever you meet a term, select it (double-click, or press and hold) to see its entry."


@dataclass(frozen=True)
class Term:
    """`names` are the ways in which the book writes it, and `others` those of other books.

    Its last link leads to the page `taught_on`, and to the label `taught_at`.
    """

    anchor: str
    title: str
    names: tuple[str, ...]
    others: tuple[str, ...]
    taught_on: str
    taught_at: str

    @property
    def first_words(self) -> list[str]:
        return [re.split(r"\W", name.casefold())[0] for name in self.names]

    @property
    def pattern(self) -> str:
        """Finds any of its names, also in the plural. Python and the page's script both use it."""
        names = "|".join(re.sub(r"[\\^$.*+?()[\]{}|]", r"\\\g<0>", name) for name in self.names)
        names = re.sub(r"[\s–-]+", r"[\\s–-]+", re.sub("['’]", "['’]", names))
        return rf"\b(?:{names})(?:e?s)?\b"


def _term(entry: nodes.paragraph) -> Term:
    title = entry.next_node(nodes.strong).astext().removesuffix(".")
    names = re.sub(r" \(.*\)", "", title).split(", ")
    others = re.search(r"Also called: (.*?)\.( |$)", " ".join(entry.astext().split()))
    links = list(entry.findall(addnodes.pending_xref))
    link = links[-1].attributes if links else {}
    return Term(
        nodes.make_id(f"term {re.sub("['’]", '', title)}".replace("–", "-")),
        title,
        tuple(names),
        tuple(others[1].split(", ")) if others else (),
        link.get("reftarget", ""),
        link.get("reftargetid") or "",
    )


def note_terms(app: Sphinx, doctree: nodes.document) -> None:
    if app.env.docname != PAGE:
        return
    found = kept(app.env, "terms")[PAGE] = []
    for entry in doctree.findall(nodes.paragraph):
        if entry.rawsource.startswith("**"):
            found.append(term := _term(entry))
            entry["ids"].append(term.anchor)
            entry["classes"].append("term")
            app.env.domaindata["std"]["anonlabels"][term.anchor] = PAGE, term.anchor


def terms(env: Any) -> list[Term]:
    return kept(env, "terms").get(PAGE, [])


def _used_in(text: str, among: list[Term]) -> set[Term]:
    """The longest name wins, so "relative entropy" is no use of "entropy"."""
    used, folded = set(), text.casefold()
    # Looking for a first word is far quicker than matching a pattern.
    possible = [term for term in among if any(word in folded for word in term.first_words)]
    for term in sorted(possible, key=lambda term: -len(term.names[0])):
        text, count = re.subn(term.pattern, "·", text, flags=re.IGNORECASE)
        if count:
            used.add(term)
    return used


def is_meant(term: Term, lesson: str, addresses: set[str]) -> bool:
    """Whether a page that links to these addresses means the term taught at the address `lesson`.

    One word may be meant in its everyday sense, and one with a bracket after it most likely is.
    """
    if "(" in term.title:
        return f"{lesson}#{term.taught_at}".removesuffix("#") in addresses
    return " " in term.title or any(address.partition("#")[0] == lesson for address in addresses)


def list_terms(app: Sphinx, doctree: nodes.document, page: str) -> None:
    boxes = [box for box in doctree.findall(nodes.admonition) if "goals" in box["classes"]]
    order = list(app.env.collect_relations())
    if not boxes or page not in order:
        return
    prose = "\n·".join(paragraph.astext() for paragraph in doctree.findall(nodes.paragraph))
    used, earlier = _used_in(prose, terms(app.env)), order[: order.index(page)]
    glossary = app.builder.get_relative_uri(page, PAGE)
    addresses = {link.get("refuri", "") for link in doctree.findall(nodes.reference)}
    links = [
        f'<li><a href="{glossary}#{term.anchor}">{html.escape(term.title)}</a></li>'
        for term in terms(app.env)
        if term in used
        and term.taught_on in earlier
        and is_meant(term, app.builder.get_relative_uri(page, term.taught_on), addresses)
    ]
    if links:
        summary = "<summary>Forgotten a term from an earlier chapter?</summary>"
        advice = f'<p class="pst-js-only">{ADVICE}</p>'
        boxes[0] += raw(
            f'<details class="terms">{summary}{advice}<ul>{"".join(links)}</ul></details>'
        )


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", note_terms)
    rewrite_on_change(app, "terms", lambda env: (terms(env), list(env.collect_relations())))
    app.connect("doctree-resolved", list_terms)
