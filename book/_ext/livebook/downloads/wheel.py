"""`lib` as a wheel in the site, for downloaded notebooks: no package index has it."""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.errors import ExtensionError

from livebook.tools import ROOT, digest, files_in

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
WHEEL = f"{PROJECT['name'].replace('-', '_')}-{PROJECT['version']}-py3-none-any.whl"
BUILD = "from setuptools import build_meta; build_meta.build_wheel('dist')"


def _build(sources: list[Path], wheel: Path) -> None:
    # In a copy, since setuptools litters the folder in which it works.
    with tempfile.TemporaryDirectory() as folder:
        for source in sources:
            copy = folder / source.relative_to(ROOT)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
        # With a fixed date, the same sources give the same bytes.
        environment = os.environ | {"SOURCE_DATE_EPOCH": "315532800"}
        command = [sys.executable, "-P", "-c", BUILD]
        result = subprocess.run(
            command, cwd=folder, env=environment, capture_output=True, text=True
        )
        if result.returncode:
            raise ExtensionError(f"lib's wheel could not be built:\n{result.stderr[-3000:]}")
        shutil.copyfile(Path(folder, "dist", WHEEL), wheel)


def ship_wheel(app: Sphinx, *_: object) -> None:
    sources = [ROOT / name for name in ("pyproject.toml", "README.md", "LICENSE")]
    sources += files_in(ROOT / "lib")
    wheel, stamp = Path(app.outdir, "_static", WHEEL), Path(app.doctreedir, "wheel.stamp")
    if wheel.exists() and stamp.exists() and stamp.read_text() == digest(sources):
        return
    stamp.unlink(missing_ok=True)
    wheel.parent.mkdir(parents=True, exist_ok=True)
    _build(sources, wheel)
    stamp.write_text(digest(sources))


def setup(app: Sphinx) -> None:
    # While the first notebooks run.
    app.connect("env-before-read-docs", ship_wheel, priority=600)
