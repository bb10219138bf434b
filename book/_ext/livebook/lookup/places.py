"""The places on a page that a reader may look up: results, terms, sections, entries and so on."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx_exercise.nodes import exercise_enumerable_node

from livebook.chapters import chapter_number, number_of, statement_name
from livebook.content.results import proved_by

PROSE = (
    nodes.paragraph,
    nodes.math_block,
    nodes.bullet_list,
    nodes.enumerated_list,
    nodes.block_quote,
    nodes.table,
)


@dataclass(frozen=True)
class Place:
    """`name` is such as "Theorem 4.2", or empty. `blocks` are what the place says."""

    kind: str
    node: nodes.Element
    name: str
    title: list[nodes.Node]
    blocks: list[nodes.Element]

    @property
    def anchors(self) -> list[str]:
        return self.node["ids"]


def _prose(node: nodes.Element) -> list[nodes.Element]:
    """This leaves out code, and the folded answers, on which a reader must not stumble."""
    return [child for child in node if isinstance(child, PROSE)]


def _title(box: nodes.Element) -> list[nodes.Node]:
    return [nodes.Text(box[0].astext().strip().removeprefix("(").removesuffix(")"))]


def _statement(env: Any, page: str, node: nodes.Element) -> Place:
    name = statement_name(env, node["label"])
    return Place("statement", node, name, _title(node), _prose(node[-1]))


def _section(env: Any, page: str, node: nodes.Element) -> Place:
    if not isinstance(node.parent, nodes.document):
        return Place("section", node, "", node[0].children, _prose(node))
    number = chapter_number(env, page)
    return Place("page", node, number and f"Chapter {number}", node[0].children, _prose(node))


def _equation(env: Any, page: str, node: nodes.Element) -> Place:
    """It comes with the words that lead into it."""
    before = [block for block in node.parent[: node.parent.index(node)] if block.astext()][-1:]
    lead = [p for p in before if isinstance(p, nodes.paragraph) and not p.astext().endswith(".")]
    name = f"Equation {number_of(env, page, 'displaymath', node['ids'][0])}"
    return Place("equation", node, name, [], [*lead, node])


def _place(env: Any, page: str, node: nodes.Element) -> Place | None:
    if "statement" in node["classes"] and node["label"] in _numbered(env, page, node):
        return _statement(env, page, node)
    if "argument" in node["classes"]:
        name = statement_name(env, proved_by(node)[0])
        return Place("proof", node, "", [nodes.Text(f"Proof of {name}")], _prose(node))
    match node:
        case exercise_enumerable_node():
            name = f"Exercise {number_of(env, page, 'exercise', node['ids'][0])}"
            question = _prose(node.next_node(nodes.section))
            return Place("exercise", node, name, _title(node), question)
        case nodes.section() if len(node) and isinstance(node[0], nodes.title):
            return _section(env, page, node)
        case nodes.math_block() if node.get("number"):
            return _equation(env, page, node)
        case addnodes.desc_signature():
            title = [nodes.Text(node["ids"][0])]
            return Place("entry", node, "", title, _prose(node.parent[-1]))
        case nodes.paragraph() if heading := node.next_node(nodes.strong):
            kind = "term" if "term" in node["classes"] else "source"
            return Place(kind, node, "", [nodes.Text(heading.astext().rstrip("."))], [node])
    return None


def _numbered(env: Any, page: str, statement: nodes.Element) -> dict[str, Any]:
    return env.toc_fignumbers.get(page, {}).get(statement["countertype"], {})


def places_on(env: Any, page: str, doctree: nodes.document) -> Iterator[Place]:
    """For a page whose references are resolved."""
    anchored = (node for node in doctree.findall(nodes.Element) if node["ids"])
    return filter(None, (_place(env, page, node) for node in anchored))
