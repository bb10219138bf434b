"""Python in the page: its start, the cells that a reader can run, and the training of a network."""

import functools
import http.server
import statistics
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from benchmarks.pages import CHAPTERS, ROOT, SITE, fresh_page
from benchmarks.row import Row, duration
from scripts import chromium

OPENED = SITE / "book/chapters/04-convergence.html"
TRAINED = SITE / "book/chapters/20-network.html"
STARTS = 5
LIVE = ".explorable[data-state=live][aria-busy=false]"

FIRST_MOVE = """async () => {
    const root = document.querySelector(".explorable"), input = root.querySelector("[type=range]");
    const before = root.description, when = async (done) => {
        while (!done()) await new Promise((resolve) => setTimeout(resolve, 5));
        return performance.now() / 1000;
    };
    input.value = 0;
    input.dispatchEvent(new Event("input"));
    const answered = await when(() => root.description !== before);
    const live = await when(() => root.ariaBusy === "false");
    if (root.dataset.state !== "live") throw new Error(root.querySelector(".status").textContent);
    const [paint] = performance.getEntriesByName("first-contentful-paint");
    return [paint.startTime / 1000, answered, live];
}"""
PLAIN_START = """async (wheel) => {
    const {loadPyodide} = await import("/book/_web/node_modules/pyodide/pyodide.mjs");
    const python = await loadPyodide();
    await python.loadPackage(wheel);
    python.runPython("import numpy.random");
    return performance.now() / 1000;
}"""
RUN = """async (root) => {
    const start = performance.now();
    [...root.querySelectorAll("button")].find((button) => button.textContent === "Run").click();
    await new Promise((resolve) => new MutationObserver(resolve).observe(root, {attributeFilter: ["data-state"]}));
    if (root.dataset.state !== "live") throw new Error(`${root.id} did not run`);
    root.getBoundingClientRect();
    return (performance.now() - start) / 1000;
}"""  # noqa: E501
PLAY = """async (root) => {
    const start = performance.now(), play = root.querySelector(".play"), seen = new Set();
    play.click();
    do {
        await new Promise(requestAnimationFrame);
        seen.add(root.description.note);
    } while (play.textContent === "Pause" || root.ariaBusy === "true");
    if (!root.description.note.includes("1,000 steps")) throw new Error("Play stopped early");
    return [(performance.now() - start) / 1000, seen.size];
}"""
JUMP_TO_THE_END = """async (root) => {
    const start = performance.now(), input = root.querySelector("[type=range]");
    input.value = input.max;
    input.dispatchEvent(new Event("input"));
    while (root.ariaBusy === "true") await new Promise(requestAnimationFrame);
    return (performance.now() - start) / 1000;
}"""


@contextmanager
def _served(folder: Path) -> Iterator[str]:
    class Quiet(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_: object) -> None:
            pass

    handler = functools.partial(Quiet, directory=str(folder))
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def _start(browser: Browser) -> Iterator[Row]:
    wheel = next((ROOT / "_build" / "web").glob("numpy*.whl")).relative_to(ROOT)
    ours, plain = [], []
    with _served(ROOT) as host:
        for _ in range(STARTS):
            with fresh_page(browser) as page:
                page.goto(f"{host}/{OPENED.relative_to(ROOT)}", wait_until="domcontentloaded")
                ours.append(page.evaluate(FIRST_MOVE))
            with fresh_page(browser) as page:
                page.goto(f"{host}/docs/")
                plain.append(page.evaluate(PLAIN_START, f"{host}/{wheel}"))
    paint, answer, live = map(statistics.median, zip(*ours, strict=True))
    baseline, what = statistics.median(plain), "From opening chapter 4 to"
    yield Row(f"{what} its first paint", duration(paint))
    yield Row(f"{what} the answer to a slider", duration(answer))
    yield Row(
        f"{what} Python being live",
        f"{duration(live)}, {live / baseline:.2f}× as long",
        f"a plain Pyodide and NumPy start: {duration(baseline)}",
    )


def _runs(browser: Browser) -> Iterator[Row]:
    firsts: list[float] = []
    later: dict[str | None, float] = {}
    for chapter in CHAPTERS:
        with fresh_page(browser) as page:
            page.goto(chapter.as_uri())
            page.locator("details.optional").evaluate_all("all => all.forEach(f => f.open = true)")
            page.locator(".explorable").first.scroll_into_view_if_needed()
            page.wait_for_selector(LIVE)
            first, *others = page.locator(".runnable").all()
            firsts.append(first.evaluate(RUN))
            later |= {root.get_attribute("id"): root.evaluate(RUN) for root in others}
    yield Row(
        "A page's first Run, which starts the reader's own Python, median",
        duration(statistics.median(firsts)),
    )
    (worst, cell), *rest = sorted(((time, key) for key, time in later.items()), reverse=True)[:3]
    what = f"Any later Run, with the cells above, over {len(later)} cells"
    yield Row(f"{what}, median", duration(statistics.median(later.values())))
    then = "".join(f"; {key}: {duration(time)}" for time, key in rest)
    yield Row(f"{what}, worst", duration(worst), f"{cell}{then}")


def _training(browser: Browser) -> Iterator[Row]:
    results = []
    for action in (PLAY, JUMP_TO_THE_END):
        with fresh_page(browser) as page:
            page.goto(f"{TRAINED.as_uri()}#explore-watch-it-learn")
            results.append(page.locator(f"#explore-watch-it-learn{LIVE}").evaluate(action))
    (played, drawings), jumped = results
    yield Row(
        "Play, as chapter 20's network trains for 1,000 steps",
        f"{duration(played)}, with {drawings} drawings",
        f"straight to the last: {duration(jumped)}",
    )


def rows() -> Iterator[Row]:
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        yield from _start(browser)
        yield from _runs(browser)
        yield from _training(browser)
