"""How a still looks. Lengths are in inches, at 100 CSS pixels to the inch."""

from typing import Any

from lib.display import fonts

TEXT_LINE, LETTER = 0.19, 0.073
FONT_SIZE = 9
INK = "#22262c"
STYLE: Any = {
    "font.family": fonts.USUAL,
    "font.size": FONT_SIZE,
    "text.color": INK,
    "text.parse_math": False,  # a reader's dollar sign is a dollar sign
    "axes.labelcolor": INK,
    "axes.edgecolor": "#8a919b",
    "axes.facecolor": "white",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titley": 1.0,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "grid.color": "#e8eaed",
    "lines.scale_dashes": False,
}
