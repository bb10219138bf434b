"""Every page reads well: on a phone, in the dark, by keyboard and by screen reader."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import serious_violations
from tests.browser.site import Watched, address, raw_markup, without_python
from tests.notebooks import CELLS, PATHS, ROOT

COINS = "book/chapters/04-convergence.ipynb"
PAGES = [*PATHS, *sorted(ROOT.glob("book/reference/*.md"))]
SCREENS = {"dark": {"width": 360, "height": 800}, "light": {"width": 1280, "height": 800}}
AT_REST = """async () => {
    await document.fonts.ready;
    for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
    const changes = document.getAnimations().filter((one) => one instanceof CSSTransition);
    for (const change of changes) change.finish();
}"""

SPOILT = """<style>.dim { color: #333 } .pale { color: #ddd }</style>
<div class="highlight"><pre><span class="n">a</span> <span class="dim">first</span>
<span class="dim">second</span></pre></div>
<p class="pale">Pale words</p><div style="position: absolute; width: 500px">Wide</div>"""


def faults_on(page, theme):
    page.emulate_media(color_scheme=theme)
    page.set_viewport_size(SCREENS[theme])
    expect(page.locator("html")).to_have_attribute("data-theme", theme)
    page.evaluate(AT_REST)
    expect(page.locator(".drawing:not(:has(svg))")).to_have_count(0)
    spare = page.evaluate("innerWidth - document.documentElement.scrollWidth")
    faults = [f"{-spare} px too wide"] if spare < 0 else []
    return faults + serious_violations(page.locator("article.bd-article"))


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.stem)
def test_fits_the_screen_and_is_accessible_in_both_themes(browser, path):
    with Watched(browser, color_scheme="dark", viewport=SCREENS["dark"]) as page:
        without_python(page)
        page.goto(address(path))
        folds = page.locator(":is(.exercise, .check) details, details.optional")
        folds.evaluate_all("folds => folds.forEach((fold) => (fold.open = true))")
        for editor in page.locator(".checker:has(.highlight)").all()[:1]:
            editor.scroll_into_view_if_needed()
            expect(page.locator(".cm-editor").first).to_be_visible()
        assert raw_markup(page.locator("article.bd-article")) == []
        assert {theme: faults_on(page, theme) for theme in SCREENS} == {"dark": [], "light": []}


def test_a_fault_in_one_theme_or_at_one_width_is_noticed(page):
    without_python(page)
    page.goto(address("book/reference/projects.md"))
    page.locator("article h1").evaluate("(title, html) => (title.outerHTML += html)", SPOILT)
    dark, light = ("\n".join(faults_on(page, theme)) for theme in SCREENS)
    for fault in ("px too wide", 'color-contrast: <span class="dim">'):
        assert (fault in dark, fault in light) == (True, False)
    assert ('class="pale"' in dark, 'class="pale"' in light) == (False, True)


def test_a_page_with_nothing_live_never_loads_the_engine(page):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(address("book/reference/notation.md"), wait_until="networkidle")
    assert [url for url in requested if "book.js" in url]
    assert not [url for url in requested if "engine.js" in url]


def test_the_index_leads_to_statement_proof_experiment_and_function(page):
    without_python(page)
    for target in ("convergence-i", "proof-convergence-i", "experiment-convergence-i", "lib."):
        page.goto(address("book/reference/results.md"))
        row = page.get_by_role("row").filter(has=page.locator('[href$="#convergence-i"]'))
        link = row.locator(f'[href*="#{target}"]').first
        label = link.get_attribute("href").partition("#")[2]
        link.click()
        expect(page.locator(f'[id="{label}"]')).to_be_in_viewport()
    page.go_back()
    cells = page.locator(".results-index td:not(:last-child)")
    expect(cells.first).to_be_visible()
    assert cells.filter(has_not=page.locator("a")).all_inner_texts() == []


@pytest.mark.parametrize(
    "links", ['p a[href*="01-mixtures.html#"]', 'pre a[href*="library.html#"]']
)
def test_links_lead_into_another_chapter_and_from_code_to_the_library(page, links):
    without_python(page)
    page.goto(address(COINS))
    link = page.locator(f"article {links}:visible").first
    label = link.get_attribute("href").partition("#")[2]
    link.click()
    expect(page.locator(f'[id="{label}"]')).to_be_in_viewport()


def test_a_link_into_an_optional_section_opens_it(page):
    without_python(page)
    page.goto(address("book/chapters/00-surprise.ipynb"))
    hidden = page.locator("details.optional .statement").first
    expect(hidden).to_be_hidden()
    page.goto(f"{page.url}#{hidden.get_attribute('id')}")
    expect(hidden).to_be_in_viewport()


def test_code_can_be_copied(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    without_python(page)
    page.goto(address(COINS))
    cell = page.locator(".cell_input:visible").first
    cell.hover()
    cell.locator(".copybtn").click()
    sources = [cell.source for cell in CELLS[ROOT / COINS]]
    assert page.evaluate("navigator.clipboard.readText()").strip() in sources


@pytest.fixture
def phone(browser):
    with Watched(browser, viewport={"width": 360, "height": 740}, has_touch=True) as page:
        without_python(page)
        yield page


def test_on_a_phone_a_drawer_closes_behind_its_link(phone):
    phone.goto(address(COINS))
    phone.locator(".secondary-toggle:visible").tap()
    phone.locator('dialog[open] a[href="#exercises"]').tap()
    expect(phone.locator("dialog[open]")).to_have_count(0)
    expect(phone.locator("#exercises > h2")).to_be_in_viewport()

    phone.locator(".primary-toggle:visible").tap()
    phone.locator("dialog[open] a.current").tap()
    expect(phone.locator("dialog[open]")).to_have_count(0)
    expect(phone.locator("article h1")).to_be_in_viewport()


def test_on_a_phone_the_index_gives_each_part_of_an_entry_a_full_line(phone):
    phone.goto(address("book/reference/results.md"))
    cells = phone.locator(".results-index td")
    assert min(cells.evaluate_all("cells => cells.map((cell) => cell.offsetWidth)")) > 280
