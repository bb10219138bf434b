"""A page for each file of `lib` that the reference describes, and the links that lead there."""

import ast
import functools
import html
import importlib.util
import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import ReferenceRole

from livebook.chapters import chapter_title
from livebook.indexes.progress import contents_version
from livebook.lookup.definitions import Definition, definitions_of
from livebook.lookup.library_links import Entry
from livebook.rewriting import keep_only, kept
from livebook.tools import digest

logger = logging.getLogger(__name__)

FOLDER = "source"


class Formula(ReferenceRole):
    """{formula}`lib.bayes.mixture.bayes_rule` links to the source of that name.

    In a row of a table, it also gives each entry that the row names a link to that formula.
    """

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        link = nodes.reference("", "", nodes.literal("", self.target.rpartition(".")[2]))
        link["formula"] = self.target
        self.set_source_info(link)
        return [link], []


def _address(app: Sphinx, definition: Definition) -> str:
    page = app.builder.get_relative_uri(app.env.docname, f"{FOLDER}/{definition.module}")
    return f"{page}#{definition.name}"


def _link_formulas(app: Sphinx, doctree: nodes.document) -> dict[str, str]:
    """Returns the address of the formula behind each entry that has one."""
    links = [link for link in doctree.findall(nodes.reference) if "formula" in link]
    if not links:
        return {}
    found = definitions_of(link["formula"] for link in links)
    kept(app.env, "formulas")[app.env.docname] = list(found.values())
    for link in links:
        if link["formula"] not in found:
            logger.warning("%s is not defined in lib", link["formula"], location=link)
        link["refuri"] = _address(app, found[link["formula"]]) if link["formula"] in found else ""
        link["internal"] = True
    return {
        entry["reftarget"]: link["refuri"]
        for row in doctree.findall(nodes.row)
        for link in [link for link in row.findall(nodes.reference) if "formula" in link][:1]
        for entry in row.findall(addnodes.pending_xref)
    }


def link_entries(app: Sphinx, doctree: nodes.document) -> None:
    formulas = _link_formulas(app, doctree)
    entries = kept(app.env, "entries").get(app.env.docname, {}).values()
    by_anchor = {entry.anchor: entry for entry in entries}
    for signature in doctree.findall(addnodes.desc_signature):
        for entry in filter(None, map(by_anchor.get, signature["ids"])):
            links = {"formula": formulas.get(entry.name), "source": _address(app, entry.definition)}
            for text, address in links.items():
                if address:
                    link = nodes.reference("", text, refuri=address, internal=True)
                    signature += nodes.inline("", "", link, classes=["to-source"])


def _later_paragraphs(source: str) -> Iterator[range]:
    """The lines of each long docstring after its first paragraph, counted from 0."""
    lines = source.split("\n")
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node):
            text = range(node.body[0].lineno, node.body[0].end_lineno or 0)
            later = list(itertools.dropwhile(lambda at: lines[at].strip(), text))
            if len(later) > 3:
                yield range(later[0], later[-1])


def _body(app: Any, module: str, targets: set[Definition], entries: list[Entry]) -> str:
    spec: Any = importlib.util.find_spec(module)
    source = Path(spec.origin).read_text("utf-8")
    code = app.builder.highlighter.highlight_block(source, "python").partition("<pre>")[2]
    lines = [f"{line}\n" for line in code.rpartition("\n</pre>")[0].split("\n")]
    for entry in entries:
        page = app.builder.get_relative_uri(f"{FOLDER}/{module}", entry.page)
        link = f'<a class="to-entry" href="{page}#{entry.anchor}">reference</a>'
        lines[entry.definition.line - 1] = f"{lines[entry.definition.line - 1][:-1]}{link}\n"
    for target in sorted(targets, key=lambda target: target.name):
        at = target.line - 1
        lines[at] = f'<span class="definition" id="{html.escape(target.name)}">{lines[at]}</span>'
    # Folded, so that a definition's formula and its code share the first screen.
    for later in _later_paragraphs(source):
        indent = "".join(itertools.takewhile(str.isspace, source.split("\n")[later.stop]))
        summary = f"<summary>{indent}… {len(later)} more lines of description</summary>"
        lines[later[0]] = f"<details>{summary}{lines[later[0]]}"
        lines[later[-1]] += "</details>"
    name = Path(*module.split(".")).as_posix()
    name += "/__init__.py" if spec.submodule_search_locations else ".py"
    return (
        f'<section class="source-file"><h1>{name}</h1><div class="highlight-python">'
        f'<div class="highlight"><pre>{"".join(lines)}</pre></div></div></section>'
    )


def _fingerprint(app: Any, entries: list[Entry], targets: set[Definition]) -> str:
    """The build's own covers `lib`, the scripts and the settings. The menu shows the contents."""
    menu = [chapter_title(app.env, page) for page in sorted(app.env.titles)]
    menu.append(contents_version(app.env))
    facts = [app.builder.build_info.config_hash, *menu, *sorted(map(repr, [*entries, *targets]))]
    return digest([Path(app.srcdir, app.config.external_toc_path)], *facts)


def write_pages(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    entries = [entry for page in kept(app.env, "entries").values() for entry in page.values()]
    entries = [entry for entry in entries if entry.kind != "module"]
    targets = {entry.definition for entry in entries}.union(*kept(app.env, "formulas").values())
    modules = sorted({target.module for target in targets})
    folder = Path(app.outdir, FOLDER)
    files = {folder / f"{module}.html" for module in modules}
    keep_only(folder, files)
    # These pages take seconds to write, and a change to a chapter's text does not touch them.
    stamp, fingerprint = Path(app.doctreedir, "source.stamp"), _fingerprint(app, entries, targets)
    if all(map(Path.exists, {stamp, *files})) and stamp.read_text() == fingerprint:
        return
    stamp.unlink(missing_ok=True)
    for module in modules:
        own = {target for target in targets if target.module == module}
        body = _body(app, module, own, [entry for entry in entries if entry.definition in own])
        yield f"{FOLDER}/{module}", {"title": module, "body": body}, "page.html"
    stamp.write_text(fingerprint)


@functools.cache
def _menu(builder: Any, **options: Any) -> str:
    return builder._get_local_toctree(f"{FOLDER}/lib", **options)


def share_menu(app: Sphinx, page: str, template: str, context: dict[str, Any], *_: Any) -> None:
    """These pages are in one folder and in no contents, so their menus are all the same."""
    if page.startswith(f"{FOLDER}/"):
        context["toctree"] = functools.partial(_menu, app.builder)


def setup(app: Sphinx) -> None:
    app.add_role("formula", Formula())
    # After library_links has noted the page's entries, at priority 500.
    app.connect("doctree-read", link_entries, priority=510)
    app.connect("html-collect-pages", write_pages)
    # Before the theme first asks for the menu, at priority 500.
    app.connect("html-page-context", share_menu, priority=400)
