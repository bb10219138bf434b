"""A build after an edit gives what a build from nothing gives, and writes little else."""

import re
import shutil

import nbformat
from nbformat.v4 import new_markdown_cell, new_notebook

from tests.browser.edition import KERNEL, build

CONTENTS = """format: jb-book
root: start
chapters:
  - file: book/chapters/terms
  - file: book/practice/citing
  - file: book/practice/apart
"""


def definition(label, text):
    return f":::{{prf:definition}} A word\n:label: {label}\n\n{text}\n:::"


def write(folder, page, *paragraphs):
    cell = new_markdown_cell("\n\n".join([f"# {page}", *paragraphs]), id="only")
    nbformat.write(new_notebook(cells=[cell], metadata=KERNEL), folder / f"book/{page}.ipynb")


def pages_written(folder):
    result = build(folder)
    assert result.returncode == 0, result.stdout
    return set(re.findall(r"writing output.*book/(\w+/\w+)", result.stdout))


def site_of(folder):
    site = folder / "_build/html"
    return {path: path.read_bytes() for path in site.rglob("*") if path.is_file()}


def test_a_page_follows_what_it_cites(copy):
    (copy / "start.md").write_text("# Start")
    (copy / "_toc.yml").write_text(CONTENTS)
    write(copy, "chapters/terms", definition("run", "Heads in a row."))
    write(copy, "practice/citing", "See {prf:ref}`run`.")
    write(copy, "practice/apart", definition("other", "Tails."))
    pages_written(copy)

    write(copy, "chapters/terms", definition("run", "Tails in a row."))
    assert pages_written(copy) == {"chapters/terms", "practice/citing"}

    write(copy, "chapters/terms", definition("toss", "A throw."), definition("run", "Any row."))
    pages_written(copy)
    assert "Definition 2" in (copy / "_build/html/book/practice/citing.html").read_text()
    rebuilt = site_of(copy)
    for folder in ("html", ".doctrees"):
        shutil.rmtree(copy / "_build" / folder)
    pages_written(copy)
    clean = site_of(copy)
    assert [path for path in rebuilt | clean if rebuilt.get(path) != clean.get(path)] == []
