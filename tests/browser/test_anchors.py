"""No two elements of a page share an id, so that each link has one place to land."""

from collections import Counter
from html.parser import HTMLParser

from tests.browser.site import HTML


class Ids(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.counts = Counter()
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        self.counts.update(value for name, value in attrs if name == "id")


def test_ids_are_unique_on_every_page():
    pages = [
        path for kind in ("book", "slides", "source") for path in HTML.glob(f"{kind}/**/*.html")
    ]
    assert pages
    repeated = [
        (path.name, name)
        for path in pages
        for name, count in Ids(path.read_text("utf-8")).counts.items()
        if count > 1
    ]
    assert repeated == []
