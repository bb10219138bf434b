"""Notebooks that stand alone in plain Jupyter: a whole page, or a chapter's problem set."""

import base64
import mimetypes
import re
from pathlib import Path
from typing import Any

from lib.cells.keys import shown_by
from livebook.blocks import Block, blocks_in, blocks_of
from livebook.chapters import chapter_title
from livebook.content.optional import PREFIX
from livebook.downloads.plain import Plain, anchor, fold, labels_in
from livebook.downloads.wheel import PROJECT, WHEEL
from livebook.notebook import imports_of, stored_notebook, v4
from livebook.problems import CHECK, Problem, problems_in

# src/downloads.js puts the site's address in place of the "./".
SET_UP = f"""*From the book* What Comes Next. *Choose Run → Run All Cells to begin.*

The cells need Python {PROJECT["requires-python"].removeprefix(">=")} and the book's library, `lib`.
Its file is in the book's `_static` folder, and in no package index. To install it, run this once in
a cell, and then reload the page and restart the kernel:

```text
%pip install "./{WHEEL}[notebook]"
```"""
USES = (
    "*To play with your own answer, run its cell after the one above, and then move a control."
    " Running the cell above again brings back the book's.*"
)


def _folded_cell(source: str, comment: str) -> Any:
    # Jupyter still shows the first line of a folded cell, which an author's comment must not be.
    heading = f"# {comment}\n"
    source = heading + source.removeprefix(heading)
    return v4.new_code_cell(source, metadata={"jupyter": {"source_hidden": True}})


def _checker_cell(source: str) -> Any:
    return _folded_cell(source, "This cell checks your answer.")


def _sealed(checker: str) -> str:
    """The same cell with nothing to read, since a click opens a fold and some viewers have none."""
    encoded = base64.b64encode(checker.encode()).decode()
    return (
        "# It is encoded, so that it does not give the answer away.\n"
        "import base64\n\nfrom lib.page import run_cell\n\n"
        f'run_cell(base64.b64decode("{encoded}").decode(), globals(), "the checker")'
    )


def _attach_pictures(cell: Any, folder: Path) -> None:
    def attach(found: re.Match[str]) -> str:
        if not (path := folder / found[2]).is_file():
            return found[0]
        data = {mimetypes.guess_file_type(path)[0]: base64.b64encode(path.read_bytes()).decode()}
        cell.setdefault("attachments", {})[path.name] = data
        return f"{found[1]}(attachment:{path.name})"

    cell.source = re.sub(r"(!\[[^]]*\])\(([\w./-]+)\)", attach, cell.source)


def _finish(env: Any, page: str, plain: Plain, cells: list[Any]) -> str:
    if quotations := plain.quotations():
        cells += map(v4.new_markdown_cell, ["## Quoted from the book", *quotations])
    for position, cell in enumerate(cells):
        cell.id = f"cell-{position}"
        if cell.cell_type == "markdown":
            _attach_pictures(cell, Path(env.doc2path(page)).parent)
    return v4.writes(v4.new_notebook(cells=cells, metadata=stored_notebook(env, page).metadata))


def _rank(heading: Block) -> int:
    return len(heading.text) - len(heading.text.lstrip("#"))


def _is_optional(block: Block) -> bool:
    return block.kind == "heading" and block.text.lstrip("# ").startswith(PREFIX)


def _folds(blocks: list[Block]) -> dict[int, range]:
    """The place of each optional section's heading, with the places of the blocks that it hides."""
    folds = {}
    for start, heading in enumerate(blocks):
        if _is_optional(heading):
            later = enumerate(blocks[start + 1 :], start + 1)
            ends = (at for at, b in later if b.kind == "heading" and _rank(b) <= _rank(heading))
            end = next(ends, len(blocks))
            folds[start] = range(start + 2, end - (blocks[end - 1].kind == "target"))
    return folds


def whole_page(env: Any, page: str) -> str:
    stored = stored_notebook(env, page).cells
    blocks = blocks_of(stored)
    checkers = {problem.checker for problem in [*problems_in(stored), *problems_in(stored, CHECK)]}
    figures = {c.source for c in stored if shown_by(c).get("kind") in ("chart", "explorable")}
    plain, folds = Plain(env, page, labels_in(blocks)), _folds(blocks)
    hidden = {start: labels_in(blocks[at] for at in inside) for start, inside in folds.items()}
    cells: list[Any] = []
    joinable, marks = False, ""
    for place, block in enumerate(blocks):
        # Jupyter cannot scroll to a hidden cell, so a link from outside lands on the fold.
        for start in reversed(folds):
            outside = place not in folds[start]
            plain.anchors |= {
                label: f"optional-{start}" if outside else label for label in hidden[start]
            }
        if block.kind == "target":
            marks += anchor(block.label)
        elif block.kind == "cell":
            if block.text in checkers:
                cells.append(_checker_cell(block.text))
            elif "fold-input" in block.tags or (
                block.text in figures and "show-input" not in block.tags
            ):
                cells.append(_folded_cell(block.text, "Click to see this cell's code."))
            else:
                cells.append(v4.new_code_cell(block.text))
            if any(tag.startswith("uses:") for tag in block.tags):
                cells.append(v4.new_markdown_cell(USES))
            joinable = False
        elif block.kind == "heading":
            is_title = _rank(block) == 1
            title = f"# {chapter_title(env, page)}" if is_title else plain.block(block)
            marks += anchor(f"optional-{place}") * (place in folds)
            metadata = {"jp-MarkdownHeadingCollapsed": True} if place in folds else {}
            parts = [title, marks, SET_UP * (is_title and bool(imports_of(stored)))]
            cells.append(v4.new_markdown_cell("\n\n".join(filter(None, parts)), metadata=metadata))
            joinable, marks = not is_title, ""
        elif text := "\n\n".join(filter(None, [marks, plain.block(block)])):
            if joinable and (block.kind == "{dropdown}" or blocks[place - 1].kind != "{dropdown}"):
                cells[-1].source += f"\n\n{text}"
            else:
                cells.append(v4.new_markdown_cell(text))
            # A folded heading keeps its own cell in view, which ends with its first paragraph.
            joinable, marks = place - 1 not in folds, ""
    return _finish(env, page, plain, cells)


def _problem_cells(plain: Plain, problem: Problem, solved: bool) -> list[Any]:
    title = plain.title(Block("{exercise}", "", problem.title, {"label": problem.label}))
    question, hint = plain.markdown(problem.question), fold("Hint", plain.markdown(problem.hint))
    cells = [v4.new_markdown_cell(f"## {title}\n\n{anchor(problem.label)}{question}\n\n{hint}")]
    if problem.checker:
        cells.append(_checker_cell(problem.checker if solved else _sealed(problem.checker)))
    elif not solved:
        cells.append(v4.new_markdown_cell("*Write your proof here.*"))
    if problem.answer_cell:
        call = problem.answer_cell.splitlines()[-1]
        cells.append(
            v4.new_code_cell(f"{problem.answer}\n\n{call}" if solved else problem.answer_cell)
        )
    if solved:
        cells.append(v4.new_markdown_cell(f"**Solution.**\n\n{plain.markdown(problem.solution)}"))
    return cells


def problem_set(env: Any, page: str, *, solved: bool) -> str:
    stored = stored_notebook(env, page).cells
    problems = list(problems_in(stored))
    held = [problem.label for problem in problems]
    for problem in problems:
        for text in (problem.question, problem.hint, problem.solution * solved):
            held += labels_in(blocks_in(text))
    plain = Plain(env, page, held)
    title = f"# {'Solutions' if solved else 'Problems'}: {chapter_title(env, page)}"
    cells = [v4.new_markdown_cell(f"{title}\n\n{SET_UP}"), v4.new_code_cell(imports_of(stored))]
    for problem in problems:
        cells += _problem_cells(plain, problem, solved)
    return _finish(env, page, plain, cells)
