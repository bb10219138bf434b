"""Every slide fits a projector, and a deck does what a lecturer needs in the room."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.room import PROJECTORS, faults_of, open_deck
from tests.browser.site import HTML, native, raw_markup, settled, without_python
from tests.notebooks import CHAPTERS, ROOT

COINS = "book/chapters/04-convergence.ipynb"
LECTURES = [path.name.removesuffix(".deck.md") for path in ROOT.glob("book/lectures/*.deck.md")]
DECKS = [path.stem for path in CHAPTERS] + LECTURES


def deck_called(name):
    return HTML / "slides" / f"{name}.html"


def show_slide_of(locator):
    return locator.evaluate("""node => {
        const { h } = deck.getIndices(node.closest("section"));
        deck.slide(h, 0, -1);
        return h;
    }""")


def place(page):
    return page.evaluate("deck.getIndices().h")


@pytest.mark.parametrize("name", DECKS)
def test_every_slide_fits_both_projectors_and_can_be_read(projector, name):
    without_python(projector)
    open_deck(projector, deck_called(name))
    assert faults_of(projector) == []
    assert raw_markup(projector.locator(".slides")) == []


def test_a_slide_that_is_too_full_is_noticed(projector):
    without_python(projector)
    open_deck(projector, deck_called("04-convergence"))
    projector.evaluate("""() => {
        const [, full, burst] = document.querySelectorAll(".content");
        full.innerHTML = "<p>A line</p>".repeat(20);
        burst.innerHTML = "<p>A line</p>".repeat(60);
    }""")
    faults = "\n".join(faults_of(projector))
    assert re.search(r"slide 2 .* has words at", faults)
    assert re.search(r"slide 3 .* overflows", faults)


def test_a_proof_unfolds_under_its_statement(projector):
    without_python(projector)
    open_deck(projector, deck_called("04-convergence"))
    show_slide_of(proof := projector.locator("section:has(.proving):has(.by-rows)"))
    reasons = proof.locator(".katex-html .text").filter(has_text=re.compile(r"add|rule"))
    for shown in (1, 2, 3):
        expect(reasons.filter(visible=True)).to_have_count(shown)
        expect(proof.locator(".statement")).to_be_in_viewport()
        projector.keyboard.press("PageDown")
    expect(proof).not_to_contain_class("present")


def test_a_clicker_turns_the_slide_whatever_was_touched(projector):
    without_python(projector)
    open_deck(projector, deck_called("04-convergence"))
    slider = projector.get_by_label("True chance of heads")
    for key, turn in {"PageDown": 1, "ArrowRight": 1, "PageUp": -1, "ArrowLeft": -1}.items():
        start = show_slide_of(slider)
        slider.click()
        value = slider.input_value()
        projector.keyboard.press(key)
        assert (place(projector), slider.input_value()) == (start + turn, value)

    # Without a mouse, the arrows must still work a control.
    show_slide_of(slider)
    slider.focus()
    for key in ("Tab", "Shift+Tab", "ArrowRight"):
        projector.keyboard.press(key)
    assert (place(projector), int(slider.input_value())) == (start, int(value) + 1)
    projector.keyboard.press("PageDown")
    assert place(projector) == start + 1

    open_deck(projector, deck_called("14-compression"))
    start = show_slide_of(box := projector.locator("textarea").first)
    box.click()
    box.press("ControlOrMeta+a")
    projector.keyboard.type("so fn")
    for key in ("ArrowLeft", "u", "ArrowRight"):
        projector.keyboard.press(key)
    assert (place(projector), box.input_value()) == (start, "so fun")
    projector.keyboard.press("ArrowRight")
    assert place(projector) == start + 1


def test_a_menu_and_a_button_that_were_reached_with_tab_keep_their_keys(projector):
    open_deck(projector, deck_called("11-varying-rate"))
    start = show_slide_of(root := projector.locator("#explore-two-experts"))
    root.get_by_label("The experts").focus()
    for key in ("Tab", "Shift+Tab", "ArrowDown", "Tab", "Tab", "Space"):
        projector.keyboard.press(key)
    assert place(projector) == start
    figure = native("book/chapters/11-varying-rate.ipynb", "two_experts")
    assert settled(root)["note"] == figure(experts="One is a little better", seed=1).note


def test_the_speaker_sees_the_notes_and_the_projectors_figure(projector):
    open_deck(projector, deck_called("04-convergence"))
    show_slide_of(root := projector.locator("#explore-nine-coins"))
    coins = native(COINS, "nine_coins")
    root.get_by_label("Tosses", exact=True).click(position={"x": 2, "y": 10})
    assert settled(root)["note"] == coins(n=10).note
    with projector.expect_popup() as opened:
        projector.keyboard.press("s")
    expect(opened.value.locator(".speaker-controls-notes")).to_contain_text("4 min, to minute 9")
    copy = opened.value.frame_locator("#current-slide iframe").locator("#explore-nine-coins")
    expect(copy.locator(".note")).to_have_text(coins(n=10).note)

    root.get_by_label("Prior weight").press("Tab")
    root.get_by_label("Prior weight").press("Home")
    expect(copy.locator(".note")).to_have_text(coins(n=10, w=0.001).note)
    copy.get_by_label("Tosses", exact=True).fill("10")
    expect(root.locator(".note")).to_have_text(coins(n=600, w=0.001).note)
    expect(root.locator('[data-name="n"] .readout')).to_have_text("600")


def test_a_deck_prints_as_a_handout(projector):
    without_python(projector)
    projector.set_viewport_size(PROJECTORS[1])
    open_deck(projector, deck_called("04-convergence"))
    projector.evaluate("""() => addEventListener("beforeprint", () => {
        const parts = [...document.querySelectorAll(".fragment, .drawing, h2")];
        const unseen = (part) => !part.checkVisibility({visibilityProperty: true});
        const blank = document.querySelectorAll(".drawing:not(:has(svg))");
        globalThis.missing = parts.filter(unseen).length + blank.length;
    })""")
    for paper in ("A4", "Letter"):
        pages = len(re.findall(rb"/Type /Page\b", projector.pdf(format=paper)))
        assert pages == (projector.locator("section").count() + 1) // 2
    assert projector.evaluate("missing") == 0
    projector.keyboard.press("PageDown")
    expect(projector.get_by_role("heading")).to_have_text(["One of nine coins is being tossed"])
