"""What an explorable does when it is served, rushed, broken or rewritten."""

import pytest
from playwright.sync_api import expect

from lib.page import define, respond
from tests.browser.compressors import compressing_as_in
from tests.browser.same_chart import assert_same
from tests.browser.site import (
    Watched,
    address,
    figure,
    move,
    native,
    paste_code,
    press,
    problem,
    reach,
    settled,
    sliders,
    without_python,
    write_code,
)
from tests.notebooks import CELLS, ROOT, checker_of, explorables_of, imports_of

COINS = "book/chapters/04-convergence.ipynb"
GAME = "book/chapters/00-guess.ipynb"
FILES = "book/chapters/14-compression.ipynb"

TEMPLATE = """from lib.charts import Chart, Line, Panel
from lib.explore import *
import numpy as np
@explorable(x={control})
def mine(x):
    {first_line}
    return Chart(Panel(Line([0, 1], [0, 1]), title=str(x)), alt="mine", note=str(x))
mine"""
WORD = TEMPLATE.format(
    control='Text("Word", "hello")',
    first_line='print("drawing", x, 1 / len(x))\n    while x.startswith("loop"): pass',
)


def run_edit(root, code, enter=paste_code):
    if not root.locator(".cm-content").is_visible():
        root.locator("summary").click()
    enter(root, code)
    press(root, "Run")
    return root


def edited(page, code, enter=paste_code):
    page.goto(address(COINS))
    return run_edit(figure(page, "nine_coins"), code, enter)


def first_slider(source):
    """The name of a page's first explorable, the explorable, and its first slider's name."""
    name = next(iter(explorables_of(ROOT / source)))
    return name, native(source, name), next(iter(sliders(native(source, name))))


def test_served_under_a_sub_path_the_last_value_wins(page, host):
    held = []
    page.route("**/engine.js*", held.append)
    page.goto(f"{host}/edition/{COINS.replace('.ipynb', '.html')}", wait_until="domcontentloaded")
    name, explorable, control = first_slider(COINS)
    root, stops = figure(page, name), explorable.controls[control].options
    slider = root.locator(f'[data-name="{control}"] input')
    for key in ("End", "Home", "ArrowRight"):
        slider.press(key)
    expect(root.locator(".status")).to_contain_text("Starting Python")
    held[0].continue_()
    assert settled(root)["note"] == explorable(**{control: stops[1]}).note
    for key in ("Home", "End", "ArrowLeft", "Home"):
        slider.press(key)
    assert settled(root)["note"] == explorable(**{control: stops[0]}).note


def test_the_first_move_is_answered_before_python_starts(page):
    without_python(page)
    page.goto(address(COINS))
    name, explorable, control = first_slider(COINS)
    root = figure(page, name)
    note = explorable(**{control: move(root, control, explorable.controls[control])}).note
    assert note != explorable().note
    expect(root.locator(".note")).to_have_text(note)
    expect(root).to_have_attribute("data-state", "loading")


@pytest.mark.parametrize("lack", ["JavaScript", "a feature", "syntax"])
def test_a_browser_that_cannot_run_the_page_gets_the_stills_and_is_told(browser, lack):
    with Watched(browser, java_script_enabled=lack != "JavaScript") as page:
        if lack == "a feature":
            page.add_init_script("delete window.DecompressionStream")
        if lack == "syntax":
            page.route("**/book.js*", lambda route: route.fulfill(body=""))
        page.goto(address(COINS))
        expect(page.locator(".stills-only:visible")).to_contain_text("Firefox 121")
        root = page.locator(".explorable").first
        expect(root).to_have_attribute("data-state", "still")
        expect(root.locator(".chart img")).to_be_visible()
        expect(page.locator("#telescoping .katex").first).to_be_visible()


def test_edit_run_and_reset(page):
    root = edited(page, WORD, write_code)
    assert settled(root)["note"] == "hello"
    expect(page.locator(".stills-only")).to_be_hidden()
    expect(root.locator(".printed")).to_have_text("drawing hello 0.2")

    markup = "<img src=x onerror=alert(1)> 日本語"
    root.get_by_label("Word").fill(markup)
    assert settled(root)["note"] == markup
    expect(root.locator(".panel-title")).to_have_text(markup)
    assert root.locator('img[src="x"]').count() == 0

    root.get_by_label("Word").fill("")
    settled(root, "error")
    expect(root.locator(".printed")).to_contain_text("1 / len(x)")

    press(root, "Reset")
    assert settled(root)["note"] == native(COINS, "nine_coins")().note
    expect(root.get_by_label("Word")).to_have_count(0)
    root.locator(".cm-content").press("ControlOrMeta+z")
    expect(root.locator(".cm-content")).to_contain_text("def mine")


@pytest.mark.parametrize("width", [1280, 360])
def test_the_result_of_an_edit_and_its_being_saved_are_in_view(page, width):
    page.set_viewport_size({"width": width, "height": 700})
    page.goto(address(COINS))
    root = figure(page, "nine_coins")
    root.locator("summary").click()
    root.locator(".cm-content").press("ControlOrMeta+End")
    page.keyboard.type("  # mine")
    expect(root.get_by_text("Saved in this browser")).to_be_visible()
    press(root, "Run")
    expect(root.locator(".status")).to_have_text("Live, with your code")
    expect(root.locator(".panel").first).to_be_in_viewport(ratio=0.95)

    page.reload()
    settled(root := figure(page, "nine_coins"))
    expect(root.locator(".status")).to_have_text("Live")
    expect(root.locator("summary")).to_contain_text("your edit is saved")
    press(root, "Run my edit")
    expect(root.locator(".status")).to_have_text("Live, with your code")

    run_edit(root, "1 / 0")
    expect(root.locator(".printed")).to_contain_text("ZeroDivisionError")
    expect(root.locator(".printed")).to_be_in_viewport(ratio=0.95)


@pytest.mark.parametrize("button", ["Stop", "Stop my code"])
def test_an_endless_loop_stops_and_spares_everything_else(page, button):
    root = edited(page, WORD)
    settled(root)
    root.get_by_label("Word").fill("loop")
    expect(root.locator(".status")).to_contain_text("Running your code")
    root.get_by_label("Word").press("s")

    other = figure(page, "seattle")
    assert settled(other)["note"] == native(COINS, "seattle")().note
    assert settled(run_edit(other, WORD))["note"] == "hello"

    press(root, button)
    settled(root, "error")
    expect(root.locator(".status")).to_have_text("Stopped.")
    other.get_by_label("Word").fill("other")
    assert settled(other)["note"] == "other"
    root.get_by_label("Word").fill("again")
    assert settled(root)["note"] == "again"


def test_a_choice_offers_any_values(page):
    options = "[*np.arange(2), np.inf, -np.inf, np.nan, None, (1, 2), '1', 10**20 + 1]"
    root = edited(page, TEMPLATE.format(control=f'Choice("Pick", {options})', first_line="pass"))
    notes = [settled(root)["note"]]
    for _ in range(8):
        root.get_by_label("Pick").press("ArrowDown")
        notes.append(settled(root)["note"])
    assert notes == ["0", "1", "inf", "-inf", "nan", "None", "(1, 2)", "1", str(10**20 + 1)]


def test_a_setting_outlives_an_edit_while_it_fits(page):
    def slider(arguments):
        return TEMPLATE.format(control=f'Slider("Pick", {arguments})', first_line="pass")

    settled(root := edited(page, slider("[1, 2, 3]")))
    root.get_by_label("Pick").press("End")
    for arguments, shown in [("[1, 3, 5]", "3"), ("[1, 2]", "1"), ("[1, 2, 3], 2", "2")]:
        assert settled(run_edit(root, slider(arguments)))["note"] == shown
        expect(root.locator(".readout")).to_have_text(shown)


def test_the_game_survives_run_reset_and_clear(page):
    page.goto(address(GAME))
    root, game = figure(page, "guessing_game"), native(GAME, "guessing_game")
    settings = {name: move(root, name, control) for name, control in game.controls.items()}
    moves = root.locator('[data-name="moves"] input')

    def is_as_left():
        assert_same(settled(root), game(**settings).describe())
        expect(moves).to_have_value(settings["moves"])

    root.locator("summary").click()
    press(root, "Run")
    is_as_left()
    root.locator(".cm-content").press("ControlOrMeta+End")
    page.keyboard.type("  # mine")
    page.keyboard.press("Shift+Enter")
    press(root, "Play 1")  # while the reader's Python is starting
    settings["moves"] += "1"
    is_as_left()
    press(root, "Reset")
    is_as_left()

    for button in ("Clear", "Clear", "Play 0", "Undo"):
        press(root, button)
    expect(moves).to_have_value("")
    press(root, "Undo")
    is_as_left()

    moves.press("End")
    moves.press("x")
    settled(root, "error")
    press(root, "Undo")
    is_as_left()


USES = [
    pytest.param(path, cell.source.splitlines()[-1], tag.removeprefix("uses:"), id=path.stem)
    for path, cells in CELLS.items()
    for cell in cells
    for tag in cell.metadata.get("tags", [])
    if tag.startswith("uses:")
]


@pytest.mark.parametrize(("path", "name", "label"), USES)
def test_the_readers_answer_plays_in_a_figure(page, path, name, label):
    page.goto(address(path))
    root, book = figure(page, name), native(path, name)
    function = define(checker_of(path, problem(label)[1])).name
    settings = {name: move(root, name, control) for name, control in book.controls.items()}
    press(root, "Play with my answer")
    expect(root.locator(".playing")).to_contain_text("Write yours first")

    write_code(reach(page, label), "x = 1")
    press(root, "Play with my answer")
    settled(root, "error")
    expect(root.locator(".status")).to_contain_text(f"define a function called {function}")

    # A project's figure needs a working answer. The game takes any chance.
    constant = function == "my_predictor"
    answer = "def my_predictor(past): return 15 / 16" if constant else problem(label)[1].answer
    paste_code(reach(page, label), answer)
    expect(root.locator(".playing")).to_contain_text("changed it since")
    press(root, "Play with my answer")
    using = {"name": function, "imports": imports_of(path), "answer": answer}
    request = {"task": "draw", "source": explorables_of(path)[name], "settings": settings}
    with compressing_as_in(found := settled(root)):
        expected = respond({**request, "using": using})["chart"]
    assert not constant or expected != book(**settings).describe()
    assert_same(found, expected)
    expect(root.locator(".playing")).to_have_text(f"Your {function} is playing.")

    press(root, "Play with the book's")
    with compressing_as_in(found := settled(root)):
        assert_same(found, book(**settings).describe())
    expect(root.locator(".playing")).to_contain_text("The book's")


# The page takes Python to be as quick as `window.tick` says, whatever else the machine is doing.
RECORD = """{
    let clock = 0;
    Object.assign(window, {tick: 0, draws: []});
    performance.now = () => (clock += tick);
    const {postMessage} = Worker.prototype;
    Worker.prototype.postMessage = function (message, ...rest) {
        if (message.includes?.('"task":"draw"')) draws.push(JSON.parse(message).settings);
        postMessage.call(this, message, ...rest);
    };
}"""


def asked_for(page, name, count):
    """What Python has been asked to draw of this control, once it has had time to go on."""
    values = f"draws.flatMap(settings => settings.{name} ?? [])"
    page.wait_for_function(f"{values}.length >= {count}")
    page.wait_for_timeout(500)
    return page.evaluate(values)


def test_neighbouring_stops_are_drawn_ahead_and_kept_unless_the_figure_is_slow(page):
    page.add_init_script(RECORD)
    page.goto(address(COINS))
    settled(root := figure(page, "nine_coins"))
    slider, coins = root.get_by_label("True chance of heads"), native(COINS, "nine_coins")
    slider.focus()
    assert asked_for(page, "theta", 2) == ["0.8", "0.6"]
    assert settled(root)["note"] == coins().note
    for key, theta in [("ArrowLeft", 0.6), ("ArrowRight", 0.7), ("ArrowLeft", 0.6)]:
        slider.press(key)
        assert_same(settled(root), coins(theta=theta).describe())
    assert asked_for(page, "theta", 3) == ["0.8", "0.6", "0.5"]

    # What was kept for one toss of the coins must not be shown for the next.
    root.get_by_role("button", name="Toss again").press("Enter")
    assert_same(settled(root), coins(theta=0.6, seed=1).describe())
    assert asked_for(page, "seed", 2) == [1, 2]
    page.evaluate("tick = 1000")
    root.get_by_role("button", name="Toss again").press("Enter")
    assert asked_for(page, "seed", 3) == [1, 2, 3]
    root.get_by_role("button", name="Toss again").press("Enter")
    assert asked_for(page, "seed", 3) == [1, 2, 3]


def test_a_readers_code_and_file_run_only_when_asked(page):
    page.add_init_script(RECORD)
    root = edited(page, TEMPLATE.format(control='Slider("Pick", range(4))', first_line="pass"))
    settled(root)
    for key, note in [("ArrowRight", "1"), ("ArrowRight", "2"), ("ArrowLeft", "1")]:
        root.get_by_label("Pick").press(key)
        assert settled(root)["note"] == note
    assert asked_for(page, "x", 3) == ["1", "2", "1"]

    page.goto(address(FILES))
    settled(root := figure(page, "your_file"))
    move(root, "file", native(FILES, "your_file").controls["file"])
    settled(root)
    root.get_by_label("Bytes remembered").press("ArrowLeft")
    settled(root)
    assert asked_for(page, "depth", 1) == ["4"]


def test_an_address_with_a_stray_percent_sign_leaves_the_page_working(page):
    without_python(page)
    page.goto(f"{address(COINS)}#95%")
    page.keyboard.press("/")
    expect(page.get_by_role("searchbox", name="Search the book")).to_be_focused()
