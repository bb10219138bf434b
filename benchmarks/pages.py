"""The built book in Chromium."""

import functools
import gzip
import statistics
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Browser, Locator, Page, sync_playwright

from benchmarks.row import Row, duration
from scripts import chromium

ROOT = Path(__file__).parents[1]
SITE = ROOT / "_build" / "html"
CHAPTERS = sorted(SITE.glob("book/chapters/*.html"))
DECKS = sorted(
    deck for number in ("04", "11", "15") for deck in SITE.glob(f"slides/{number}-*.html")
)

PAUSE = 200  # milliseconds from a drawing to a person's next key
PRESSES = 2  # of each control
KEYED = ".settings-panel > * > :is(select, [type=range]), .control-button button, .big-keys button"
LAYOUT_SHIFT = """() => new Promise((resolve) => {
    let total = 0;
    new PerformanceObserver((list) => list.getEntries().forEach((shift) => (total += shift.value)))
        .observe({type: "layout-shift", buffered: true});
    setTimeout(() => resolve(total), 300);
})"""


@contextmanager
def fresh_page(browser: Browser) -> Iterator[Page]:
    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        yield context.new_page()


def _presses(root: Locator) -> Iterator[float]:
    """A person reaches each control in turn, and takes it to the next stops by keyboard."""
    page = root.page
    for control in root.locator(KEYED).filter(visible=True).all():
        control.focus()
        key, room = control.evaluate("input => steps.wayOf(input)")
        for _ in range(min(PRESSES, room)):
            root.evaluate("root => steps.awaitKey(root)")
            page.wait_for_timeout(PAUSE)
            page.keyboard.press(key)
            yield page.evaluate("steps.press")


def _summary(what: str, times: dict[str, list[float]]) -> Iterator[Row]:
    every = [time for steps in times.values() for time in steps]
    slow = sum(time > 0.1 for time in every)
    beside = f"{slow} of {len(every):,} steps in {len(times)} figures took over 100 ms"
    yield Row(f"{what}, median", duration(statistics.median(every)), beside)
    for name, measure in (("highest median of one figure", statistics.median), ("worst", max)):
        ranked = sorted(((measure(steps), key) for key, steps in times.items() if steps))[::-1]
        (highest, figure), *others = ranked[:3]
        then = "".join(f"; {key}: {duration(time)}" for time, key in others)
        yield Row(f"{what}, {name}", duration(highest), f"{figure}{then}")


def _steps(browser: Browser, where: str, paths: list[Path]) -> Iterator[Row]:
    presses, jumps = {}, {}
    for path in paths:
        with fresh_page(browser) as page:
            page.add_init_script(path=Path(__file__).with_name("steps.js"))
            page.goto(path.as_uri())
            page.wait_for_function("!globalThis.deck || document.querySelector('html.fitted')")
            # A figure that is folded away never starts.
            page.locator("details.optional").evaluate_all("all => all.forEach(f => f.open = true)")
            # A deck leaves the arrows to a control only for someone who uses Tab.
            page.keyboard.press("Tab")
            for root in page.locator(".explorable").all():
                name = f"{path.stem[:2]} {root.get_attribute('id')}".replace("explore-", "")
                root.evaluate("root => steps.reach(root)")
                presses[name] = list(_presses(root))
                jumps[name] = root.evaluate("root => steps.jumps(root)")
    yield from _summary(f"{where}: a key to the next stop, after {PAUSE} ms", presses)
    yield from _summary(f"{where}: a jump that Python must compute, with no pause", jumps)


def _weight(browser: Browser) -> Iterator[Row]:
    @functools.cache
    def compressed(url: str) -> int:
        return len(gzip.compress(Path(unquote(urlsplit(url).path)).read_bytes()))

    weights, shifts = [], []
    requested: set[str] = set()
    for chapter in CHAPTERS:
        requested.clear()
        with fresh_page(browser) as page:
            page.on("request", lambda request: requested.add(request.url))
            page.route("**/engine.js*", lambda route: route.fulfill(body=""))
            page.goto(chapter.as_uri())
            shifts.append(page.evaluate(LAYOUT_SHIFT))
        files = (url for url in requested if url.startswith("file:") and "engine.js" not in url)
        weights.append(sum(map(compressed, files)) / 1e6)
    yield Row("Heaviest chapter before the engine, gzipped", f"{max(weights):.2f} MB")
    yield Row("Largest cumulative layout shift on opening", f"{max(shifts):.3f}")


def rows() -> Iterator[Row]:
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        yield from _steps(browser, "Chapters", CHAPTERS)
        yield from _steps(browser, "Decks", DECKS)
        yield from _weight(browser)
