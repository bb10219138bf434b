"""nbval compares only text. This has it compare the data of the charts too."""

from collections.abc import Generator
from typing import Any

import pytest
from nbval.plugin import IPyNbCell

from lib.charts.sketch import Sketch, changed_marks


def pytest_configure() -> None:
    # The first import on a machine may say on stderr that it is listing the fonts.
    import matplotlib.font_manager  # noqa: F401


def sketch_of(outputs: list[Any]) -> Sketch:
    charts = (output for output in outputs if "sketch" in output.get("metadata", {}))
    return {
        f"chart {number}, mark {mark}": numbers
        for number, chart in enumerate(charts)
        for mark, numbers in chart["metadata"]["sketch"].items()
    }


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None]:
    yield
    # A chart of what zlib makes differs from one zlib to another. Its words are still compared.
    if isinstance(item, IPyNbCell) and item.options["check"] and "zlib." not in item.cell.source:
        changed = changed_marks(sketch_of(item.cell.outputs), sketch_of(item.test_outputs))
        if changed:
            item.raise_cell_error(f"Cell outputs differ in the data of {'; '.join(changed)}")
