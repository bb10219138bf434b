import io
import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from lib.charts import Band, Bars, Chart, Heatmap, Labels, Line, Panel, Points, Rule, lines
from lib.charts.styles import COLOURS
from lib.display import still


def described(*marks, **options):
    return Chart(Panel(*marks, **options), alt="A test.").describe()["panels"][0]


def test_what_an_axis_cannot_show_becomes_a_gap():
    panel = described(Line([1, 2, 3, 4, 5], [1, np.nan, np.inf, 0, 100]), ylog=True)
    assert panel["marks"][0]["paths"][0]["y"] == [1, None, None, None, 100]
    assert np.log10(panel["y"]["domain"]) == pytest.approx([-0.08, 2.08])


def test_a_million_points_are_thinned_without_losing_a_spike_or_an_end():
    y = np.zeros(10**6)
    y[[123_456, 654_321, -1]] = 7, -3, 1
    path = described(Line(np.arange(10**6), y))["marks"][0]["paths"][0]
    kept = dict(zip(path["x"], path["y"], strict=True))
    assert len(kept) < 1000
    assert [kept[x] for x in (0, 123_456, 654_321, 999_999)] == [0, 7, -3, 1]


def test_thinning_on_a_log_axis_keeps_the_early_points():
    x = np.arange(10**5)
    assert described(Line(x, x), xlog=True)["marks"][0]["paths"][0]["x"][:4] == [None, 1, 2, 3]


def test_a_thinned_band_keeps_its_full_extent():
    high = np.ones(5000)
    high[1234] = 9
    band = described(Band(np.arange(5000), 0, high))["marks"][0]
    assert (len(band["x"]) < 500, max(band["high"]), min(band["low"])) == (True, 9, 0)


def test_no_two_curves_differ_by_colour_alone():
    bounds = [Line([0, 1], [1, 1], "one", "bound"), Rule(y=2, label="two", role="bound")]
    marks = described(*lines([0, 1], np.ones((2, 5)), "abcde"), *bounds)["marks"]
    assert len({tuple(mark["dash"]) for mark in marks}) == 7


def test_even_dashes_are_left_to_bounds():
    (bound,) = described(Rule(y=2, label="ceiling", role="bound"))["marks"]
    others = described(*lines([0, 1], np.ones((2, 6)), "abcdef"))["marks"]
    assert bound["dash"] not in [mark["dash"] for mark in others]


def test_a_series_looks_the_same_in_every_panel():
    a, b = lines([0, 1], np.eye(2), "ab")
    left, right = Chart(Panel(a, b), Panel(b), alt="A test.").describe()["panels"]
    assert left["marks"][1] == right["marks"][0]


def test_named_bars_stand_side_by_side_from_zero():
    panel = described(Bars(["a", "b"], [2, 3], "one"), Bars(["a", "b"], [4, 5], "two"))
    edges = [mark[side] for mark in panel["marks"] for side in ("left", "right")]
    np.testing.assert_allclose(edges, [[-0.4, 0.6], [0, 1], [0, 1], [0.4, 1.4]])
    assert (panel["x"]["ticks"], panel["y"]["domain"][0]) == ([[0, "a"], [1, "b"]], 0)


def test_a_diverging_heatmap_is_centred_on_zero():
    heatmap = Heatmap([0.25, 0.75], [1, 10], [[-1, 2], [np.nan, np.inf]], diverging=True)
    (mark,) = described(heatmap, ylog=True)["marks"]
    assert (mark["levels"], mark["limits"], mark["x"]) == ([[64, 255], [-1, 255]], [-2, 2], [0, 1])
    assert mark["y"] == pytest.approx([10**-0.5, 10**1.5])


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: described(Line([1, 2], [1, 2, 3])), "one y for each x"),
        (lambda: described(Points([1, 2], [[1, 2], [3, 4]])), "one y for each x"),
        (lambda: described(Band([1, 2], 0, [[1, 2], [3, 4]])), "one y for each x"),
        (lambda: described(Labels([1, 2], 0, ["a"])), "1 texts for 2 points"),
        (lambda: lines([1], [[1, 2]], ["a"]), "1 labels for 2 columns"),
        (lambda: Panel(y=[1, 2]), "y is a label"),
        (lambda: described(Heatmap([0], [0], [[1]], limits=(1, 1))), "finite and increasing"),
        (lambda: described(Heatmap([0], [0], [[1]], texts=["ab"])), "texts does not fit"),
        (lambda: described(Line([1], [1], role="blue")), "the roles are"),
        (lambda: described(Rule()), "either x or y"),
        (lambda: described(Heatmap([0, 1, 3], [0], [[1, 2, 3]])), "even steps"),
        (lambda: described(Heatmap([0, 1], [0], [[1], [2]])), r"len\(y\), len\(x\)"),
        (lambda: described(Points(np.ones(10**5), 1)), "draw a sample"),
        (lambda: described(ylim=(0, 1), ylog=True), "positive on a log axis"),
        (lambda: described([1, 2]), "holds marks"),
        (lambda: Chart(Line([1], [1]), alt="A line."), "one to four panels"),
        (lambda: Chart(Panel(), alt=" "), "alt is empty"),
    ],
)
def test_a_bad_chart_names_its_fault(make, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        make()


def test_the_still_draws_every_mark_the_same_way_twice(tmp_path):
    x = [1, 2, 3]
    chart = Chart(
        Panel(Line(x, x, "$line", "bound"), Band(x, 0, x, "band"), Rule(x=2), Points(x, x, "dots")),
        Panel(Bars(["a", "b"], [1, np.nan], role="truth"), Labels([0], [1], ["top"]), ylog=True),
        Panel(Heatmap(x, ["row"], [x], "heat", texts=["abc"]), title="Title"),
        Panel(),
        alt="Everything.",
    )
    description = json.loads(json.dumps(chart.describe(), allow_nan=False))
    image, _ = still.png(description)
    assert image == still.png(description)[0]
    pixels = np.array(Image.open(io.BytesIO(image)).convert("RGB"), dtype=int)
    bound = list(bytes.fromhex(COLOURS["bound"][0][1:]))
    assert (np.abs(pixels - bound).max(axis=-1) < 12).sum() > 200
    chart.save(tmp_path / "figure.pdf")
    assert (tmp_path / "figure.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("colour", COLOURS)
def test_colours_stand_out_in_both_themes(colour):
    def luminance(code):  # as WCAG 2 defines it
        channels = np.array(list(bytes.fromhex(code[1:]))) / 255
        linear = np.where(
            channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4
        )
        return linear @ [0.2126, 0.7152, 0.0722] + 0.05

    light, dark = COLOURS[colour]
    assert luminance("#ffffff") / luminance(light) > 3
    assert luminance(dark) / luminance("#14181e") > 3


def test_what_the_browser_imports_needs_only_numpy():
    code = "import sys, lib.page; print({'matplotlib', 'ipywidgets', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(("start", "stop"), [(2503, 2504), (1001, 1777), (1, 2), (4990, 4999)])
def test_thinning_keeps_a_gap_and_its_edges(start, stop):
    x = np.arange(5000.0)
    y = np.where((x >= start) & (x < stop), np.nan, np.sin(x))
    line, band = described(Line(x, y), Band(x, y, 2))["marks"]
    for xs, ys in [line["paths"][0].values(), (band["x"], band["low"])]:
        gaps = [row for row, value in enumerate(ys) if value is None]
        assert (xs[gaps[0] - 1], xs[gaps[-1] + 1]) == (start - 1, stop)
        assert len(xs) < 1200


def test_a_curve_full_of_gaps_is_still_thinned():
    x = np.arange(100_000.0)
    y = np.ma.masked_where(x % 7 == 0, x)
    path = described(Line(x, y))["marks"][0]["paths"][0]
    assert len(path["x"]) < 3300
    assert path["y"].count(None) >= 400


DAYS = pd.date_range("2024-01-01", "2024-12-31")


@pytest.mark.parametrize(
    "x", [DAYS, DAYS.date, DAYS.to_numpy(), DAYS.to_period("D"), DAYS.tz_localize("Asia/Tokyo")]
)
def test_dates_make_a_date_axis(x):
    panel = described(Line(x, np.arange(366)), Band(x, 0, 1), Rule(x=x[1]))
    assert panel["marks"][0]["paths"][0]["x"][:2] == [19723, 19724]
    assert panel["marks"][2]["at"] == 19724
    assert panel["x"]["ticks"] == [[19723, "2024-01"], [19905, "2024-07"], [20089, "2025-01"]]


@pytest.mark.parametrize(
    ("ends", "texts"),
    [
        (["2024-03-04", "2024-03-04"], ["2024-03-03", "2024-03-04", "2024-03-05", "2024-03-06"]),
        (["2024-03-04T09:10", "2024-03-04T11:50"], ["2024-03-04 10:00", "2024-03-04 11:00"]),
        (["2024-03-04", "2024-03-07"], ["2024-03-04", "2024-03-05", "2024-03-06", "2024-03-07"]),
        (["1890", "2020"], ["1900", "1950", "2000"]),
    ],
)
def test_date_ticks_are_round(ends, texts):
    x = np.array([*ends, "NaT"], dtype="datetime64[m]")
    panel = described(Line(x, [0, 1, 2]))
    assert [text for _, text in panel["x"]["ticks"]] == texts
    assert panel["marks"][0]["paths"][0]["x"][2] is None


def test_limits_may_be_dates():
    assert described(Line(DAYS, 0), xlim=(DAYS[1], DAYS[3]))["x"]["domain"] == [19724, 19726]
