"""Worked characters and summed-up ranges in the real books."""

import pytest
from support import REAL_BOOKS, load, needs_shared

pytestmark = needs_shared


@pytest.fixture(scope="module")
def wrong():
    return load(REAL_BOOKS).claims.disagreements


def test_two_worked_characters_have_less_guard_than_the_formula_allows(wrong):
    played = [reading for reading in wrong if "played" in reading.figure.text.section.title]
    assert [(reading.figure.written, reading.certain) for reading in played] == [("24", False), ("22", False)]
    assert all(reading.figure.value < fact.value for reading in played for fact in reading.facts)


def test_one_range_leaves_out_the_shares_that_it_sums_up(wrong):
    found = [(reading.figure.written, reading.expected) for reading in wrong if reading.method == "pattern"]
    assert found == [("55%", "57%")]
