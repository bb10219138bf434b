import io
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from lib.tables import read_table
from tests.tables.samples import ADVICE, DAYS, FILES, HEADER, OUTCOMES, saved


def assert_is_the_sample(table):
    assert table.advice.tolist() == ADVICE[:4]
    assert table.outcomes.tolist() == OUTCOMES
    assert table.coming.tolist() == ADVICE[4]
    assert [*table.dates, table.coming_date] == DAYS


def read(*lines, **options):
    return read_table("\n".join(lines), outcome="y", **options)


@pytest.mark.parametrize("name", FILES)
def test_a_table_as_people_save_it_gives_the_same_rounds(name):
    assert_is_the_sample(read_table(FILES[name], outcome="actual"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_accents_in_names_survive(encoding):
    table = read_table(saved().encode(encoding), outcome="actual")
    assert table.experts == ("modèle", "vendor")


def test_a_named_encoding_and_separator_are_used():
    text = "модель факт\n1 2\n".encode("cp1251")
    assert read_table(text, outcome="Факт", encoding="cp1251", separator=" ").experts == ("модель",)


def test_every_kind_of_source(tmp_path):
    path = tmp_path / "demand.csv"
    path.write_text(saved(rows=[4, 3, 2, 1, 0]))
    frame = pd.read_csv(path)
    indexed = pd.read_csv(path, index_col=0, parse_dates=True).rename_axis(None)
    files = io.BytesIO(path.read_bytes()), io.StringIO(saved())
    for source in (path, str(path), frame, indexed, *files):
        assert_is_the_sample(read_table(source, outcome="actual"))


def test_a_known_day_is_not_offered_as_a_forecast():
    table = read_table(saved(rows=[3, 2, 1, 0]), outcome="actual")
    assert not table.has_coming
    with pytest.raises(ValueError, match="last row, 2025-02-01, already has its outcome"):
        _ = table.coming


def test_the_coming_round_is_the_first_with_no_outcome():
    assert read("a,y", "1,2", "3,", "5,NA").coming.tolist() == [3]


def test_row_numbers_calendar_fields_and_text_are_not_experts():
    table = read("ID,date,year,week,sky,y", "1,2025-01-01,2025,2.5,dry,3", "2,2025-01-02,2025,4,,5")
    assert (table.experts, table.left_out) == (("week",), ("ID", "year", "sky"))


def test_listed_experts_come_in_the_order_given():
    table = read_table(saved(), outcome="actual", experts=["VENDOR", HEADER[1]])
    assert table.advice[0].tolist() == ADVICE[0][::-1]


def test_blanks_and_marks_for_them():
    table = read("a,b,c,y", "n/a,-999.0,off,yes", "1,2,3,No", missing=[-999, "OFF"])
    np.testing.assert_array_equal(table.advice, [[np.nan] * 3, [1, 2, 3]])
    assert table.outcomes.tolist() == [1, 0]


@pytest.mark.parametrize(
    ("header", "earlier", "later", "options"),
    [
        ("date", "3/4/2025", "4/3/2025", {"dayfirst": False}),
        ("date", "4/3/2025", "3/4/2025", {"dayfirst": True}),
        ("date", "2025-03-04", "2025-04-03", {"dayfirst": True}),
        ("date", "4.3.2025", "3.4.2025", {}),
        ("date", "Dec 2024", "Jan 2025", {}),
        ("when", "20241231", "20250101", {}),
        ("time", "45727.25", "45727.5", {}),
        ("when", "2025-10-26T02:30+02:00", "2025-10-26T02:00+01:00", {}),
        ("time,date", "9:00,2025-01-01", "10:00,2025-01-01", {}),
        ("date,hour", "2025-01-01,9", "2025-01-01,10", {}),
        ("month,year", "12,2024", "1,2025", {}),
        ("game", "9", "10", {"date": "game"}),
        ("made,due", "2025-01-09,2025-01-10", "2025-01-01,2025-01-11", {"date": "due"}),
    ],
)
def test_the_earlier_round_comes_first(header, earlier, later, options):
    table = read(f"{header},a,y", f"{later},0,2", f"{earlier},0,1", **options)
    assert (table.outcomes.tolist(), table.experts) == ([1, 2], ("a",))


def test_rows_may_be_taken_as_they_stand():
    table = read("date,a,y", "2025-01-02,0,1", "2025-01-02,0,2", "2025-01-01,0,3", date=False)
    assert (table.outcomes.tolist(), table.dates) == ([1, 2, 3], None)


@pytest.mark.parametrize(
    ("lines", "options", "value"),
    [
        (["a;y", "1,250;3"], {"decimal": ","}, 1.25),
        (["a;y", "1,250;3"], {"decimal": "."}, 1250),
        (["a;y", "1,250;3.5"], {}, 1250),
        (["a;y", "1,250;12,9171"], {}, 1.25),
        (["a;y", "1.250;0,5"], {}, 1250),
        (["a,y", "1.250,3"], {}, 1.25),
        (["a;y", "1,23,456;3"], {}, 123456),
        (["a;y", "−１２．５ %;3"], {}, -0.125),
    ],
)
def test_the_table_or_the_reader_settles_the_decimal_mark(lines, options, value):
    assert read(*lines, **options).advice[0, 0] == value


@pytest.mark.parametrize(
    ("lines", "options", "message"),
    [
        (["date,a,y", "3/4/2025,1,2", "3/5/2025,1,2"], {}, "line 2.*dayfirst=True"),
        (["date,a,y", "13/4/2025,1,2", "4/14/2025,1,2"], {}, "line 3.*one order"),
        (["date,a,y", "13/4/2025,1,2"], {"dayfirst": False}, "dayfirst is False"),
        (["date,a,y", "25/01/31,1,2", "25/02/01,1,2"], {}, "its day or its year"),
        (["date,a,y", "2025-01-01,1,2", "", "1 Jan 2025,1,2"], {}, "line 4.*as on line 2"),
        (["date,a,y", "2025-02-30,1,2"], {}, "must be a date"),
        (["jour,a,y", "5 janv. 2025,1,2"], {}, "must be a date.*date=False"),
        (["date,a,y", "2025-01-01,1,2", ",1,2"], {}, "line 3.*needs its date"),
        (["date,a,y", "Dec 31,1,2", "Jan 1,1,2"], {}, "add the years"),
        (["date,a,y", "2025-01-01,1,2", "10:30,1,2"], {}, "line 3.*no year"),
        (["date,a,y", "01022025,1,2", "31012025,1,2"], {}, "must be a date"),
        (["week,a,y", "52,1,2", "1,1,2", "2,1,2"], {}, "date='week'"),
        (["made,due,a,y", "2025-01-01,2025-01-02,1,2"], {}, "with date="),
        (["a;y", "1,250;3"], {}, "may be 1250 or 1.25: pass decimal="),
        (["a;y", "1.250;3"], {}, "may be 1.25 or 1250"),
        (["a\ty", "1.250\t980"], {}, "may be 1.25 or 1250"),
        (["a;y", "12,9171;3"], {"decimal": "."}, "decimal mark '.'"),
        (["a,y", "10%,1", "20,1"], {}, "line 3.*among percentages"),
        (["a,y", "1,2", "#DIV/0!,2"], {}, "line 3, column 'a', is '#DIV/0!'"),
        (["a,y", "12 kW,2"], {}, "must be a number"),
        (["a,y", "1e999,2"], {}, "must be a number"),
        (["a,y", "1,", "1,2"], {}, "line 2.*a later round has its outcome"),
        (["a,y", "1,"], {}, "no round has an outcome"),
        (["a,y", "1,5,2,5"], {}, "line 2 has 4 cells"),
        (["a,y,note", '1,2,"open', "3,4,shut"], {}, "line 2 is not valid CSV"),
        (["a,A,y", "1,2,3"], {}, "stands twice"),
        (["a,y,Y", "1,2,3"], {}, "several columns"),
        (["a,y", "1,2"], {"experts": ["y"]}, "stands twice"),
        (["a,y", "1,2"], {"experts": ["b"]}, r"no column has that name.*\['a', 'y'\]"),
        (["sky,y", "dry,2"], {}, "holds advice"),
        (["a,b", "1,2"], {}, r"starts \['a,b'"),
        (["a,y", ""], {}, "no row of numbers"),
        ([""], {}, "no header"),
        (["a,y", "1,2"], {"decimal": ";"}, "decimal is"),
        (["a,y", "1,2"], {"separator": ""}, "one character"),
        (["a,y", "1,2"], {"dayfirst": "no"}, "True or False"),
        (["a,y", "1,2\n" * 1_300_000], {}, "limit of 5 MB"),
        (["a,y" + "," * 100_000, "1,2\n" * 1000], {}, "limit of 5 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(lines, options, message):
    with pytest.raises(ValueError, match=message):
        read(*lines, **options)


def test_what_is_not_a_csv_file_is_refused():
    with pytest.raises(ValueError, match="save a spreadsheet as CSV"):
        read_table(b"PK\x03\x04\x14\x00\x06\x00\x08\x00\x00\x00!\x00\x81\x9d", outcome="y")
    with pytest.raises(TypeError, match="of type list"):
        read_table([[1, 2]], outcome="y")


def test_the_libraries_for_decoding_and_dates_wait_until_they_are_needed():
    code = "import sys, lib.tables; print({'dateutil', 'charset_normalizer'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize(
    ("cell", "dayfirst", "moment"),
    [
        ("2025-03-04", True, "2025-03-04"),
        ("2025-03-04T09:05:07.25+01:30", None, "2025-03-04T07:35:07.25"),
        ("3/4/2025", True, "2025-04-03"),
        ("3-4-2025 9:05", False, "2025-03-04T09:05"),
        ("03.04.2025 21:05:07", None, "2025-04-03T21:05:07"),
        ("2025/03/04", True, "2025-03-04"),
    ],
)
def test_dates_in_figures(cell, dayfirst, moment):
    table = read_table(f"date,actual,a\n{cell},1,2\n", outcome="actual", dayfirst=dayfirst)
    assert table.dates[0] == np.datetime64(moment)


@pytest.mark.parametrize("cell", ["2025-02-30", "30/02/2025", "2025-03-04 24:00"])
def test_a_date_in_figures_must_exist(cell):
    with pytest.raises(ValueError, match="must be a date"):
        read_table(f"date,actual,a\n{cell},1,2\n", outcome="actual")
