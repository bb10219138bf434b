"""The list of every page's questions, by which the contents show a reader's progress."""

import functools
import hashlib
import json
import re
import shutil
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx_exercise.nodes import exercise_enumerable_node

from livebook.chapters import chapter_pages, chapter_title, number_of
from livebook.content.exercises import is_check
from livebook.content.optional import is_optional
from livebook.markup import Placeholder, raw
from livebook.rewriting import kept, rewrite_on_change
from livebook.tools import WEB

KINDS = {"checks": "Quick checks", "exercises": "Exercises"}
NO_SCRIPT = "<p>Saving, exporting and importing your work need JavaScript.</p>"


def _questions(node: nodes.Element, section: nodes.Element) -> Iterator[dict[str, str]]:
    """A quick check is reached by way of its section, which has to be read first."""
    for child in node.children:
        if isinstance(child, exercise_enumerable_node):
            yield {"kind": "exercises", "label": child["ids"][0], "anchor": child["ids"][0]}
        elif is_check(child) and isinstance(child, nodes.Element) and child["ids"]:
            opening = isinstance(section.parent, nodes.document)
            name = "the opening" if opening else section[0].astext()
            place = {"anchor": section["ids"][0], "name": name}
            yield {"kind": "checks", "label": child["ids"][0], **place}
        elif isinstance(child, nodes.Element) and not is_optional(child):
            yield from _questions(child, child if isinstance(child, nodes.section) else section)


def note_questions(app: Sphinx, doctree: nodes.document) -> None:
    markup = "".join(node.astext() for node in doctree.findall(nodes.raw))
    editable = re.findall(r'<div class="[^"]*\b(?:explorable|runnable)\b[^>]* id="([^"]+)"', markup)
    questions = list(_questions(doctree, doctree))
    checks = {label for check in doctree.findall(is_check) for label in check["ids"]}
    optional = sorted(checks - {question["label"] for question in questions})
    found = {"questions": questions, "others": optional + editable}
    kept(app.env, "questions")[app.env.docname] = found


def _pages(env: Any) -> list[dict[str, Any]]:
    """The pages on which work can be saved, in reading order."""

    def named(page: str, question: dict[str, str]) -> dict[str, str]:
        if "name" in question:
            return question
        return question | {
            "name": f"Exercise {number_of(env, page, 'exercise', question['label'])}"
        }

    return [
        {
            "path": f"{page}.html",
            "title": chapter_title(env, page),
            "questions": [named(page, question) for question in found["questions"]],
            "others": found["others"],
        }
        for page in env.collect_relations()
        if any((found := kept(env, "questions").get(page, {})).values())
    ]


def _script(env: Any) -> str:
    decks = [f"slides/{Path(page).name}.html" for page in chapter_pages(env)]
    contents = json.dumps({"pages": _pages(env), "decks": decks}, separators=(",", ":"))
    return f'bookProvide("contents", {contents});\n'


@functools.cache
def contents_version(env: Any) -> str:
    """Not to be asked before the pages have their numbers."""
    return hashlib.sha256(_script(env).encode()).hexdigest()[:12]


def name_version(app: Sphinx, page: str, template: str, context: dict[str, Any], *_: Any) -> None:
    tag = f'<meta name="book-contents" content="{contents_version(app.env)}">'
    context["metatags"] = context.get("metatags", "") + tag


def write_files(app: Sphinx, error: Exception | None) -> None:
    static = Path(app.outdir, "_static")
    if error is None and static.exists():
        (static / "contents.js").write_text(_script(app.env))
        shutil.copyfile(WEB / "ledger.html", static / "ledger.html")


class Transfer(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        return [raw(f'<div class="transfer">{NO_SCRIPT}</div>')]


class ProgressTable(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        return [raw('<a class="go-on"></a>'), Placeholder.on_page(self.env, "progress")]


def _row(page: dict[str, Any], address: str) -> str:
    cells = ""
    for kind in KINDS:
        total = sum(question["kind"] == kind for question in page["questions"])
        cells += f'<td><span data-kind="{kind}">–</span> of {total}</td>' if total else "<td></td>"
    link = f'<a href="{escape(address)}">{escape(page["title"])}</a>'
    return f'<tr data-path="{escape(page["path"])}"><th scope="row">{link}</th>{cells}</tr>'


def fill_table(app: Sphinx, doctree: nodes.document, here: str) -> None:
    for placeholder in Placeholder.find(doctree, "progress"):
        head = "".join(f'<th scope="col">{name}</th>' for name in ["Page", *KINDS.values()])
        rows = "".join(
            _row(page, "../" * here.count("/") + page["path"])
            for page in _pages(app.env)
            if page["questions"]
        )
        table = f"<thead><tr>{head}</tr></thead><tbody>{rows}</tbody>"
        placeholder.replace_self(raw(f'<table class="progress-table">{table}</table>'))


def setup(app: Sphinx) -> None:
    app.add_directive("work-transfer", Transfer)
    app.add_directive("progress-table", ProgressTable)
    app.connect("doctree-read", note_questions, priority=420)
    # Every page names the version of the list.
    rewrite_on_change(app, "contents", contents_version)
    app.connect("doctree-resolved", fill_table)
    app.connect("html-page-context", name_version)
    app.connect("build-finished", write_files)
