"""The built book, and the things that a reader does to it."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

from lib import explore
from lib.page import define
from tests.browser.moves import MOVES
from tests.notebooks import CHECKS, PROBLEMS, ROOT, explorables_of

HTML = Path(os.environ.get("BOOK_HTML", ROOT / "_build" / "html"))
PATIENCE = 90_000  # milliseconds: these tests check what happens, not how fast
LOCAL = ("file:", "data:", "blob:", "http://127.0.0.1:")


class Watched:
    """A fresh browser profile with one page. Any more tabs are watched too."""

    def __init__(self, browser, **options):
        self.context = browser.new_context(
            **{"viewport": {"width": 1280, "height": 800}, **options}
        )
        self.context.set_default_timeout(PATIENCE)
        self.problems = []

    def __enter__(self):
        self.context.on("page", self._watch)
        return self.context.new_page()

    def _watch(self, page):
        report = self.problems.append
        page.on("console", lambda message: message.type == "error" and report(message.text))
        page.on("pageerror", report)
        page.on("request", lambda request: request.url.startswith(LOCAL) or report(request.url))

    def __exit__(self, failure, *_):
        self.context.close()
        assert failure or not self.problems, self.problems


def address(source):
    """The built page of a source file, as a double-click would open it."""
    return (HTML / (ROOT / source).relative_to(ROOT)).with_suffix(".html").as_uri()


def without_python(page):
    """Starting Python is the business of other tests."""
    page.context.route("**/engine.js*", lambda route: route.fulfill(body=""))


def problem(label):
    """The notebook that holds an exercise or a quick check, and the problem itself."""
    found = ((path, each) for path in PROBLEMS for each in PROBLEMS[path] + CHECKS[path])
    return next((path, each) for path, each in found if each.label == label)


def native(source, name):
    """An explorable as Python runs it outside the browser."""
    return define(explorables_of(ROOT / source)[name])


def reach(page, label):
    """The thing with this label, on the screen, even if an optional section had it folded away."""
    root = page.locator(f"#{label}")
    for fold in page.locator("details.optional", has=root).all():
        if fold.get_attribute("open") is None:
            fold.locator("summary").first.click()
    root.scroll_into_view_if_needed()
    return root


def figure(page, name):
    return reach(page, f"explore-{name.replace('_', '-')}")


def move(root, name, control):
    """Change a control as a reader would, and return its new value."""
    return MOVES[type(control)](root.locator(f'[data-name="{name}"]'), control)


def sliders(explorable):
    return {name: c for name, c in explorable.controls.items() if type(c) is explore.Slider}


def settled(explorable, state="live"):
    """The chart that an explorable shows, once it has answered every change."""
    explorable.scroll_into_view_if_needed()
    expect(explorable).to_have_attribute("aria-busy", "false")
    status = explorable.locator(".status")
    assert explorable.get_attribute("data-state") == state, status.inner_text()
    return explorable.evaluate("root => root.description")


def select_code(root):
    editor = root.locator(".cm-content")
    root.scroll_into_view_if_needed()
    editor.click()
    editor.press("ControlOrMeta+a")


def paste_code(root, code):
    """Replace what is in the editor at a stroke, where the keys are not what is tested."""
    select_code(root)
    root.page.keyboard.insert_text(code)


def write_code(root, code):
    """Replace what is in the editor, one key at a time."""
    select_code(root)
    keyboard = root.page.keyboard
    for number, line in enumerate(code.split("\n")):
        if number:
            keyboard.press("Enter")
            keyboard.press("Shift+Home")  # the editor's guess at the indentation
        keyboard.press("Delete")
        keyboard.type(line)


def code_in(root):
    return "\n".join(root.locator(".cm-line").all_text_contents())


def press(root, name):
    root.get_by_role("button", name=name, exact=True).click()


def raw_markup(root):
    """TeX or Markdown that has reached the reader unrendered."""
    prose = root.evaluate("""root => {
        const copy = root.cloneNode(true);
        const verbatim = ".katex, mjx-container, script, noscript, pre, code, .cm-editor, .sig";
        for (const node of copy.querySelectorAll(verbatim)) node.remove();
        return copy.textContent;
    }""")
    return re.findall(r".{0,20}(?:\$|\\|:::|\{prf|\*\*).{0,20}", prose)
