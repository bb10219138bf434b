"""Whatever a reader of a released edition may have saved still has its place."""

import json
from pathlib import Path

import pytest

from lib import page
from tests.notebooks import CHECKS, PROBLEMS, ROOT, checker_of, explorables_of

# For each exercise and quick check: its kind, and then its options or the name of its function.
RELEASED = json.loads(Path(__file__).with_name("released.json").read_text())


@pytest.mark.parametrize("file", RELEASED)
def test_labels_names_and_options_are_kept(file):
    path = ROOT / file
    assert set(RELEASED[file]["explorables"]) <= explorables_of(path).keys()
    problems = {problem.label: problem for problem in PROBLEMS[path] + CHECKS[path]}
    for label, (kind, *saved) in RELEASED[file]["exercises"].items():
        if kind == "Proof":
            assert not problems[label].checker
            continue
        checker = page.define(checker_of(path, problems[label]))
        assert type(checker).__name__ == kind
        if kind == "MultipleChoice":
            assert set(saved) <= {*checker.options, *checker.reworded}
        elif kind == "Code":
            assert saved == [checker.name]
