"""Building the book into an empty folder, and again after an edit."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.row import Row, duration
from scripts.fresh_copy import fresh_copy

EDITS = {"code": ("seed=", "seed ="), "prose": ("## Summary", "## In short")}


def _build(folder: Path, what: str) -> Row:
    start = time.perf_counter()
    command = [str(Path(sys.executable).with_name("jupyter-book")), "build", "."]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return Row(what, duration(time.perf_counter() - start))


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as parent:
        copy = fresh_copy(Path(parent, "book"))
        yield _build(copy, "Build from nothing, after set-up")
        chapter = copy / "book/chapters/04-convergence.ipynb"
        for part, (old, new) in EDITS.items():
            if old not in (text := chapter.read_text("utf-8")):
                raise LookupError(f"{chapter.name} has no '{old}' to edit")
            chapter.write_text(text.replace(old, new), "utf-8")
            yield _build(copy, f"Build after editing the {part} of chapter 4")
