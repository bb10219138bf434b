"""When notebooks run again. The cache of their outputs knows only their own code."""

import importlib.metadata
import shutil
import sys
from pathlib import Path

from jupyter_cache import get_cache
from sphinx.application import Sphinx
from sphinx.config import Config

from livebook.tools import ROOT, digest, files_in


def surroundings() -> str:
    """A fingerprint of all else that outputs depend on: `lib`, Python and its packages."""
    packages = {f"{found.name} {found.version}" for found in importlib.metadata.distributions()}
    return digest(files_in(ROOT / "lib"), sys.version, *sorted(packages))


def choose_cache(app: Sphinx, config: Config) -> None:
    config.livebook_surroundings = surroundings()
    cache = Path(app.doctreedir).parent / ".jupyter_cache" / config.livebook_surroundings
    for outdated in set(cache.parent.glob("*")) - {cache}:
        shutil.rmtree(outdated)
    config.nb_execution_cache_path = str(cache)


def list_fonts(app: Sphinx) -> None:
    """The first import on a machine may say so on stderr, which must not happen in a notebook."""
    importlib.import_module("matplotlib.font_manager")


def forget_noisy_runs(folder: str) -> None:
    """Text on stderr fails the build. Its cause may pass, so such a run must not be reused."""
    cache = get_cache(folder)
    for record in cache.list_cache_records():
        cells = cache.get_cache_bundle(record.pk).nb.cells
        outputs = (output for cell in cells for output in cell.get("outputs", []))
        if any(output.get("name") == "stderr" for output in outputs):
            cache.remove_cache(record.pk)


def after_build(app: Sphinx, error: Exception | None) -> None:
    if error or app._warncount:
        forget_noisy_runs(app.config.nb_execution_cache_path)


def setup(app: Sphinx) -> None:
    app.add_config_value("livebook_surroundings", "", "env")
    app.connect("config-inited", choose_cache, priority=400)
    app.connect("builder-inited", list_fonts)
    app.connect("build-finished", after_build)
