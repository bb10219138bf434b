"""Where each name in a piece of Python is defined in `lib`, as Jedi infers it."""

import ast
import functools
import itertools
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import jedi
from jedi.api.environment import SameEnvironment

from livebook.tools import ROOT, files_in


@dataclass(frozen=True)
class Definition:
    """Such as `Game.regret` in `lib.experts.game`. A module itself has an empty name."""

    module: str
    name: str
    line: int

    @property
    def path(self) -> str:
        return f"{self.module}.{self.name}".removesuffix(".")


@dataclass(frozen=True)
class Use:
    """A name of `lib`, with the offsets of its letters in a block of code."""

    start: int
    end: int
    definition: Definition


@functools.cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory()


@functools.cache
def _environment() -> Any:
    """A process of its own. In this one Jedi would find NumPy, whatever the path, once imported."""
    return SameEnvironment()


def _script(code: str) -> Any:
    # Jedi would trust a cache file that a killed build had left half written.
    jedi.settings.cache_directory = _scratch().name
    jedi.settings.fast_parser = False
    # Guessing what a list holds from each `append` would take as long as all the rest.
    jedi.settings.dynamic_array_additions = False
    # With only `lib` on the path, no time goes on the types of NumPy and pandas.
    project = jedi.Project(ROOT, sys_path=[str(ROOT)], smart_sys_path=False)
    return jedi.Script(code, project=project, environment=_environment())


def _definition_at(script: Any, line: int, column: int) -> Definition | None:
    """None unless the name can mean only one thing, and that is in `lib`."""
    # Jedi expects one question to a script, and silently stops inferring after 300 steps.
    script._inference_state.inferred_element_counts.clear()
    found = script.goto(line, column, follow_imports=True)
    if len({name.full_name for name in found}) != 1:
        return None
    first = min(found, key=lambda name: name.line or 0)
    if first.type == "param" or (first.full_name or "").split(".")[0] != "lib":
        return None
    name = first.full_name.removeprefix(first.module_name).replace(".__init__.", ".")
    return Definition(first.module_name, name.removeprefix("."), first.line)


def definitions_of(names: Iterable[str]) -> dict[str, Definition]:
    """The definitions behind dotted names such as `lib.hedge`, for those that have one."""
    lines = list(names)
    script = _script("\n".join(["import lib", *lines]))
    found = {name: _definition_at(script, at, len(name)) for at, name in enumerate(lines, 2)}
    return {name: definition for name, definition in found.items() if definition}


@functools.cache
def _defined_in_lib() -> set[str]:
    """Every name that could follow a dot and lead into `lib`, and some more."""
    names: set[str] = set()
    for path in files_in(ROOT / "lib"):
        if path.suffix == ".py":
            names |= {path.stem, path.parent.name}
            for node in ast.walk(ast.parse(path.read_bytes())):
                match node:
                    case (
                        ast.FunctionDef(name=name)
                        | ast.ClassDef(name=name)
                        | ast.alias(asname=str(name))
                        | ast.Name(id=name, ctx=ast.Store())
                        | ast.Attribute(attr=name, ctx=ast.Store())
                    ):
                        names.add(name)
    return names


def _candidates(module: Any) -> Iterator[Any]:
    """The names worth asking Jedi about. Only an import or a dot can lead out of the page."""
    star = any(statement.is_star_import() for statement in module.iter_imports())
    for text, names in module.get_used_names().items():
        imported = any(name.search_ancestor("import_name", "import_from") for name in names)
        for name in names:
            dotted = name.get_previous_leaf() == "."
            if imported or ((dotted or star) and text in _defined_in_lib()):
                yield name


def uses_in(blocks: list[str]) -> list[list[Use]]:
    """The names of `lib` in each block of a page. A block sees what those before it define."""
    script = _script("\n".join(blocks))
    # Each line of the script, as its block and its offset there.
    lines = [
        (index, offset)
        for index, block in enumerate(blocks)
        for offset in itertools.accumulate(
            (len(line) + 1 for line in block.split("\n")[:-1]), initial=0
        )
    ]
    uses: list[list[Use]] = [[] for _ in blocks]
    for name in sorted(_candidates(script._module_node), key=lambda name: name.start_pos):
        index, offset = lines[name.line - 1]
        start, end = offset + name.column, offset + name.column + len(name.value)
        definition = _definition_at(script, name.line, name.column + 1)
        # In `lib.bounds.halving`, only the last name leads somewhere worth going.
        if definition and (definition.name or not blocks[index].startswith(".", end)):
            uses[index].append(Use(start, end, definition))
    return uses
