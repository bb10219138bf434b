"""The library on the page's Python, which is a version behind, with only the packages shipped."""

import ast
from pathlib import Path

from livebook import assets
from livebook.tools import run

from tests.tables.samples import ADVICE, DAYS, FILES, OUTCOMES

PROGRAM = """
import importlib, pkgutil, lib
from lib.exercises import Code
from lib.tables import read_table

for module in pkgutil.walk_packages(lib.__path__, "lib."):
    if not module.name.startswith("lib.display."):
        importlib.import_module(module.name)

tables = {name: read_table(content, outcome="actual") for name, content in FILES.items()}
exercise = Code("f", lambda x: 0.5, [("1",)])
print((
    {k: (t.advice.tolist(), t.outcomes.tolist(), str(t.coming_date)) for k, t in tables.items()},
    tables["cp1252"].experts,
    [exercise.check(answer).correct for answer in (lambda x: 1 / 2, lib.KT().prob)],
))
"""


def test_the_library_imports_reads_tables_and_checks_answers_in_the_engine():
    assets.make_python()
    script = Path(__file__).with_name("in_engine.mjs")
    printed = run("node", script, assets.STATIC, stdin=f"FILES = {FILES!r}\n{PROGRAM}")
    tables, experts, verdicts = ast.literal_eval(printed)
    assert tables == dict.fromkeys(FILES, (ADVICE[:4], OUTCOMES, str(DAYS[4])))
    assert experts == ("modèle", "vendor")
    assert verdicts == [True, False]
    for holder in ("NumPy Developers", "TAHRI Ahmed", "Gustavo Niemeyer"):
        assert holder in assets.WHEEL_LICENCES.read_text()
