"""The results of a game on a reader's table: in a sentence, side by side, and as a CSV file.

>>> import lib
>>> table = lib.read_table("day,sold,low,high\\n1,12,10,20\\n2,,11,21\\n", outcome="sold")
>>> lib.report.forecast(table, lib.combine(table.advice, table.outcomes))
'The next forecast of sold is 13.'
"""

import csv
import io
import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from lib._core.checks import Floats
from lib.charts import Results
from lib.charts.wording import written
from lib.experts import Game
from lib.tables import Table

__all__ = ["as_csv", "forecast", "standings"]

MOST_EXPERTS = 12
# A spreadsheet would start a formula here, if its habit is to split a line at semicolons.
FORMULA = re.compile(r"""(?<=;)(?=[\s"]*[-=+@])""")


def forecast(table: Table, game: Game) -> str:
    """The forecast for the round to come, or what the table lacks for one."""
    if not table.has_coming:
        return "For a forecast, add a last row with the experts' advice and a blank outcome."
    when = f", for {_date(table.coming_date)}," if np.asarray(table.dates).dtype.kind == "M" else ""
    value = _forecast(table, float(game.predict(table.coming)))
    return f"The next forecast of {table.outcome}{when} is {value}."


def standings(table: Table, game: Game, rivals: Mapping[str, Floats]) -> Results:
    """The mean loss of the forecaster, of each rival, and of the experts with most weight.

    An expert's mean is over the rounds in which it was present.
    """
    coming = table.coming if table.has_coming else np.full(len(table.experts), np.nan)
    ours = float(game.predict(coming)) if table.has_coming else np.nan
    rows = [["combined", written(game.losses.mean()), "", _forecast(table, ours)]]
    rows += [[f"baseline: {name}", written(each.mean()), "", ""] for name, each in rivals.items()]
    weights = _coming_weights(table, game)
    for i in np.argsort(-weights, kind="stable")[:MOST_EXPERTS]:
        losses = game.expert_losses[~np.isnan(table.advice[:, i]), i]
        mean = written(losses.mean()) if losses.size else ""
        rows.append([table.experts[i], mean, f"{weights[i]:.2f}", _forecast(table, coming[i])])
    n, N = len(table.labels), len(weights)
    caption = f"{n:,} round{'s' * (n > 1)}, {table.labels[0]} to {table.labels[-1]}"
    if N > MOST_EXPERTS:
        caption += f". Of {N} experts, these {MOST_EXPERTS} have most weight"
    return Results(["Who", "Mean loss", "Next weight", "Next forecast"], rows, caption=caption)


def as_csv(table: Table, game: Game, rivals: Mapping[str, Floats]) -> str:
    """A row for each round, and one for the round to come.

    Each of the table's names follows a word of ours, so no spreadsheet takes it for a formula.
    """
    n = len(table.outcomes)
    rounds = n + table.has_coming
    predictions, weights = np.asarray(game.predictions), game.weights
    if table.has_coming:
        predictions = np.append(predictions, game.predict(table.coming))
        weights = np.vstack([weights, _coming_weights(table, game)])
    dates = [] if table.dates is None else [*table.dates, table.coming_date][:rounds]
    columns: dict[str, Any] = {"round": range(1, rounds + 1)}
    if dates:
        columns["date"] = map(_date, dates)
    numbers = {
        f"outcome: {table.outcome}": table.outcomes,
        "forecast": predictions,
        "loss": game.losses,
        "regret": game.regret,
        **({} if game.bound is None else {"bound": game.bound}),
        **{f"loss of baseline: {name}": losses for name, losses in rivals.items()},
        **{f"weight: {name}": each for name, each in zip(table.experts, weights.T, strict=True)},
    }
    for name, values in numbers.items():
        blanks = [""] * (rounds - len(values))
        columns[name] = [f"{value:.12g}" for value in values.tolist()] + blanks
    # Without this mark, Excel would not read the names as UTF-8.
    file = io.StringIO()
    file.write("\ufeff")
    csv.writer(file, quoting=csv.QUOTE_ALL).writerow(FORMULA.sub("'", name) for name in columns)
    csv.writer(file).writerows(zip(*columns.values(), strict=True))
    return file.getvalue()


def _coming_weights(table: Table, game: Game) -> Floats:
    """The weights among those who are present. Each is the forecast if it alone says 1."""
    if not (table.has_coming and np.isnan(table.coming).any()):
        return game.next_weights
    return np.array([game.predict(one + 0 * table.coming) for one in np.eye(len(table.experts))])


def _date(date: Any) -> str:
    if isinstance(date, np.datetime64):
        return str(date).removesuffix(".000000").replace("T", " ")
    return f"{date:.15g}"


def _forecast(table: Table, value: float) -> str:
    """With digits enough to tell apart outcomes that are large and close together."""
    spread = np.ptp(table.outcomes)
    extra = np.log10(abs(value) / spread) if spread and abs(value) > spread else 0
    return written(value, min(4 + int(extra), 15))
