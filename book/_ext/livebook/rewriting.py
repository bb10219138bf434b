"""Keeps right, from one build to the next, what pages take from each other or leave beside them."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from livebook.tools import digest


def kept(env: Any, name: str) -> dict[str, Any]:
    """What each page has noted under this name. It is forgotten when the page is read again."""
    return vars(env).setdefault("livebook_kept", {}).setdefault(name, {})


def rewrite_some_on_change(
    app: Sphinx, name: str, drawn_on: Callable[[Any], dict[str, object]]
) -> None:
    """Writes a page again when what it draws on is not as it was when it was last written."""
    record = Path(app.doctreedir, f"{name}.json")
    versions: dict[str, str] = {}

    def outdated(app: Sphinx, env: Any) -> list[str]:
        versions.update({page: digest([], repr(facts)) for page, facts in drawn_on(env).items()})
        written = json.loads(record.read_text()) if record.exists() else {}
        # If this build is killed, nothing is known about the pages that it set out to write.
        unchanged = dict(versions.items() & written.items())
        _write_whole(app, record, json.dumps(unchanged))
        return sorted(versions.keys() - unchanged.keys())

    def finished(app: Sphinx, error: Exception | None) -> None:
        if not error:
            _write_whole(app, record, json.dumps(versions))

    # Once chapters, results and exercises have their numbers.
    app.connect("env-get-updated", outdated, priority=900)
    app.connect("build-finished", finished)


def rewrite_on_change(app: Sphinx, name: str, shared: Callable[[Any], object]) -> None:
    """The same, for something that every page draws on."""

    def for_all(env: Any) -> dict[str, object]:
        return dict.fromkeys(env.found_docs, digest([], repr(shared(env))))

    rewrite_some_on_change(app, name, for_all)


def _write_whole(app: Sphinx, path: Path, text: str) -> None:
    """A build that is killed leaves the old file or the new one, and never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = Path(app.doctreedir, f"draft-{os.getpid()}")
    draft.write_text(text, "utf-8")
    draft.move(path)


def save_notes(app: Sphinx, name: str, page: str, notes: object) -> None:
    """Keeps what was found while a page was written, for builds that do not write it again."""
    _write_whole(app, Path(app.doctreedir, name, f"{page}.json"), json.dumps(notes))


def saved_note(app: Sphinx, name: str, page: str) -> Any:
    return json.loads(Path(app.doctreedir, name, f"{page}.json").read_text())


def saved_notes(app: Sphinx, name: str) -> dict[str, Any]:
    """Those of every page, in reading order."""
    pages = (page for page in app.env.collect_relations() if page in app.env.found_docs)
    return {page: saved_note(app, name, page) for page in pages}


def ship_part(app: Sphinx, name: str, part: object) -> Path:
    """Writes a script that a page can load by this name."""
    path = Path(app.outdir, "_static", f"{name}.js")
    data = json.dumps(part, separators=(",", ":"))
    _write_whole(app, path, f"bookProvide({json.dumps(name)}, {data});\n")
    return path


def keep_only(folder: Path, wanted: set[Path]) -> None:
    for path in list(folder.rglob("*")):
        if path.is_file() and path not in wanted:
            path.unlink()


def forget(app: Sphinx, env: Any, page: str) -> None:
    for notes in vars(env).get("livebook_kept", {}).values():
        notes.pop(page, None)


def setup(app: Sphinx) -> None:
    app.connect("env-purge-doc", forget)
