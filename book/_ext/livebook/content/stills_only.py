"""What a page says when its script does not run: in an old browser, or with JavaScript off."""

from typing import Any

from sphinx.application import Sphinx

MESSAGE = (
    '<p class="stills-only"{}>This browser cannot move the figures or check your answers.'
    " That needs JavaScript, and at least Chrome or Edge 111, Firefox 121 or Safari 16.4.</p>"
)
# Any browser can run this much, even one that cannot parse the page's own script.
NOTICE = (
    f"<noscript>{MESSAGE.format('')}</noscript>{MESSAGE.format(' hidden')}"
    '<script>addEventListener("load", function () { document.querySelector(".stills-only").hidden'
    ' = document.documentElement.classList.contains("alive"); });</script>'
)


def add_notice(app: Sphinx, page: str, template: str, context: dict[str, Any], *_: Any) -> None:
    body = context.get("body", "")
    if 'class="explorable"' in body or 'class="checker"' in body:
        context["body"] = NOTICE + body


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", add_notice)
