"""Feedback, the editor's keys and runaway code, in the page."""

import string

import pytest
from playwright.sync_api import expect

from lib.page import define
from tests.browser.site import address, code_in, press, problem, reach, without_python, write_code
from tests.notebooks import checker_of

CODE = "ex-write-the-mixture"


def open_problem(page, label):
    path, found = problem(label)
    page.goto(address(path), wait_until="domcontentloaded")
    return reach(page, label), found, define(checker_of(path, found))


def test_a_number_gets_feedback_and_survives_a_reload(page):
    root, found, _ = open_problem(page, "ex-two-heads")
    right = f" {found.answer.replace('.', ',')} "
    for typed, feedback in [("1000", "too large"), ("<b>1</b>", "<b>1</b>"), (right, "✓")]:
        root.get_by_label("Your answer").fill(typed)
        root.get_by_label("Your answer").press("Enter")
        expect(root.locator(".verdict")).to_contain_text(feedback)
    page.reload()
    expect(root.get_by_label("Your answer")).to_have_value(right)
    expect(page.locator(".tally")).to_contain_text("1 of ")


def number(root, found, checker):
    root.get_by_label("Your answer").press_sequentially(found.answer)
    yield "Check"
    root.get_by_label("Your answer").press("9")


def choice(root, found, checker):
    root.get_by_role("radio", name=found.answer, exact=True).check()
    yield "Check"
    root.get_by_role("radio", name=found.answer, exact=True).press("ArrowDown")


def order(root, found, checker):
    for step in checker.steps:
        root.get_by_role("button", name=step, exact=True).press("Enter")
    yield "Check"
    press(root, checker.steps[0])


def code(root, found, checker):
    write_code(root, found.answer)
    yield "Run and check"
    root.locator(".cm-content").press("x")


@pytest.mark.parametrize(
    ("label", "answer_then_change"),
    [
        ("ex-two-heads", number),
        ("check-surprise-lottery", choice),
        ("ex-what-is-learnt", choice),
        ("ex-order-gibbs", order),
        (CODE, code),
    ],
)
def test_a_verdict_goes_when_the_answer_changes_but_the_credit_stays(
    page, label, answer_then_change
):
    root, found, checker = open_problem(page, label)
    for button in answer_then_change(root, found, checker):
        press(root, button)
        expect(root.locator(".verdict")).to_contain_text("✓")
        expect(root.locator(".verdict")).to_be_in_viewport()
    expect(root.locator(".verdict")).to_be_empty()
    page.reload()
    expect(root).to_contain_class("solved")


def test_a_verdict_on_its_way_is_not_shown_beside_another_answer(page):
    held = []
    page.route("**/engine.js*", held.append)
    root, found, _ = open_problem(page, "ex-two-heads")
    box = root.get_by_label("Your answer")
    box.press_sequentially(found.answer)
    box.press("Enter")
    box.press("9")
    held[0].continue_()
    expect(root).to_contain_class("solved")
    expect(root.locator(".verdict")).to_be_empty()


def test_every_key_reaches_the_editor(page):
    without_python(page)
    root, *_ = open_problem(page, CODE)
    write_code(root, keys := string.punctuation + string.ascii_letters + string.digits)
    assert code_in(root) == keys
    expect(page.locator("dialog[open]")).to_have_count(0)


def test_the_keyboard_is_told_how_to_leave_an_editor_and_can(page):
    without_python(page)
    root, *_ = open_problem(page, CODE)
    editor, run = root.locator(".cm-content"), root.get_by_role("button", name="Run and check")
    expect(editor).to_have_accessible_description(root.locator(".keys").inner_text())
    expect(root.locator(".keys")).to_contain_text("Esc, then Tab")
    write_code(root, "x")
    page.keyboard.press("Tab")
    assert code_in(root) == "    x"
    for key in ("ControlOrMeta+a", "Escape", "Tab"):
        page.keyboard.press(key)
    expect(run).to_be_focused()

    # One who is only passing through, in either direction, is not held and changes nothing.
    page.keyboard.press("Shift+Tab")
    expect(editor).to_be_focused()
    page.keyboard.press("Shift+Tab")
    expect(editor).not_to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    expect(run).to_be_focused()
    assert code_in(root) == "    x"


def test_code_shows_output_and_tracebacks_and_can_be_stopped(page):
    root, *_ = open_problem(page, CODE)
    write_code(root, "print(lib.Bernoulli(0.5), np.arange(2))\nquotes = 1 / 0")
    page.keyboard.press("Shift+Enter")
    expect(root.locator(".printed")).to_contain_text("Bernoulli(0.5) [0 1]")
    expect(root.locator(".printed")).to_contain_text("line 2")

    write_code(root, "while True: print('again')")
    press(root, "Run and check")
    expect(root.locator(".progress-note")).to_contain_text("Running")
    press(root, "Stop")
    expect(root.locator(".verdict")).to_contain_text("Stopped")
    expect(root.locator(".cm-content")).to_contain_text("while True")

    write_code(root, "def quotes(thetas, x): return [7]")
    press(root, "Run and check")
    expect(root.locator(".verdict")).to_contain_text("returned [7], but")
