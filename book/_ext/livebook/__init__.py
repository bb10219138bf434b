"""The Sphinx extension that turns executed notebooks into pages that are alive offline.

A module with a `setup` hooks one feature into the build. Each subpackage is a family of features,
and the modules beside this one serve several families.
"""

import atexit
import gc
from pathlib import Path
from typing import Any

# Lazy, since each kernel imports this package for the sake of `running.kernels` alone.
lazy from sphinx.application import Sphinx

lazy from livebook import assets, decks, frames, leftovers, rewriting
lazy from livebook.content import (
    cells,
    exercises,
    links,
    maths,
    numbering,
    optional,
    results,
    stills_only,
    study_time,
    theme,
)
lazy from livebook.downloads import handouts, quoting, wheel
lazy from livebook.indexes import progress, results_index, routes
lazy from livebook.lookup import glossary, library_links, previews, search, source_pages
lazy from livebook.markup import Placeholder
lazy from livebook.running import ahead


def forget_if_warned(app: Sphinx, error: Exception | None) -> None:
    """Otherwise a second build would skip the page at fault, and pass."""
    if app._warncount:
        Path(app.doctreedir, "environment.pickle").unlink(missing_ok=True)


def setup(app: Sphinx) -> dict[str, Any]:
    # A build keeps millions of objects to its end. Searching them for garbage as often as Python
    # would, and once more as it exits, takes a fifth of its time.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    # Report every warning and then fail, even in a plain `jupyter-book build .`.
    app.keep_going = True
    app.connect("build-finished", forget_if_warned)
    app.connect("env-updated", Placeholder.pages)
    for part in (
        ahead,
        assets,
        cells,
        decks,
        exercises,
        frames,
        glossary,
        handouts,
        leftovers,
        library_links,
        links,
        maths,
        numbering,
        optional,
        previews,
        progress,
        quoting,
        results,
        results_index,
        rewriting,
        routes,
        search,
        source_pages,
        study_time,
        stills_only,
        theme,
        wheel,
    ):
        part.setup(app)
    return {"parallel_read_safe": False, "parallel_write_safe": True}
