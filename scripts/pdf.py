"""Print the built book: `python -m scripts.pdf`."""

from pathlib import Path

from playwright.sync_api import Page, sync_playwright
from pypdf import PdfReader

from scripts import chromium, print_edition

BUILD = Path(__file__).parents[1] / "_build"
MOST_PRINTS = 4

FIT_TO_PAGE = """async () => {
    await Promise.all([...document.fonts].map((font) => font.load()));
    document.body.classList.remove("drawing-charts");
    const formulas = [...document.querySelectorAll(".formula")];
    const scales = formulas.map((node) => node.clientWidth / node.scrollWidth);
    formulas.forEach((node, i) => scales[i] < 1 && (node.firstChild.style.zoom = 0.98 * scales[i]));
}"""
NUMBER_CONTENTS = """pages => {
    for (const node of document.querySelectorAll("[data-page-of]"))
        node.textContent = pages[node.dataset.pageOf];
}"""


def _print(page: Page, source: Path, pdf: Path, numbers: dict[str, int]) -> dict[str, int]:
    """Print with these page numbers written in, and return the page on which each anchor fell."""
    # Chromium breaks pages a little differently when it prints one document a second time.
    page.goto(source.resolve().as_uri(), timeout=0)
    page.evaluate(FIT_TO_PAGE)
    if numbers:
        page.evaluate(NUMBER_CONTENTS, numbers)
    page.pdf(path=pdf, prefer_css_page_size=True, outline=bool(numbers), tagged=bool(numbers))
    reader = PdfReader(pdf)
    return {
        name.removeprefix("/"): (reader.get_destination_page_number(place) or 0) + 1
        for name, place in reader.named_destinations.items()
    }


def print_book(page: Page, site: Path, pdf: Path) -> None:
    pdf.parent.mkdir(parents=True, exist_ok=True)
    source = pdf.with_suffix(".html")
    source.write_text(print_edition.document(site), "utf-8")
    # Chromium cannot put page numbers into a table of contents, so a first print finds them.
    # They can move a line, and with it a heading, so print until nothing has moved.
    numbers: dict[str, int] = {}
    for _ in range(MOST_PRINTS):
        written, numbers = numbers, _print(page, source, pdf, numbers)
        if written == numbers:
            source.unlink()
            return
    raise RuntimeError(f"the page numbers of {pdf} still move after {MOST_PRINTS} prints")


if __name__ == "__main__":
    with sync_playwright() as playwright:
        target = BUILD / "pdf" / "what-comes-next.pdf"
        print_book(chromium.launch(playwright).new_page(), BUILD / "html", target)
        print("wrote", target)
