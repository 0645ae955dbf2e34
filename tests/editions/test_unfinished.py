"""What the earlier edition adds to the reading of a book in mid-edit."""

import pytest
from edited import load_edited

from terhia_lint.rules import rule_names, run_rules

TABLE = """| Boat | Seats | Speed |
|:--|:--|:--|
| Skiff | 2 | 7 |
| Barge | 14 | 3 |
| Ferry | 30 | 5 |"""
HTML = """<table>
<tr><td>Boat</td><td>Seats</td><td>Speed</td></tr>
<tr><td>Barge</td><td>14</td><td>3</td></tr>
</table>"""
BOOK = f"""# River

## Boats

{TABLE}

## Charms

**Lodestone.** Range 12 · Charges 4

## Notes

A Barge has 14 seats. The Lodestone has a range of 12.
"""


def found(tmp_path, old, new, **others):
    assert BOOK.count(old) == 1
    rulebook = load_edited(tmp_path, {"river.md": BOOK.replace(old, new), **others})
    return [(d.rule, d.found, d.fix) for d in run_rules(rulebook, rule_names()) if d.severity != "info"]


@pytest.mark.parametrize("blank", ["TBD", "?", "1O", "xx", ""])
def test_a_blanked_cell_of_any_table_is_one_warning(tmp_path, blank):
    assert found(tmp_path, "| 14 |", f"| {{14 => {blank}}} |") == [("unread-fact", blank, None)]


def test_a_blanked_field_of_an_entry_is_one_warning(tmp_path):
    assert found(tmp_path, "Range 12", "Range {12 => ??}") == [("unread-fact", "??", None)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("| 30 |", "| {30 => TBD} |"),
        ("has 14 seats", "has {14 => TBD} seats"),
        ("| 14 |", "| {14 => varies} |"),
        ("Charges 4", "Charges 4{ => . Is that enough?}"),
    ],
)
def test_where_no_check_is_lost_nothing_is_said(tmp_path, old, new):
    assert found(tmp_path, old, new) == []


def test_a_table_that_was_relied_on_and_is_now_html_is_one_warning(tmp_path):
    assert found(tmp_path, TABLE, f"{{{TABLE} => {HTML}}}") == [("missing-fact-table", "table", None)]


def test_an_untouched_number_waits_for_the_unfinished_row(tmp_path):
    config = """
[tables.boats]
heading = "boats"
members = "boat"
columns.Seats = "seats"
[quantities]
seats = { by = ["boat"] }
kinds = { formula = "count(boat)", phrases = ["# kinds of boat"] }
"""
    others = {"terhia-lint.toml": config, "more.md": "# More\n\nThere are 3 kinds of boat.\n"}
    half = found(tmp_path, "| 5 |", "| 5 |{ => \n| Punt | 4}", **others)
    assert [rule for rule, _, _ in half] == ["table-shape"]
    whole = found(tmp_path, "| 5 |", "| 5 |{ => \n| Punt | 4 | 2 |}", **others)
    assert [written for _, written, _ in whole] == ["3"]
