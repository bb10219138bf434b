"""Takes out of each page what Jupyter Book and its theme always put in, and we cannot use."""

from pathlib import Path
from typing import Any

from docutils import nodes
from myst_nb.sphinx_ext import add_global_html_resources
from sphinx.application import Sphinx
from sphinx.config import Config

# Thebe and saved widgets need a server. The two style sheets would restyle our statements.
UNWANTED = ("thebe", "toggle", "widget-state", "proof.css", "exercise.css")


def drop_sources(app: Sphinx, config: Config) -> None:
    """The header would offer a page's raw source, which only this build can read."""
    config.html_theme_options["use_download_button"] = False
    config.html_copy_source = False


def drop_assets(app: Sphinx, page: str, template: str, context: dict[str, Any], *_: Any) -> None:
    for kind in ("script_files", "css_files"):
        context[kind][:] = [
            asset
            for asset in context[kind]
            if not any(name in f"{asset.filename}{asset.attributes}".lower() for name in UNWANTED)
        ]


def drop_thebe_settings(app: Sphinx, doctree: nodes.document, page: str) -> None:
    for node in list(doctree.findall(nodes.raw)):
        if node.astext().lstrip().startswith(('<script type="text/x-thebe', "<script>kernelName")):
            node.parent.remove(node)


def empty_icon_script(app: Sphinx, error: Exception | None) -> None:
    """The theme ships its icons twice: as a font, and as 1.5 MB of script. The font is enough."""
    scripts = Path(app.outdir, "_static", "scripts")
    if scripts.exists():
        (scripts / "fontawesome.js").write_text("")
        (scripts / "fontawesome.js.map").unlink(missing_ok=True)


def copy_notebook_styles(app: Sphinx, *_: object) -> None:
    """MyST-NB would do it last, so that only a second build put the file's checksum in links."""
    add_global_html_resources(app, None)


def setup(app: Sphinx) -> None:
    app.connect("write-started", copy_notebook_styles)
    app.connect("config-inited", drop_sources)
    app.connect("html-page-context", drop_assets, priority=900)
    app.connect("doctree-resolved", drop_thebe_settings, priority=900)
    app.connect("build-finished", empty_icon_script)
