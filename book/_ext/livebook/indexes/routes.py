"""The `routes` directive: a map with a line for each route in book/routes.toml."""

import math
import tomllib
from html import escape
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from livebook.chapters import FOLDER, chapter_pages, chapter_title
from livebook.content.study_time import minutes_by_page
from livebook.markup import Placeholder, raw
from livebook.tools import ROOT


class Routes(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        return [Placeholder.on_page(self.env, "routes")]


def _track(stops: list[bool], row: int) -> str:
    """A route's cell in one row. Its line runs from its first stop to its last."""
    classes = {"stop": stops[row], "above": any(stops[:row]), "below": any(stops[row + 1 :])}
    if not stops[row] and not (classes["above"] and classes["below"]):
        return "<td></td>"
    names = " ".join(name for name, holds in classes.items() if holds)
    return f'<td class="{names}"><span>{"read" if stops[row] else "skip"}</span></td>'


def _hours(minutes: list[dict[str, int]], parts: list[str]) -> str:
    halves = math.ceil(sum(chapter[part] for chapter in minutes for part in parts) / 30)
    return f"{halves // 2 or ''}{'½' * (halves % 2)}" or "0"


def _map(app: Sphinx, here: str) -> str:
    routes: list[Any] = tomllib.loads((ROOT / "book/routes.toml").read_text())["route"]
    pages, minutes = chapter_pages(app.env), minutes_by_page(app.env)
    stops = [[page.removeprefix(FOLDER) in route["chapters"] for page in pages] for route in routes]
    head = "".join(f'<th scope="col"><span>{escape(route["name"])}</span></th>' for route in routes)
    rows = "".join(
        f'<tr><th scope="row"><a href="{app.builder.get_relative_uri(here, page)}">'
        f"{escape(chapter_title(app.env, page))}</a></th>"
        f"{''.join(_track(line, row) for line in stops)}</tr>"
        for row, page in enumerate(pages)
    )
    reading, exercises = "", ""
    for route, line in zip(routes, stops, strict=True):
        visited = [minutes[page] for page, stop in zip(pages, line, strict=True) if stop]
        parts = ["main", "optional"] if route.get("optional") else ["main"]
        reading += f"<td>{_hours(visited, parts)}</td>"
        exercises += f"<td>{_hours(visited, ['exercises'])}</td>"
    return (
        f'<table class="routes"><thead><tr><th scope="col">Chapter</th>{head}</tr></thead>'
        f'<tbody>{rows}</tbody><tfoot><tr><th scope="row">Hours to read</th>{reading}</tr>'
        f'<tr><th scope="row">More hours to do all the exercises</th>{exercises}</tr>'
        "</tfoot></table>"
    )


def fill_map(app: Sphinx, doctree: nodes.document, here: str) -> None:
    for placeholder in Placeholder.find(doctree, "routes"):
        placeholder.replace_self(raw(_map(app, here)))


def setup(app: Sphinx) -> None:
    app.add_directive("routes", Routes)
    app.connect("doctree-resolved", fill_map)
