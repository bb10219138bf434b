"""The built site as one document for paper: a cover, contents, Parts, and answers at the back."""

import html
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urljoin, urlsplit

from scripts.paper.figures import control_names, stand_still
from scripts.paper.markup import TOKEN, Formulas, page_of, parse
from scripts.paper.questions import take_answers, take_solutions
from scripts.paper.words import PREFACE, fit_words

# The classes of what paper has no use for.
SCREEN_ONLY = [
    "evidence",
    "fold",
    "handouts",
    "handouts-index",
    "headerlink",
    "stills-only",
    "terms",
    "to-source",
    "toctree-wrapper",
]
FIRST = "/book/index.html"


@dataclass(frozen=True)
class Page:
    path: str
    part: str
    """The caption that it stands under in the site's contents, if any."""
    article: Any


def _anchor(page: str, label: str = "") -> str:
    return f"{Path(page).stem}--{label}"


def _read_pages(site: Path, formulas: Formulas) -> list[Page]:
    """In the order of the site's own "next" links."""
    pages, path = [], FIRST
    while path:
        soup = parse(formulas.take_out((site / path[1:]).read_text("utf-8")))
        article = soup.find("article", class_="bd-article")
        entry = soup.select_one(".bd-docs-nav ul.current")
        caption = entry and entry.find_previous_sibling(class_="caption")
        # Paper saves no work, and has no progress to show.
        if not article.find(class_="transfer"):
            pages.append(Page(path, caption.text.strip() if caption else "", article))
        following = soup.head.find("link", rel="next")
        path = urljoin(path, following["href"]) if following else ""
    return pages


def _leave_the_screen(article: Any) -> None:
    for part in [*article(class_=SCREEN_ONLY), *article("script", type=False)]:
        part.extract()
    for cell in article(class_="runnable"):
        cell.script.extract()
        cell.unwrap()
    for fold in article("details", class_="optional"):
        fold.summary.extract()
        fold.name, fold.attrs = "div", {}
    fit_words(article, control_names(article))
    stand_still(article)


def _name(result: Any, page: Page) -> str:
    """Every page with no number of its own has a Theorem 1."""
    name = result.find(class_="caption-number").text.strip()
    return name if "." in name else f"{name} in “{page.article.h1.text.strip()}”"


def _join_links(pages: list[Page]) -> None:
    for page in pages:
        for node in page.article(id=True):
            node["id"] = _anchor(page.path, node["id"])
        page.article.h1["id"] = _anchor(page.path)
        # A section may start on the page before its heading.
        for heading in page.article("h2"):
            heading["id"] = heading.parent.attrs.pop("id")
    paths = {page.path for page in pages}
    results = {
        result["id"]: _name(result, page)
        for page in pages
        for result in page.article(class_="statement")
    }
    for page in pages:
        for link in page.article("a", href=True):
            target = urlsplit(urljoin(page.path, link["href"]))
            if target.path in paths:
                label = _anchor(target.path, target.fragment)
                link["href"] = f"#{label}"
                # Paper cannot follow a link, so one to a result gives its number.
                if label in results and not re.search(r"\w \d", " ".join(link.text.split())):
                    link.append(f" ({results[label]})")
            elif not target.scheme:
                link.unwrap()


def _title(heading: Any) -> str:
    return html.escape(heading.text.strip())


def _entry(kind: str, label: str, title: str) -> str:
    return f'<a class="entry-{kind}" href="#{label}"><span>{title}</span>{page_of(label)}</a>'


def _opening(label: str, title: str, text: str) -> str:
    return f'<section><h1 id="{label}">{title}</h1>{text}</section>'


def _running_head(name: str, title: str, text: str) -> str:
    words = json.dumps(title, ensure_ascii=False).replace("<", r"\3c ")
    rule = f"@page {name} {{ @top-center {{ content: {words}; }} }}"
    return f'<style>{rule}</style><div style="page: {name}">{text}</div>'


def _body(pages: list[Page]) -> tuple[list[str], list[str]]:
    """The entries of the contents, and the text that they lead to."""
    entries, texts, part = [], [], ""
    back = {"answers": "", "solutions": ""}
    for place, page in enumerate(pages):
        article = page.article
        if page.part != part:
            part, label = page.part, f"part-{place}"
            name = html.escape(re.sub(r"^([IVX]+)\. ", r"Part \1. ", part))
            inside = (other.article.h1 for other in pages if other.part == part)
            listed = "".join(_entry("h1", heading["id"], _title(heading)) for heading in inside)
            entries.append(_entry("part", label, name))
            texts.append(f'<div class="part contents">{_opening(label, name, listed)}</div>')
        entries += (_entry(each.name, each["id"], _title(each)) for each in article(["h1", "h2"]))
        for label, take in (("answers", take_answers), ("solutions", take_solutions)):
            if taken := take(article):
                back[label] += f"<h2>{_title(article.h1)}</h2>{taken}"
        head = TOKEN.sub("", article.h1.text).strip()
        texts.append(_running_head(f"page-{place}", head, article.decode_contents()))
    titles = {"answers": "Answers to the quick checks", "solutions": "Hints and solutions"}
    for label, title in titles.items():
        if back[label]:
            entries.append(_entry("part", label, title))
            texts.append(_running_head(label, title, _opening(label, title, back[label])))
    return entries, texts


def document(site: Path) -> str:
    formulas = Formulas()
    pages = _read_pages(site, formulas)
    for page in pages:
        _leave_the_screen(page.article)
    _join_links(pages)
    entries, texts = _body(pages)
    title = _title(pages[0].article.h1)
    static = (site / "_static").resolve().as_uri()
    styles = ("pygments", "colours", "book", "print")
    return formulas.put_back(f"""<!doctype html>
<html lang="en" data-theme="light"><meta charset="utf-8"><title>{title}</title>
{"".join(f'<link rel="stylesheet" href="{static}/{name}.css">' for name in styles)}
<script defer src="{static}/book.js"></script>
<body class="bd-article drawing-charts">
<header class="cover"><h1>{title}</h1>
<p>Sequence prediction with Bayes mixtures and exponential weights</p>
<p>Text under CC BY 4.0, code under the MIT licence.</p></header>
<section class="preface">{PREFACE}</section>
<nav class="contents"><h1>Contents</h1>{"".join(entries)}</nav>{"".join(texts)}</body></html>""")
