"""A chapter holds back its later sections for the first paint, which no reader may notice."""

from playwright.sync_api import expect

from tests.browser.site import address, without_python

CHAPTER = "book/chapters/04-convergence.ipynb"
LATE = "#if-the-truth-is-not-in-the-class"


def test_the_whole_chapter_is_there_while_the_engine_is_still_on_its_way(page):
    held = []
    page.route("**/engine.js*", held.append)
    page.goto(address(CHAPTER), wait_until="domcontentloaded")
    expect(page.locator(f"{LATE} .drawing svg").first).to_be_visible()
    expect(page.locator("article section[hidden]")).to_have_count(0)
    assert page.evaluate("document.readyState") == "interactive"
    assert len(held) == 1


def test_a_link_to_a_late_section_and_a_reload_both_keep_their_place(page):
    without_python(page)
    page.goto(address(CHAPTER) + LATE)
    expect(page.locator(LATE)).to_be_in_viewport()
    page.goto(address(CHAPTER))
    page.locator(LATE).evaluate("node => node.scrollIntoView({behavior: 'instant'})")
    page.reload()
    expect(page.locator(LATE)).to_be_in_viewport()
