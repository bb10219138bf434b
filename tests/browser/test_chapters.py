"""Each chapter, opened from disk: its download, and its figures and exercises against Python."""

import json

import pytest
from playwright.sync_api import expect

from lib.exercises import MultipleChoice, Order
from lib.page import define
from tests.browser.compressors import compressing_as_in
from tests.browser.plain_notebook import check_download
from tests.browser.same_chart import assert_same
from tests.browser.site import address, figure, move, paste_code, press, reach, settled
from tests.notebooks import CHECKS, PATHS, PROBLEMS, checker_of, explorables_of


def check_explorable(root, native):
    def compare(**settings):
        with compressing_as_in(found := settled(root)):
            chart = native(**settings)
        assert_same(found, json.loads(json.dumps(chart.describe())))
        expect(root.locator(".note")).to_have_text(chart.note)

    def picture():
        return root.locator(".drawing").screenshot()

    compare()
    before, settings = picture(), {}
    for name, control in native.controls.items():
        settings[name] = move(root, name, control)
        compare(**settings)
    assert picture() != before


def solve(root, exercise, checker):
    if not exercise.checker:
        root.get_by_role("checkbox").check()
    elif exercise.answer_cell:
        paste_code(root, exercise.answer)
        press(root, "Run and check")
    else:
        if isinstance(checker, Order):
            for step in checker.steps:
                press(root, step)
        elif isinstance(checker, MultipleChoice):
            root.get_by_role("radio", name=exercise.answer, exact=True).check()
        else:
            root.get_by_label("Your answer").press_sequentially(exercise.answer)
        press(root, "Check")
    if exercise.checker:
        expect(root.locator('.verdict:not([data-outcome=""])')).to_contain_text("✓")
    expect(root).to_contain_class("solved")


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)
def test_everything_in_the_chapter_works(page, path, subtests, tmp_path):
    page.goto(address(path))
    with subtests.test("download"):
        check_download(page, path, tmp_path)
    sources = explorables_of(path)
    assert page.locator(".explorable").count() == len(sources)
    for name, source in sources.items():
        # Defined afresh, as a cell may remember sizes from before the compressors were patched.
        check_explorable(figure(page, name), define.__wrapped__(source))
    for exercise in CHECKS[path] + PROBLEMS[path]:
        checker = exercise.checker and define(checker_of(path, exercise))
        solve(reach(page, exercise.label), exercise, checker)
    for check in CHECKS[path]:
        expect(page.locator(f"#{check.label} .sd-card-body")).to_be_visible()
