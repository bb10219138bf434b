"""No number that another edition would change is typed by hand."""

import re
from types import SimpleNamespace

import pytest
from livebook.chapters import NUMBER, renumbered

from tests.notebooks import CELLS, ROOT

LINK = re.compile(r"\[([^][]*)\]\((?:[./]*chapters/)?\d\d-[\w-]+\.ipynb(?:#[\w.-]+)?\)")
CHAPTER = re.compile(r"\b(?:chapters?|chs?\.) \d+|\bchapter@ (?:and|or|to) \d+", re.IGNORECASE)
RESULT = re.compile(
    r"\b(?:theorem|lemma|corollary|proposition|definition|exercise|equation)s? \(?\d+(?:\.\d+)?",
    re.IGNORECASE,
)
# The numbers in another work are its own.
CITATION = re.compile(r"Hutter|Chernov|Cesa-Bianchi")
BARE_NUMBER = re.compile(r"(?<![\w.-])\d+(?!\w)")


def without_renumbered(text):
    """The text, with a mark in place of each number that the build looks after."""
    return LINK.sub(lambda link: NUMBER.sub("chapter@", link[1]), text)


def typed_in(text):
    found = []
    for paragraph in text.split("\n\n"):
        words = without_renumbered(" ".join(paragraph.split()))
        found += CHAPTER.findall(words)
        if not CITATION.search(words):
            found += RESULT.findall(words)
    return found


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("See [the bound of chapter\n10](10-experts.ipynb#hedge).", []),
        ("chapters [1](../chapters/01-mixtures.ipynb) and [4](04-convergence.ipynb)", []),
        ("Hutter (2003), Theorem 1", []),
        ("as in Chapter\n4, by Lemma 4.1", ["Chapter 4", "Lemma 4.1"]),
        ("[chapters 1 to 9](01-mixtures.ipynb)", ["chapters 1"]),
        ("[chapter 4](../reference/notation.md)", ["chapter 4"]),
        ("[Exercise 4.2](04-convergence.ipynb)", ["Exercise 4.2"]),
    ],
)
def test_a_typed_number_is_told_from_one_that_the_build_keeps_right(text, typed):
    assert typed_in(text) == typed


def test_no_page_deck_cell_or_docstring_types_a_number():
    files = [*ROOT.glob("book/[a-z]*/*.md"), *ROOT.glob("book/*.toml"), *ROOT.glob("lib/**/*.py")]
    texts = {path: path.read_text() for path in files}
    texts |= {path: "\n\n".join(cell.source for cell in cells) for path, cells in CELLS.items()}
    assert {path.name: typed for path, text in texts.items() if (typed := typed_in(text))} == {}


@pytest.mark.parametrize("name", ["teaching", "projects", "notation"])
def test_no_table_of_chapters_holds_a_bare_number(name):
    text = without_renumbered((ROOT / f"book/reference/{name}.md").read_text())
    about_chapters = re.compile(r"chapter|lecture|needs|problem set|introduced", re.IGNORECASE)
    cells = []
    for table in re.findall(r"(?:^\|.*\n)+", text, re.MULTILINE):
        head, _, *rows = (line.split("|") for line in table.splitlines())
        cells += [
            cell
            for row in rows
            for title, cell in zip(head, row, strict=True)
            if about_chapters.search(title)
        ]
    assert cells
    assert [cell for cell in cells if BARE_NUMBER.search(cell)] == []


@pytest.mark.parametrize(
    ("text", "moved", "dropped"),
    [
        ("Chapter 2", "Chapter 7", "The chapter “Streaks”"),
        ("the 2 of chapter 2", "the 2 of chapter 7", "the 2 of the chapter “Streaks”"),
        ("2", "7", "“Streaks”"),
        ("2. Runs", "7. Runs", "Runs"),
        ("predicts 2", "predicts 2", "predicts 2"),
    ],
)
def test_a_link_follows_its_chapter(text, moved, dropped, tmp_path):
    page = "book/chapters/02-streaks"
    (path := tmp_path / f"{page}.ipynb").parent.mkdir(parents=True)
    path.write_text('{"cells": [{"cell_type": "markdown", "source": ["# Streaks\\n", "Heads."]}]}')
    env = SimpleNamespace(srcdir=tmp_path, found_docs={page}, toc_secnumbers={page: {"": (7,)}})
    assert renumbered(env, page, text) == moved
    env.found_docs = set()
    assert renumbered(env, page, text) == dropped
