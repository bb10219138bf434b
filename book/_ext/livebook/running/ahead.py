"""Notebooks run on every core while Sphinx reads, so that MyST-NB finds their outputs cached."""

import os
import signal
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import nbformat
from jupyter_cache import get_cache
from jupyter_cache.base import CacheBundleIn
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError
from sphinx.util import logging

from livebook.notebook import is_notebook
from livebook.running import kernels

logger = logging.getLogger(__name__)


def is_cached(cache: Any, notebook: Any) -> bool:
    """A build that was killed may have left a record with no file, or with half of one."""
    try:
        cache.get_cache_bundle(cache.match_cache_notebook(notebook).pk)
    except KeyError, nbformat.reader.NotJSONError:
        return False
    return True


def save(cache: Any, run: CacheBundleIn) -> None:
    # The cache cannot write into a folder that a killed build left empty.
    for folder in cache.path.glob("executed/*"):
        if not any(folder.iterdir()):
            folder.rmdir()
    cache.cache_notebook_bundle(run, check_validity=False, overwrite=True)


class Runs:
    def __init__(self) -> None:
        # These threads only wait for kernels, and leave the cache to the main thread.
        self._threads = ThreadPoolExecutor(os.process_cpu_count())
        self._started: dict[str, tuple[Any, Future[None]]] = {}

    def start(self, app: Sphinx, env: Any, pages: list[str]) -> None:
        # Sphinx reads the Markdown first, while the first notebooks run.
        pages.sort(key=lambda page: is_notebook(env, page))
        cache = get_cache(app.config.nb_execution_cache_path)
        kernels.prepare()
        for page in (page for page in pages if is_notebook(env, page)):
            path = Path(env.doc2path(page))
            notebook = nbformat.read(path, as_version=4)  # type: ignore[no-untyped-call]
            if not is_cached(cache, notebook):
                timeout = app.config.nb_execution_timeout
                run = self._threads.submit(kernels.execute, notebook, path.parent, timeout=timeout)
                self._started[page] = notebook, run
        signal.signal(signal.SIGINT, self._interrupt)

    def wait_for(self, app: Sphinx, page: str, source: list[str]) -> None:
        if page not in self._started:
            return
        path, (notebook, run) = str(app.env.doc2path(page)), self._started.pop(page)
        logger.info("Executing notebook", location=page)
        try:
            run.result()
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            raise ExtensionError(f"{path} failed to run: {error}") from None
        save(get_cache(app.config.nb_execution_cache_path), CacheBundleIn(notebook, path))

    def stop(self, *_: object) -> None:
        """Otherwise Python would run the rest of the book before it exits."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        kernels.kill_all()

    def _interrupt(self, *_: object) -> None:
        self.stop()
        raise KeyboardInterrupt


def setup(app: Sphinx) -> None:
    runs = Runs()
    app.connect("env-before-read-docs", runs.start)
    app.connect("source-read", runs.wait_for)
    app.connect("build-finished", runs.stop, priority=100)
