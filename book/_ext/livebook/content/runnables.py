"""Every cell that is not part of an explorable or an exercise can be run and edited in the page."""

from pathlib import PurePosixPath

from lib.cells.footprint import footprint
from livebook.markup import data_script, raw
from livebook.notebook import Cell


def make_runnable(page: str, cells: list[Cell]) -> None:
    prefix = f"cell-{PurePosixPath(page).name}-"
    # The other cells that define names travel with the next runnable one, which may use them.
    between: list[str] = []
    for cell in cells:
        if cell.key:
            opening = raw(f'<div class="runnable" id="{prefix}{cell.key}" data-state="still">')
            data = data_script({"source": cell.source, "prefix": prefix, "before": between})
            cell.node[:] = [opening, data, *cell.node.children, raw("</div>")]
            between = []
        elif footprint(cell.source).may_set:
            between.append(cell.source)
