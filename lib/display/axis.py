"""The scale, ticks and label of one axis of a still."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator

from lib.charts.marks import Description
from lib.display.style import LETTER

RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def _in_full(tick: float, _: object = None) -> str:
    return f"{tick:z,.9f}".rstrip("0").rstrip(".").replace("-", "−")


def _as_power(tick: float, _: object) -> str:
    digits, exponent = f"{tick:.9e}".split("e")
    power = f"{_in_full(float(digits))}×10{str(int(exponent)).translate(RAISED)}"
    return power.removeprefix("1×") if tick else "0"


def set_axis(axes: Axes, name: str, scale: Description) -> None:
    """Make the axis "x" or "y" fit the description, whatever chart it last showed."""
    axis = getattr(axes, f"{name}axis")
    set_scale, set_limits = (getattr(axes, f"set_{name}{part}") for part in ("scale", "lim"))
    low, high = scale["domain"]
    # An axis is never logarithmic while its limits may be negative.
    if axis.get_scale() == "log" and not scale["log"]:
        set_scale("linear")
    set_limits(low, high)
    if axis.get_scale() == "linear" and scale["log"]:
        set_scale("log")
    axis.set_label_text(scale["label"])
    axis.set_minor_locator(NullLocator())
    if scale["ticks"]:
        axis.set_ticks(*zip(*scale["ticks"], strict=True))
    else:
        within_decade = (1,) if high > 100 * low else (1, 2, 5)
        axis.set_major_locator(
            LogLocator(subs=within_decade, numticks=6)
            if scale["log"]
            else MaxNLocator(6, steps=[1, 2, 5, 10])
        )
        axis.set_major_formatter(FuncFormatter(_as_power if scale.get("powers") else _in_full))
    for tick in axis.majorTicks:
        # The axis's own label is placed by arithmetic, so these need not be measured for it.
        tick.label1.set_in_layout(False)


def slant_labels(axes: Axes, scale: Description, room: float) -> None:
    """Slant the names along the x axis if, and only if, they need more inches than this."""
    crowded = sum(LETTER * len(name) for _, name in scale["ticks"] or []) > room
    look: Any = (25, "anchor", "right") if crowded else (0, "default", "center")
    angle, mode, side = look
    for tick in axes.xaxis.majorTicks:
        tick.label1.set_rotation(angle)
        tick.label1.set_rotation_mode(mode)
        tick.label1.set_horizontalalignment(side)
