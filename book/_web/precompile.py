"""Runs inside Pyodide, and chooses the files that a page's Python gets.

Compiling source is most of a plain start, so the modules that the book imports go in as bytecode.
The rest stay as source, which is smaller, until a reader's code or `read_table` needs them.
"""

import importlib
import importlib.util
import io
import marshal
import site
import sys
import zipfile
from collections.abc import Iterable

type Files = dict[str, bytes]

IMPORTED = """ast base64 copy csv dataclasses datetime decimal fractions hashlib json linecache
math numpy numpy.ma numpy.random numpy.typing pathlib traceback unicodedata""".split()  # noqa: SIM905
UNUSED_FOLDERS = {"tests", "f2py", "include", "_examples", "_pyinstaller"}
UNUSED_ENDINGS = (".pyi", ".pxd", ".a", "/", "/RECORD")
UNCHECKED_HASH_HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def _bytecode(source: bytes, name: str) -> bytes:
    return UNCHECKED_HASH_HEADER + marshal.dumps(compile(source, name, "exec", dont_inherit=True))


def _repack(archives: Iterable[zipfile.ZipFile], root: str) -> Files:
    loaded = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    files = {}
    for archive in archives:
        for name in archive.namelist():
            if name.endswith(UNUSED_ENDINGS) or UNUSED_FOLDERS.intersection(name.split("/")):
                continue
            if name.endswith(".py") and f"{root}/{name}" in loaded:
                files[f"{name}c"] = _bytecode(archive.read(name), name)
            else:
                files[name] = archive.read(name)
    return files


def _installed(files: Files) -> Files:
    return {f"site-packages/{name}": content for name, content in files.items()}


def engine(wheels: dict[str, memoryview]) -> Files:
    """The standard library, and the packages in the wheels."""
    packages = site.getsitepackages()[0]
    stdlib = next(path for path in sys.path if path.endswith(".zip"))
    archives = [zipfile.ZipFile(io.BytesIO(wheel)) for wheel in wheels.values()]
    for archive in archives:
        archive.extractall(packages)
    importlib.invalidate_caches()
    for module in IMPORTED:
        importlib.import_module(module)
    return _repack([zipfile.ZipFile(stdlib)], stdlib) | _installed(_repack(archives, packages))


def library(sources: dict[str, memoryview]) -> Files:
    """`lib` keeps its source beside the bytecode, for a reader who asks `inspect` for it."""
    files = {name: bytes(content) for name, content in sources.items()}
    compiled = {
        importlib.util.cache_from_source(name): _bytecode(source, name)
        for name, source in files.items()
        if name.endswith(".py")
    }
    return _installed(files | compiled)
