"""One-call charts of a :class:`lib.Game`.

Each function returns a :class:`lib.charts.Chart`, which draws itself at the end of a notebook
cell and has a ``save`` method for scripts.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lib._core.checks import Floats, numbers, whole_number
from lib._core.ties import leaders
from lib.charts import Chart, Line, Panel, Points, Rule
from lib.charts.marks import MAX_POINTS, Mark
from lib.charts.styles import SPARE_COLOURS
from lib.charts.wording import written
from lib.experts import Game

__all__ = ["lead", "overview", "predictions", "regret", "weights"]

MAX_LINES = len(SPARE_COLOURS)
MAX_NAME = 30


class _View(NamedTuple):
    panel: Panel
    alt: str
    note: str


def weights(game: Game, *, names: Sequence[str] | None = None) -> Chart:
    """The weight of each expert in each round, with a gap where that expert is absent.

    Of more than six experts, it draws the five with most weight on average, and the others' total.

    :param names: what to call the experts, by default the game's own names.

    >>> import lib
    >>> lib.plots.weights(lib.adahedge([[0, 1]])).note
    'Next round, expert 1 has the largest weight, 0.80.'
    """
    return _chart(game, _weights(_played(game), names))


def regret(game: Game) -> Chart:
    """The regret after each round, and its bound if the game has one.

    >>> import lib
    >>> lib.plots.regret(lib.adahedge([[0, 1]])).note
    'The regret ends at 0.5, and its bound at 1.'
    """
    return _chart(game, _regret(_played(game)))


def predictions(game: Game, *, last: int | None = None, coordinate: int | None = None) -> Chart:
    """The predictions and the outcomes.

    For distributions over symbols, it draws the probability given to the symbol that came.

    :param last: how many of the latest rounds to draw, by default all.
    :param coordinate: which entry of a vector prediction to draw, by default the first. For a
        distribution it is a symbol, whose probability is drawn with the rounds in which it came.

    >>> import lib
    >>> lib.plots.predictions(lib.combine([[10, 20]], [12])).note
    'The mean loss over the whole game is 9.'
    """
    return _chart(game, _predictions(_played(game), last, coordinate))


def overview(
    game: Game,
    *,
    names: Sequence[str] | None = None,
    last: int | None = None,
    coordinate: int | None = None,
) -> Chart:
    """:func:`weights`, :func:`regret` and, if the game has any, :func:`predictions`.

    >>> import lib
    >>> len(lib.plots.overview(lib.combine([[10, 20]], [12])).panels)
    3
    """
    views = [_weights(_played(game), names), _regret(game)]
    if game.predictions is not None:
        views.append(_predictions(game, last, coordinate))
    return _chart(game, *views)


def lead(game: Game, rivals: Mapping[str, ArrayLike]) -> Chart:
    """Each rival's total loss minus the forecaster's. Above zero, the forecaster is ahead.

    :param rivals: the loss in each round, by name. Those from :func:`lib.experts.baselines` are
        scored by the game's loss, whichever they were made with.

    >>> import lib
    >>> lib.plots.lead(lib.combine([[10, 20]], [12]), {"a guess": [25]}).note
    'Mean loss: forecaster 9, a guess 25.'
    """
    t = _rounds(_played(game))
    if not hasattr(rivals, "items"):
        raise TypeError(f"rivals is a {type(rivals).__name__}: pass a dict of losses by name")
    marks, means = [], [f"forecaster {written(game.losses.mean())}"]
    for name, values in rivals.items():
        if hasattr(values, "under") and game.loss is not None:
            values = values.under(game.loss)
        losses = numbers(values, f"rivals[{name!r}]", ndim=1, infinite=True)
        if len(losses) != len(t):
            raise ValueError(
                f"rivals[{name!r}] has {len(losses)} losses: give one for each of {len(t)} rounds"
            )
        with np.errstate(invalid="ignore"):  # both totals may be infinite
            marks += _curve(t, losses.cumsum() - game.cumulative_loss, f"over {name}")
        means.append(f"{name} {written(losses.mean())}")
    panel = _panel(t, *marks, Rule(y=0), y="forecaster's lead in total loss")
    alt = "The forecaster's lead over each rival, round by round."
    return _chart(game, _View(panel, alt, f"Mean loss: {', '.join(means)}."))


def _played(game: Game) -> Game:
    if not isinstance(game, Game):
        raise TypeError(f"game is a {type(game).__name__}: pass a Game, such as lib.combine gives")
    if not len(game.losses):
        raise ValueError("game has no rounds, so there is nothing to draw")
    return game


def _rounds(game: Game) -> Floats:
    return np.arange(1.0, len(game.losses) + 1)


def _chart(game: Game, *views: _View) -> Chart:
    notes = [view.note for view in views]
    if game.index is not None and not np.issubdtype(np.asarray(game.index).dtype, np.integer):
        first, last = (str(game.index[row]).removesuffix(" 00:00:00") for row in (0, -1))
        n = len(game.index)
        notes.append(f"Round 1 is {first}" + (f", and round {n:,} is {last}." if n > 1 else "."))
    alt = " ".join(view.alt for view in views)
    return Chart(*(view.panel for view in views), alt=alt, note=" ".join(notes))


def _panel(t: Floats, *marks: Mark, y: str, ylim: tuple[float, float] | None = None) -> Panel:
    # An axis that spanned less than two rounds would be given ticks between them.
    xlim = (t[0] - 0.9, t[-1] + 0.9) if len(t) <= 2 else None
    return Panel(*marks, x="round", y=y, xlim=xlim, ylim=ylim)


def _curve(t: Floats, y: Floats, label: str, role: str | None = None) -> list[Line | Points]:
    """A line, with a point for each value that has no neighbour to be joined to."""
    shown = np.isfinite(y)
    joined = np.append(shown[1:], False) | np.append(False, shown[:-1])
    alone = np.flatnonzero(shown & ~joined)
    marks: list[Line | Points] = [Line(t, y, label, role)] if (shown & joined).any() else []
    if alone.size:
        alone = alone[:: 1 + (alone.size - 1) // MAX_POINTS]
        marks.append(Points(t[alone], y[alone], label, role))
    return marks


def _labels(game: Game, given: Sequence[str] | None) -> list[str]:
    """Names short enough for a legend, and all different, since a label fixes a colour."""
    full = game.names if given is None else [str(name) for name in given]
    if len(full) != len(game.names) or isinstance(given, str):
        raise ValueError(f"names is {given!r}: give one for each of {len(game.names)} experts")
    names = [name if len(name) <= MAX_NAME else f"{name[: MAX_NAME - 1]}…" for name in full]
    uses = Counter(names)
    return [name if uses[name] == 1 else f"{name} ({i + 1})" for i, name in enumerate(names)]


def _weights(game: Game, names: Sequence[str] | None) -> _View:
    t, labels = _rounds(game), _labels(game, names)
    order = np.argsort(-game.weights.mean(axis=0), kind="stable")
    drawn, others = np.split(order, [MAX_LINES - 1 if len(order) > MAX_LINES else MAX_LINES])
    marks = []
    for i in np.sort(drawn):
        present = True if game.present is None else game.present[:, i]
        marks += _curve(t, np.where(present, game.weights[:, i], np.nan), labels[i])
    if others.size:
        total = game.weights[:, others].sum(axis=1)
        marks += _curve(t, total, f"the other {others.size:,}", "guide")
    upcoming = game.next_weights
    first = np.flatnonzero(leaders(-upcoming))
    who = f"{labels[first[0]]} has" if len(first) == 1 else f"{len(first):,} experts share"
    size = f"{upcoming.max():.2f}" if upcoming.max() >= 0.1 else f"{upcoming.max():.2g}"
    note = f"Next round, {who} the largest weight, {size}."
    if game.present is not None:
        note += " An expert's line breaks off during an absence."
    panel = _panel(t, *marks, y="weight", ylim=(-0.02, 1.02))
    return _View(panel, "The weights of the experts, round by round.", note)


def _regret(game: Game) -> _View:
    t = _rounds(game)
    marks = _curve(t, game.regret, "regret", "forecaster")
    alt, note = "The regret to the best expert", f"The regret ends at {written(game.regret[-1])}"
    if game.bound is None:
        note += "; no bound is known for this game"
    else:
        marks += _curve(t, game.bound, "bound", "bound")
        alt += ", with its bound"
        note += f", and its bound at {written(game.bound[-1])}"
    return _View(_panel(t, *marks, Rule(y=0), y="regret"), f"{alt}.", f"{note}.")


def _predictions(game: Game, last: int | None, coordinate: int | None) -> _View:
    if game.predictions is None or game.outcomes is None:
        raise ValueError("game has only losses: play it on advice and outcomes to get predictions")
    if last is not None and whole_number(last, "last") == 0:
        raise ValueError("last is 0: draw at least one round, or leave it out to draw all")
    rows = slice(-last if last else None, None)
    predicted, observed, axis = _one_number_a_round(game.predictions, game.outcomes, coordinate)
    t = _rounds(game)[rows]
    marks = _curve(t, predicted[rows], "prediction", "forecaster")
    alt = f"The {axis}, round by round."
    if observed is not None:
        outcome = Points if len(t) <= MAX_POINTS else Line
        marks.insert(0, outcome(t, observed[rows], "outcome", "truth"))
        alt = "The predictions and the outcomes, round by round."
    note = f"The mean loss over the whole game is {written(game.losses.mean())}."
    return _View(_panel(t, *marks, y=axis), alt, note)


def _one_number_a_round(
    predicted: Floats, observed: Floats, coordinate: int | None
) -> tuple[Floats, Floats | None, str]:
    """What to draw of the predictions, what of the outcomes, and the name of the axis."""
    if predicted.ndim == 1:
        if coordinate is not None:
            raise ValueError("coordinate was given, but the predictions are not vectors: omit it")
        return predicted, observed, "value"
    size = predicted.shape[1]
    k = 0 if coordinate is None else whole_number(coordinate, "coordinate")
    if k >= size:
        raise ValueError(f"coordinate is {k}, but it must be from 0 to {size - 1}")
    if observed.ndim == 2:
        return predicted[:, k], observed[:, k], f"coordinate {k}"
    distributions = predicted.min() >= 0 and np.allclose(predicted.sum(axis=1), 1)
    if not (distributions and np.isin(observed, np.arange(size)).all()):
        return predicted[:, k], observed, f"coordinate {k}"
    if coordinate is None:
        given = predicted[np.arange(len(observed)), observed.astype(np.intp)]
        return given, None, "probability given to the outcome"
    return predicted[:, k], 1.0 * (observed == k), f"probability of symbol {k}"
