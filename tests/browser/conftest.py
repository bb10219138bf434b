"""A real browser, and pages that fail a test on any console error or outside request."""

import http.server
import threading

import pytest
from playwright.sync_api import expect, sync_playwright

from scripts import chromium
from scripts.fresh_copy import fresh_copy
from tests.browser.room import PROJECTORS
from tests.browser.site import HTML, PATIENCE, Watched

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    with Watched(browser) as page:
        yield page


@pytest.fixture
def projector(browser):
    with Watched(browser, viewport=PROJECTORS[0]) as page:
        yield page


@pytest.fixture
def copy(tmp_path):
    return fresh_copy(tmp_path / "my edition")


@pytest.fixture
def host():
    """A static host, with a copy of the book under any first folder: /one/, /two/ and so on."""

    class Editions(http.server.SimpleHTTPRequestHandler):
        def translate_path(self, path):
            self.directory = str(HTML)
            return super().translate_path("/" + path.split("/", 2)[-1])

        def log_message(self, *_):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Editions) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
