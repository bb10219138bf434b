"""The longest tests go first, so that no core is left to finish one of them alone."""

import pytest

# So that a failed assertion in one of these shows its values, as it would in a test.
pytest.register_assert_rewrite("tests.browser")

LONGEST = [
    "test_cells_in_engine",
    "test_pdf",
    "test_own_edition",
    "test_rebuilding",
    "test_lab",
    "test_downloads",
    "test_chapters",
    "test_reading",
    "test_slides",
]


def pytest_collection_modifyitems(items):
    places = {name: place for place, name in enumerate(LONGEST)}
    items.sort(key=lambda item: places.get(item.path.stem, len(LONGEST)))
