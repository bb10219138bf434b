"""A reader's file in Jupyter, and the results that are handed back."""

import csv
import io
from datetime import UTC, datetime

import pytest

import lib
from lib import report
from lib.display.inputs import form_of
from lib.explore import File, Spreadsheet, Upload


def played(text, outcome):
    table = lib.read_table(text, outcome=outcome)
    record = table.advice, table.outcomes
    return table, lib.combine(*record, absent=True), lib.experts.baselines(*record, absent=True)


def test_the_results_are_those_worked_by_hand():
    # Equal weights predict 20 and lose 64. Tomorrow only the third expert is there.
    game = played("date,y,a,b,c\n2025-01-01,12,10,20,30\n2025-01-02,,,,31\n", "y")
    first, coming = csv.DictReader(io.StringIO(report.as_csv(*game).removeprefix("\ufeff")))
    assert [first[name] for name in ("forecast", "loss", "regret")] == ["20", "64", "60"]
    assert [coming[name] for name in ("date", "forecast", "loss")] == ["2025-01-02", "31", ""]
    assert [coming[f"weight: {name}"] for name in "abc"] == ["0", "0", "1"]
    rows = {name: cells for name, *cells in report.standings(*game).rows}
    assert rows["combined"] == ["64", "", "31"]
    assert (rows["a"], rows["c"]) == (["4", "0.00", ""], ["324", "1.00", "31"])


def test_a_forecast_has_the_digits_in_which_outcomes_differ():
    table, game, _ = played("y,a\n50000.1,1\n50000.3,1\n,50000.25\n", "y")
    assert report.forecast(table, game).endswith(" 50,000.25.")


def test_a_forecast_that_rounds_up_to_another_digit_is_written_in_full():
    table, game, _ = played("y,a\n0,1\n20000,1\n,9999.7\n", "y")
    assert report.forecast(table, game).endswith(" 10,000.")


@pytest.mark.parametrize("separator", ",;\t")
def test_no_spreadsheet_finds_a_formula_in_a_name(separator):
    text = '=y,@a,"-b,=1","c;=2+2","d;""+3","e\t=4"\n1,2,3,4,5,6\n'
    header = report.as_csv(*played(text, "=y")).splitlines()[0]
    cells = next(csv.reader([header.removeprefix("\ufeff")], delimiter=separator))
    assert [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@"))] == []
    assert '"outcome: =y"' in header


def test_the_widget_takes_a_file_and_asks_about_it():
    control = Spreadsheet("Your table", Upload("sample.csv", b"actual,a\n1,2"))
    held, shown = form_of(control)
    (picker, back, _), questions = shown.children[0].children, shown.children[1]
    content = memoryview(b"p;q\n1,250;2")
    picker.value = [
        {"name": "mine.csv", "type": "", "size": 11, "content": content}
        | {"last_modified": datetime.now(UTC)}
    ]
    for label, option in [("Outcome", "p"), ("Decimal mark", "comma, as in 12,5")]:
        with pytest.raises(ValueError, match=label):
            control.read(held.value)
        next(each for each in questions.children if each.description == label).value = option
    assert control.read(held.value).outcomes.tolist() == [1.25]
    back.click()
    assert control.read(held.value).outcomes.tolist() == [1]


def test_a_file_past_the_limit_is_refused():
    control = File("Your file", Upload("a", b""), limit=2000)
    assert len(control.read(Upload("b", bytes(2000))).content) == 2000
    with pytest.raises(ValueError, match="c is over the limit of 2 kB"):
        control.read(Upload("c", bytes(2001)))
