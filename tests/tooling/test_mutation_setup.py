"""`make mutants` is too slow for `make test`, so its choice of tests is checked here."""

import re
import tomllib

from tests.notebooks import ROOT


def test_no_chosen_test_needs_the_book_which_is_not_copied():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["mutmut"]
    ignored = [
        ROOT / argument.removeprefix("--ignore=")
        for argument in settings["pytest_add_cli_args_test_selection"]
        if argument.startswith("--ignore=")
    ]
    needs_book = re.compile(r"^(from|import) (tests\.notebooks|livebook|scripts)\b", re.M)
    needy = [p for p in ROOT.glob("tests/**/*.py") if needs_book.search(p.read_text("utf-8"))]
    assert needy
    assert [path for path in needy if not any(map(path.is_relative_to, ignored))] == []
