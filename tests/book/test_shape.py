"""Every chapter has the parts that docs/writing.md promises to a student working alone."""

import re
import tomllib
from collections import Counter

import pytest

from tests.notebooks import CHAPTERS, CHECKS, PATHS, PROBLEMS, ROOT, prose_of

each_chapter = pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
CLOSING = {"Summary", "Exercises", "Notes", "What the book is about"}
OPTIONAL = re.compile(r"^## Optional: .*?(?=^## )|^### Optional: .*?(?=^###? )", re.S | re.M)


def main_line(path):
    return OPTIONAL.sub("", prose_of(path))


def sections(text):
    _, *parts = re.split(r"^## (.*)$", text, flags=re.M)
    return dict(zip(parts[::2], parts[1::2], strict=True))


@each_chapter
def test_it_opens_with_its_goals_and_closes_with_notes(path):
    opening = prose_of(path).split("\n## ")[0]
    assert "**You need**" in opening
    assert "**You will be able to**" in opening
    assert list(sections(prose_of(path)))[-1] == "Notes"


@each_chapter
def test_every_section_of_the_main_line_asks_the_reader_something(path):
    silent = {name for name, text in sections(main_line(path)).items() if "check-" not in text}
    assert silent <= CLOSING


@each_chapter
def test_every_proof_opens_with_its_plan(path):
    openings = re.findall(r"\{prf:proof\}\n(?::class: .*\n)?\s*(.{7})", prose_of(path))
    assert set(openings) <= {"*Plan.*"}


@each_chapter
def test_a_chapter_that_proves_something_has_a_proof_to_put_in_order(path):
    ordered = any("Order(" in problem.checker for problem in PROBLEMS[path])
    assert ordered == ("{prf:proof}" in prose_of(path))


def test_the_predictor_is_built_step_by_step():
    titles = "\n".join(problem.title for path in CHAPTERS for problem in PROBLEMS[path])
    assert re.findall(r"Your predictor, step (\d)", titles) == list("1234567")


def test_no_two_questions_share_a_place_for_saved_work():
    labels = Counter(problem.label for path in PATHS for problem in PROBLEMS[path] + CHECKS[path])
    assert [label for label, count in labels.items() if count > 1] == []


def test_routes_stop_only_at_chapters_and_miss_none():
    routes = tomllib.loads((ROOT / "book/routes.toml").read_text())["route"]
    stops = {chapter for route in routes for chapter in route["chapters"]}
    assert stops == {path.stem for path in CHAPTERS}


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)
def test_no_line_break_turns_the_end_of_a_sentence_into_a_list(path):
    assert re.findall(r"\w,?\n1\. .*", prose_of(path)) == []


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)
def test_no_line_of_prose_is_lost_as_a_comment(path):
    # MyST drops a line that starts with %, as one may after wrapping `m % 3`.
    assert not re.findall(r"^\s*%.*", prose_of(path), flags=re.M)
