"""How long a chapter takes, estimated from what is in it. The Routes page gives the method."""

import math
from collections import defaultdict
from collections.abc import Iterator

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx_exercise.nodes import exercise_enumerable_node

from livebook.content.optional import is_optional
from livebook.rewriting import kept

# In minutes.
WORD, FORMULA, CHECK, EXPLORABLE = 1 / 120, 1, 1, 3
EXERCISE = {"easy": 5, "medium": 15, "hard": 30}


def minutes_by_page(env: BuildEnvironment) -> dict[str, dict[str, int]]:
    """Each page's minutes for its "main" line, its "optional" sections and its "exercises"."""
    return kept(env, "minutes")


def _costs(node: nodes.Node, part: str) -> Iterator[tuple[str, float]]:
    if isinstance(node, exercise_enumerable_node):
        yield "exercises", EXERCISE.get(node[0].astext().rpartition(" ")[2], 0)
    elif isinstance(node, nodes.math_block):
        yield part, FORMULA
    elif isinstance(node, nodes.math):
        yield part, WORD
    elif isinstance(node, nodes.raw):
        yield part, EXPLORABLE * node.astext().startswith('<div class="explorable"')
    elif isinstance(node, nodes.Text):
        yield part, WORD * len(node.split())
    elif isinstance(node, nodes.Element) and not isinstance(node, nodes.literal_block):
        yield part, CHECK * ("check" in node["classes"])
        for child in node.children:
            yield from _costs(child, "optional" if is_optional(node) else part)


def estimate(app: Sphinx, doctree: nodes.document) -> None:
    totals: dict[str, float] = defaultdict(float)
    for part, cost in _costs(doctree, "main"):
        totals[part] += cost
    minutes = {part: 5 * math.ceil(totals[part] / 5) for part in ("main", "optional", "exercises")}
    minutes_by_page(app.env)[app.env.docname] = minutes

    text = f" about {minutes['main']} minutes"
    if minutes["optional"]:
        text += f", and {minutes['optional']} more for the optional sections"
    for box in doctree.findall(nodes.admonition):
        if "goals" in box["classes"]:
            box.append(nodes.paragraph("", "", nodes.strong("", "Allow"), nodes.Text(f"{text}.")))


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", estimate, priority=410)
