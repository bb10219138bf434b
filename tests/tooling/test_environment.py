"""The lock, the install, and what the build does about the machine that it runs on."""

import ast
import importlib.metadata
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import nbformat
import pytest
from jupyter_cache import get_cache
from jupyter_cache.base import CacheBundleIn
from livebook.running import execution
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from scripts import chromium

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
GROUPS = PROJECT["dependency-groups"]
LIBRARY = (
    PROJECT["project"]["dependencies"] + PROJECT["project"]["optional-dependencies"]["notebook"]
)
LOCKS = {
    "requirements.txt": LIBRARY + GROUPS["book"],
    "requirements-dev.txt": LIBRARY + GROUPS["book"] + GROUPS["dev"],
    "benchmarks/requirements.txt": GROUPS["bench"],
    "scripts/requirements.txt": GROUPS["mutants"],
}
INSTALLED = [name for names in LOCKS.values() for name in names]


@pytest.mark.parametrize("lock", LOCKS)
def test_a_lock_pins_every_package_within_its_declared_range(lock):
    lines = [line for line in (ROOT / lock).read_text().splitlines() if not line.startswith("#")]
    assert lines[0] == "-e ."
    pins = dict(line.split(" ;")[0].split("==") for line in lines[1:])
    for wanted in map(Requirement, LOCKS[lock]):
        assert pins[canonicalize_name(wanted.name)] in wanted.specifier


@pytest.mark.parametrize(
    ("folder", "declared"),
    [
        ("lib", LIBRARY),
        ("book/_ext", LOCKS["requirements.txt"]),
        ("scripts", INSTALLED + GROUPS["gpt2"]),
        ("tests", INSTALLED),
    ],
)
def test_every_imported_package_is_declared(folder, declared):
    imported = set()
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.split(".")[0])
    ours = {"lib", "livebook", "scripts", "tests", "benchmarks"}
    owners = importlib.metadata.packages_distributions()
    needed = {
        canonicalize_name(owners.get(module, [module])[0])
        for module in imported - ours - sys.stdlib_module_names
    }
    assert needed - {canonicalize_name(Requirement(line).name) for line in declared} == set()


def test_another_folder_called_lib_does_not_hide_the_installed_library(tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib" / "helpers.py").touch()
    command = [sys.executable, "-c", "import lib; print(lib.Bernoulli(0.5).prob('11'))"]
    alone = os.environ | {"PYTHONPATH": ""}
    assert float(subprocess.check_output(command, cwd=tmp_path, env=alone)) == pytest.approx(0.25)


def test_a_new_version_of_a_package_makes_the_notebooks_run_again(tmp_path, monkeypatch):
    metadata = tmp_path / "example-1.dist-info" / "METADATA"
    metadata.parent.mkdir()
    monkeypatch.syspath_prepend(tmp_path)
    fingerprints = []
    for version in (1, 1, 2):
        metadata.write_text(f"Name: example\nVersion: {version}\n")
        fingerprints.append(execution.surroundings())
    assert fingerprints[0] == fingerprints[1] != fingerprints[2]


def test_the_cache_drops_a_run_that_wrote_to_stderr_and_keeps_the_others(tmp_path):
    cache = get_cache(tmp_path)
    for stream in ("stdout", "stderr"):
        output = nbformat.v4.new_output("stream", name=stream, text="a notice")
        cell = nbformat.v4.new_code_cell(stream, outputs=[output], execution_count=1)
        cache.cache_notebook_bundle(CacheBundleIn(nbformat.v4.new_notebook(cells=[cell]), stream))
    execution.forget_noisy_runs(str(tmp_path))
    assert [record.uri for record in cache.list_cache_records()] == ["stdout"]


@pytest.fixture
def ubuntu(tmp_path, monkeypatch):
    """A PATH on which Chromium is a snap, under both of its names."""
    for name, text in {
        "snap": "",
        "chromium-browser": '#!/bin/sh\nexec /snap/bin/chromium "$@"',
        "unlisted": "#!/bin/sh",
    }.items():
        (tmp_path / name).write_text(text)
        (tmp_path / name).chmod(0o755)
    (tmp_path / "chromium").symlink_to("snap")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CHROMIUM", raising=False)
    return tmp_path


def test_a_snap_is_passed_over(ubuntu):
    assert chromium.installed() is None
    (ubuntu / "unlisted").rename(ubuntu / "google-chrome")
    assert chromium.installed() == str(ubuntu / "google-chrome")


@pytest.mark.parametrize(("name", "cause"), [("chromium", "a snap"), ("chrom", "no such program")])
def test_a_chosen_browser_that_cannot_work_is_refused(ubuntu, monkeypatch, name, cause):
    monkeypatch.setenv("CHROMIUM", name)
    with pytest.raises(SystemExit, match=cause):
        chromium.installed()
