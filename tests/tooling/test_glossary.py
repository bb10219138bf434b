"""A chapter recalls an earlier term only where it means that term, and not an everyday word."""

import pytest
from livebook.lookup.glossary import Term, is_meant


@pytest.mark.parametrize(
    ("title", "address", "meant"),
    [
        ("Relative entropy", "other.html", True),
        ("Measure", "other.html#taught", False),
        ("Measure", "lesson.html#elsewhere", True),
        ("Return (of a bet)", "lesson.html#elsewhere", False),
        ("Return (of a bet)", "lesson.html#taught", True),
    ],
)
def test_what_a_page_must_link_to(title, address, meant):
    term = Term("term", title, (title.partition(" (")[0],), (), "lesson", "taught")
    assert is_meant(term, "lesson.html", {address}) == meant
