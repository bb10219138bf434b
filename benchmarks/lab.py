"""Explorables in JupyterLab: the kernel's share for all of them, and the round trip for some."""

import functools
import json
import statistics
import timeit
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.row import Row, duration
from lib.display import still
from lib.explore import Explorable
from lib.page import define
from scripts import chromium
from scripts.lab_server import after_run_all

CHAPTERS = Path(__file__).parents[1] / "book" / "chapters"

ARM = """(root) => {
    const start = new Promise((resolve) => addEventListener("keydown", resolve, {once: true, capture: true}));
    const before = root.querySelector("img").src;
    root.roundTrip = start.then((event) => new Promise((resolve) => {
        new MutationObserver(() => root.querySelector("img").src !== before && resolve((performance.now() - event.timeStamp) / 1000))
            .observe(root, {subtree: true, childList: true});
    }));
}"""  # noqa: E501


def _explorables() -> Iterator[Explorable]:
    for path in sorted(CHAPTERS.glob("*.ipynb")):
        cells = json.loads(path.read_text("utf-8"))["cells"]
        imports, *sources = ("".join(c["source"]) for c in cells if c["cell_type"] == "code")
        yield from (define(f"{imports}\n{code}") for code in sources if "@explorable" in code)


def _redraw(explorable: Explorable) -> float:
    """Each setting is new, so that nothing kept from the same picture can help."""
    figure = still.blank()

    def draw(**settings: object) -> None:
        still.png(explorable(**settings).describe(), figure)

    draw()
    moves = [
        {name: control.meant_by(move)}
        for name, control in explorable.controls.items()
        for move in control.first_moves()[:2]
    ]
    return statistics.median(
        timeit.timeit(functools.partial(draw, **move), number=1) for move in moves or [{}]
    )


def _round_trips() -> Iterator[float]:
    with sync_playwright() as playwright:
        page = chromium.launch(playwright).new_page()
        with after_run_all(page, CHAPTERS / "04-convergence.ipynb") as notebook:
            notebook.locator(".checker").nth(2).wait_for(state="attached")
            for root in notebook.locator(".explorable").all():
                for key in ["ArrowLeft", "ArrowRight"] * 5:
                    root.evaluate(ARM)
                    root.get_by_role("slider").first.press(key)
                    yield root.evaluate("root => root.roundTrip")


def rows() -> Iterator[Row]:
    times = [_redraw(explorable) for explorable in _explorables()]
    what = f"Redraw in the kernel, median over all {len(times)} explorables"
    yield Row(what, duration(statistics.median(times)), f"slowest {duration(max(times))}")
    trip = statistics.median(_round_trips())
    yield Row("Key press to new picture in chapter 4, median", duration(trip))
