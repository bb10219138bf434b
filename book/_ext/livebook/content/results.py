"""Ties each result to its proof and its experiment, and warns when one is missing."""

import html
from collections import Counter
from dataclasses import dataclass, field

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from lib.cells.footprint import footprint
from livebook.lookup.definitions import Definition
from livebook.lookup.library_links import uses_under
from livebook.notebook import Cell, code_cells
from livebook.rewriting import kept

logger = logging.getLogger(__name__)

RESULT_TYPES = {"theorem", "lemma", "corollary", "proposition"}
SOURCE = "Source: "


@dataclass
class Result:
    """A statement, with the anchors of its proof and experiment on the same page."""

    label: str
    title: str
    source_html: str
    proof: str = ""
    experiment: str = ""
    uses: list[Definition] = field(default_factory=list)


def results_by_page(env: BuildEnvironment) -> dict[str, list[Result]]:
    return kept(env, "results")


def reference(label: str) -> addnodes.pending_xref:
    """A link that reads "Theorem 4.2"."""
    options = {"refdomain": "prf", "reftype": "ref", "reftarget": label, "refexplicit": False}
    return addnodes.pending_xref("", nodes.inline("", label), **options)


def proved_by(proof: nodes.Element) -> list[str]:
    return [name.removeprefix("of-") for name in proof["classes"] if name.startswith("of-")]


def _read_result(statement: nodes.Element) -> Result:
    provenance = statement[-1][-1]
    if not provenance.astext().startswith(SOURCE):
        logger.warning("end this result with a line 'Source: ...'", location=statement)
    provenance["classes"].append("provenance")
    source = "".join(
        part["html"] if isinstance(part, nodes.math) else html.escape(part.astext())
        for part in provenance.children
    )
    title = statement[0].astext().strip(" ()")
    return Result(statement["label"], title, source.removeprefix(SOURCE))


def _mark_proof(proof: nodes.Element, label: str, count: int) -> None:
    """A result may be proved in parts, and each needs an anchor of its own."""
    proof["ids"] = [f"proof-{label}" if count == 1 else f"proof-{label}--{count}"]
    proof["classes"].append("argument")
    opening = proof[0]
    opening[:1] = [nodes.strong("", "Proof."), nodes.Text(opening[0].removeprefix("Proof."))]


def _read_statements(doctree: nodes.document) -> dict[str, tuple[Result, nodes.Element]]:
    """Each result, with the paragraph that names its source."""
    found: dict[str, tuple[Result, nodes.Element]] = {}
    proofs: Counter[str] = Counter()
    for node in list(doctree.findall(nodes.Element)):
        if "realtype" in node:
            node["classes"].append("statement")
            node[-1]["ids"] = [f"{node['label']}-content"]
            if node["realtype"] in RESULT_TYPES:
                found[node["label"]] = _read_result(node), node[-1][-1]
        elif isinstance(node, nodes.admonition) and "proof" in node["classes"]:
            # A proof belongs to the latest result, unless it has classes "of-<label>".
            if found and not proved_by(node):
                node["classes"].append(f"of-{next(reversed(found))}")
            labels = proved_by(node)
            if not labels or not found.keys() >= set(labels):
                logger.warning("this proof follows no result of that label", location=node)
                continue
            proofs[labels[0]] += 1
            _mark_proof(node, labels[0], proofs[labels[0]])
            for result, _ in map(found.__getitem__, labels):
                result.proof = result.proof or node["ids"][0]
    return found


def _with_set_up(cells: list[Cell]) -> list[Cell]:
    """The last cell, and the cells before it whose values it takes.

    `lib.cells.groups` would add those that take the same values, such as other experiments.
    """
    imported = footprint(cells[0].source).may_set
    chosen: list[Cell] = []
    needed: set[str] = set()
    for cell in reversed(cells):
        names = footprint(cell.source)
        if not chosen or names.may_set & needed:
            chosen.append(cell)
            needed = (needed | names.reads) - names.may_set - imported
    return chosen


def collect(app: Sphinx, doctree: nodes.document) -> None:
    found = _read_statements(doctree)
    cells = list(code_cells(app, doctree))
    for count, cell in enumerate(cells, start=1):
        labels = [tag.split(":")[1] for tag in cell.tags if tag.startswith("experiment:")]
        if not labels:
            continue
        if not found.keys() >= set(labels) or "assert" not in cell.source:
            message = "an experiment must name a result on its page, and assert it"
            logger.warning(message, location=cell.node)
            continue
        uses = [use for each in _with_set_up(cells[:count]) for use in uses_under(each.node)]
        title = nodes.paragraph("", "Experiment for ", classes=["experiment-title"])
        for position, label in enumerate(labels):
            title += [nodes.Text(", " if position else ""), reference(label)]
            result = found[label][0]
            result.uses += [use.definition for use in uses]
            if not result.experiment:
                result.experiment = f"experiment-{label}"
                title["ids"].append(result.experiment)
        cell.node.insert(0, title)

    for result, provenance in found.values():
        links = {"Proof": result.proof, "Experiment": result.experiment}
        for missing in (name for name, anchor in links.items() if not anchor):
            logger.warning("%s has no %s", result.label, missing.lower(), location=provenance)
        proof, experiment = (nodes.reference("", name, refid=links[name]) for name in links)
        provenance += nodes.inline(
            "", " ", proof, nodes.Text(" · "), experiment, classes=["evidence"]
        )
    results_by_page(app.env)[app.env.docname] = [result for result, _ in found.values()]


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", collect, priority=320)
