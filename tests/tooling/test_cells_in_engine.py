"""Every runnable cell, asked for as its Run button asks, against its output from Jupyter."""

import json
from pathlib import Path

import pytest
from livebook import assets
from livebook.tools import run

from lib.cells.footprint import footprint
from lib.cells.keys import keys_of
from lib.charts.sketch import changed_marks
from tests.notebooks import CELLS, PATHS

# A stored chart keeps only a sketch of its data, so the reply gets one too.
PROGRAM = """
import json
from lib import page
from lib.charts import Chart
from lib.charts.sketch import sketch

describe = Chart.describe
Chart.describe = lambda c: {**describe(c), "text": repr(c), "sketch": sketch(c.panels)}
for sources in REQUESTS:
    print(page.respond_in_json(json.dumps({"task": "run", "sources": sources, "edited": []})))
"""


def sources_down_to(path, place):
    """As in the page, a cell that cannot be run there counts only if it sets a name."""
    cells, keys = CELLS[path][: place + 1], keys_of(CELLS[path])
    code = ((at, cell.source) for at, cell in enumerate(cells) if cell.cell_type == "code")
    return [source for at, source in code if at in keys or footprint(source).may_set]


@pytest.fixture(scope="module")
def replies():
    assets.make_python()
    # From the bottom up and in one Python, so that anything a later cell left behind would show.
    cells = [(path, place) for path in PATHS for place in sorted(keys_of(CELLS[path]))][::-1]
    program = f"REQUESTS = {[sources_down_to(*cell) for cell in cells]!r}\n{PROGRAM}"
    script = Path(__file__).with_name("in_engine.mjs")
    printed = run("node", script, assets.STATIC, stdin=program)
    return dict(zip(cells, map(json.loads, printed.splitlines()), strict=True))


def differences(cell, reply):
    printed, chart = "", None
    for output in cell.outputs:
        if "sketch" in output.get("metadata", {}):
            chart = output
        else:
            printed += output.text if "text" in output else output.data["text/plain"] + "\n"
    if "error" in reply or "blocked_by" in reply or reply["spent"]:
        yield reply
    elif reply["output"] != printed:
        yield reply["output"], printed
    elif bool(chart) != ("chart" in reply):
        yield "only one has a chart"
    elif chart:
        yield from changed_marks(chart.metadata["sketch"], reply["chart"]["sketch"])
        if reply["chart"]["text"] != chart.data["text/plain"]:
            yield reply["chart"]["text"], chart.data["text/plain"]


def test_every_cell_shows_its_stored_output(replies):
    assert len(replies) > 200
    faults = {
        (path.name, place): found
        for (path, place), reply in replies.items()
        if (found := list(differences(CELLS[path][place], reply)))
    }
    assert faults == {}
