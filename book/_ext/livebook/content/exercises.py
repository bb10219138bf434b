"""Each exercise or quick check takes in what follows it: its checker and its folded answers."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx_exercise.nodes import exercise_enumerable_node

from lib import exercises, page
from livebook.markup import data_script, python_block, raw
from livebook.notebook import imports_of, stored_notebook
from livebook.problems import CHECK, EXERCISE, Problem, problems_in, starter_code

logger = logging.getLogger(__name__)


def _checker(problem: Problem, imports: str) -> list[nodes.Node]:
    data: dict[str, Any] = {"kind": "Proof"}
    shown = []
    if problem.checker:
        source = f"{imports}\n\n\n{problem.checker}"
        definition = page.define(source)
        data = {"kind": type(definition).__name__, "source": source}
        if isinstance(definition, exercises.MultipleChoice):
            # With the verdicts in the page, a choice is answered before Python has started.
            verdicts = {option: vars(definition.check(option)) for option in definition.options}
            data |= {"options": definition.options, "verdicts": verdicts}
            data["reworded"] = definition.reworded
        elif isinstance(definition, exercises.Order):
            data["options"] = definition.options
        elif isinstance(definition, exercises.Code):
            data |= {"imports": imports, "starter": starter_code(problem.answer_cell)}
            shown.append(python_block(data["starter"]))
    return [raw('<div class="checker">'), data_script(data), *shown, raw("</div>")]


def is_check(node: nodes.Node) -> bool:
    return isinstance(node, nodes.admonition) and "check" in node["classes"]


def gather_exercises(app: Sphinx, doctree: nodes.document) -> None:
    cells = stored_notebook(app.env, app.env.docname).cells
    kinds = [
        (EXERCISE, exercise_enumerable_node, "an exercise needs a Hint and a Solution dropdown"),
        (CHECK, is_check, "a quick check needs a name, one checker's cell and a Why dropdown"),
    ]
    for kind, condition, complaint in kinds:
        problems = {problem.label: problem for problem in problems_in(cells, kind)}
        for exercise in list(doctree.findall(condition)):
            label = next(iter(exercise["ids"]), "")
            if not (problem := problems.get(label)):
                logger.warning(complaint, location=exercise)
                continue
            parent = exercise.parent
            start = parent.index(exercise) + 1
            parts = parent[start : start + len(problem.cells) + len(kind)]
            for part in parts:
                parent.remove(part)
            exercise.extend([*_checker(problem, imports_of(cells)), *parts[-len(kind) :]])
            for content in exercise.findall(nodes.section):
                content["ids"] = [f"{label}-content"]


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", gather_exercises, priority=310)
