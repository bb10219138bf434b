"""The scripts, styles, fonts and Python engine that the site ships, made when they are outdated."""

import json
import sys
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import logging

from lib.charts.styles import COLOURS
from livebook.names import library_names
from livebook.running import execution
from livebook.tools import ROOT, WEB, digest, files_in, run

logger = logging.getLogger(__name__)

WORK = ROOT / "_build" / "web"
STATIC = WORK / "static"
WHEELS = WEB / "engine-requirements.txt"
WHEEL_LICENCES = WORK / "wheel-licences.txt"
NOTICES = [ROOT / "NOTICE.md", ROOT / "lib" / "data" / "NOTICE.md", WHEEL_LICENCES]
LOCK = WEB / "package-lock.json"


def _remake(stamp: Path, sources: Iterable[Path], make: Callable[[], object]) -> None:
    """The stamp is written last, so work that was interrupted is done again."""
    fingerprint = digest(sources)
    if stamp.exists() and stamp.read_text() == fingerprint:
        return
    logger.info("making the browser's %s", stamp.stem)
    stamp.unlink(missing_ok=True)
    make()
    stamp.write_text(fingerprint)


def _download_wheels() -> None:
    for old in WORK.glob("*.whl"):
        old.unlink()
    run(
        sys.executable,
        *("-m", "pip", "download", "--no-deps", "--only-binary=:all:", "--dest", WORK),
        *("--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"),
        *("--requirement", WHEELS),
    )
    licences = []
    for path in sorted(WORK.glob("*.whl")):
        with zipfile.ZipFile(path) as wheel:
            licences.append(f"{'=' * 78}\n{path.stem}\n".encode())
            licences += [wheel.read(name) for name in wheel.namelist() if "/licenses/" in name]
    WHEEL_LICENCES.write_bytes(b"\n".join(licences))


def _pack_engine() -> None:
    run("node", "pack-engine.mjs", STATIC, *sorted(WORK.glob("*.whl")))


def _pack_library() -> None:
    names = (path.relative_to(ROOT).as_posix() for path in files_in(ROOT / "lib"))
    run("node", "pack-library.mjs", STATIC, ROOT, *names)


def _write_colours() -> None:
    rules = []
    for theme, selector in enumerate(["html", 'html[data-theme="dark"]']):
        variables = " ".join(f"--chart-{name}: {pair[theme]};" for name, pair in COLOURS.items())
        rules.append(f"{selector} {{ {variables} }}\n")
    (STATIC / "colours.css").write_text("".join(rules))


def _list_names() -> None:
    (STATIC / "names.js").write_text(f'bookProvide("names", {json.dumps(library_names())});\n')


def _bundle() -> None:
    run("node", "bundle.mjs", STATIC)
    # Most of these licences ask to travel with every copy.
    packages = json.loads(LOCK.read_text())["packages"]
    texts = (
        f"{'=' * 78}\n{folder.removeprefix('node_modules/')}\n\n{path.read_text('utf-8')}\n"
        for folder, package in packages.items()
        if not package.get("dev")
        for path in sorted((WEB / folder).glob("LICEN[SC]E*"))
    )
    notices = (path.read_text() for path in NOTICES)
    (STATIC / "licences.txt").write_text("\n".join([*notices, *texts]))


def make_python() -> None:
    """The engine and the library, as a page loads them."""
    STATIC.mkdir(parents=True, exist_ok=True)
    packers = [LOCK, WEB / "precompile.py", WEB / "packing.mjs", *sorted(WEB.glob("pack-*.mjs"))]
    worker = [WEB / "src" / "worker.js", WEB / "src" / "python.js"]
    _remake(WEB / "node_modules" / "packages.stamp", [LOCK], lambda: run("npm", "ci"))
    _remake(WORK / "wheels.stamp", [WHEELS], _download_wheels)
    _remake(WORK / "engine.stamp", [*packers, WHEELS, *worker], _pack_engine)
    _remake(WORK / "library.stamp", packers + files_in(ROOT / "lib"), _pack_library)


def prepare(app: Sphinx, config: Config) -> None:
    make_python()
    _remake(WORK / "colours.stamp", files_in(ROOT / "lib" / "charts"), _write_colours)
    lister = Path(__file__).with_name("names.py")
    _remake(WORK / "names.stamp", [*files_in(ROOT / "lib"), lister], _list_names)
    scripts = [LOCK, WEB / "bundle.mjs", WEB / "typeset.mjs"]
    sources = scripts + NOTICES + files_in(WEB / "src") + files_in(WEB / "styles")
    _remake(WORK / "bundle.stamp", sources, _bundle)

    config.html_static_path = [*config.html_static_path, str(STATIC)]
    config.livebook_code = digest(
        files_in(ROOT / "lib") + files_in(Path(__file__).parent) + scripts
    )
    # With the code in it, pages are written afresh even if a build stops after reading them.
    stamps = sorted(WORK.glob("*.stamp"))
    config.livebook_assets = digest(stamps, config.livebook_code, config.livebook_surroundings)

    version: dict[str, Any] = {"data-version": config.livebook_assets}
    # Holding the first paint until the controls and charts exist keeps the text from jumping.
    app.add_js_file("book.js", loading_method="defer", blocking="render", **version)
    app.add_css_file("colours.css", priority=900)
    app.add_css_file("book.css", priority=900)


def setup(app: Sphinx) -> None:
    execution.setup(app)
    # When one of these fingerprints changes, Sphinx reads or writes every page again.
    app.add_config_value("livebook_code", "", "env")
    app.add_config_value("livebook_assets", "", "html")
    app.connect("config-inited", prepare)
