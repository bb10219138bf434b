"""Numbers as a chart's note or table writes them."""

import math


def written(value: float, digits: int = 4) -> str:
    """With this many digits, or all of those before the point. What is missing is left blank.

    >>> from lib.charts.wording import written
    >>> [written(value) for value in (2 / 3, -123456.7, float("inf"), float("nan"))]
    ['0.6667', '−123,457', '∞', '']
    """
    if math.isnan(value):
        return ""
    whole = 10 ** (digits - 1) <= abs(value) < 1e15
    text = f"{value:,.0f}" if whole else f"{value:,.{digits}g}"
    return text.replace("inf", "∞").replace("-", "−")
