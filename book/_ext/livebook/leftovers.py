"""Sphinx never deletes its output, so a dropped page would still be published. This does."""

from pathlib import Path

from sphinx.application import Sphinx

from livebook.chapters import FOLDER
from livebook.rewriting import kept


def remove_leftovers(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    site = Path(app.outdir)
    for path in site.glob("book/**/*.html"):
        if path.relative_to(site).with_suffix("").as_posix() not in app.env.found_docs:
            path.unlink()
    chapters = {page.removeprefix(FOLDER) for page in app.env.found_docs}
    for kind in ("problems", "solutions"):
        for path in (site / kind).glob("*.*"):
            if path.stem not in chapters:
                path.unlink()
    pictures = {name for _, name in app.env.images.values()}
    for path in (site / "_images").glob("*"):
        if path.name not in pictures:
            path.unlink()
    frames = set(kept(app.env, "frames").values())
    for folder in (Path(app.doctreedir, "frames"), site / "_static"):
        for path in folder.glob("explore-*.js"):
            if path.name not in frames:
                path.unlink()


def setup(app: Sphinx) -> None:
    app.connect("build-finished", remove_leftovers)
