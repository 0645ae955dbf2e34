"""A book in mid-edit: one cause gives one finding, and what rests on it is held back."""

import json

import pytest
from support import FILE_OF, SAMPLE, findings, run, write_files

CONFIG = """
[tables.hulls]
heading = "hulls"
members = "hull"
columns = { "Oars / Sails" = ["oars", "sails"], Hold = "hold" }
[tables.tolls]
heading = "tolls"
members = "hull"
columns.Toll = "toll"
[quantities]
oars = { by = ["hull"], phrases = ["# oars"] }
sails = { by = ["hull"], phrases = ["# sails"] }
hold = { by = ["hull"], phrases = ["holds #"] }
toll = { by = ["hull"], formula = "oars + sails" }
largest = { formula = "hold(hull=last)", phrases = ["largest takes #"] }
"""
BOOK = """# River

## Hulls

| Hull | Oars / Sails | Hold |
|:--|:--|:--|
| Skiff | 2 / 1 | 10 |
| Barge | 6 / 2 | 40 |
| Galley | 20 / 3 | 90 |

## Tolls

| Hull | Toll |
|:--|:--|
| Skiff | 3 |
| Barge | 8 |
| Galley | 23 |

## Notes

A Barge has 6 oars and 2 sails. A Barge holds 40. The hulls have 2 / 6 / 20 oars. The largest takes 90.

A Skiff holds 11.
"""
KNOWN = ("stale-value", "11")


def after(tmp_path, *edits, book=BOOK):
    for old, new in edits:
        assert old in book
        book = book.replace(old, new, 1)
    write_files(tmp_path, {"terhia-lint.toml": CONFIG, "river.md": book})
    return [(found["rule"], found["found"]) for found in findings(tmp_path)]


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        ("| 40 |", "| TBD |", "TBD"),
        ("| 40 |", "| 4O |", "4O"),
        ("| 40 |", "|  |", ""),
        ("6 / 2", "? / 2", "?"),
        ("6 / 2", "2", "2"),
        ("| Barge | 6", "| Brage | 6", "Brage"),
        ("| Galley | 20", "| Barge | 7 / 2 | 45 |\n| Galley | 20", "Barge"),
    ],
)
def test_one_cause_gives_one_warning_and_other_checks_go_on(tmp_path, old, new, found):
    assert after(tmp_path, (old, new)) == [("unread-fact", found), KNOWN]


@pytest.mark.parametrize(
    "edits",
    [
        [("Oars / Sails", "Sails / Oars"), ("2 / 1", "1 / 2"), ("6 / 2", "2 / 6"), ("20 / 3", "3 / 20")],
        [
            ("Oars / Sails |", "Oars | Sails |"),
            ("|:--|", "|:--|:--|"),
            *((pair, pair.replace("/", "|")) for pair in ("2 / 1", "6 / 2", "20 / 3")),
        ],
        [
            ("Hull | Oars / Sails | Hold", "Hold | Oars / Sails | Hull"),
            ("Skiff | 2 / 1 | 10", "10 | 2 / 1 | Skiff"),
            ("Barge | 6 / 2 | 40", "40 | 6 / 2 | Barge"),
            ("Galley | 20 / 3 | 90", "90 | 20 / 3 | Galley"),
        ],
        [("| 90 |\n", "| 90 |\n| Ark | 50 / 5 | 400 |\n")],
    ],
    ids=["a pair turned", "a pair parted", "the labels moved", "a new last row"],
)
def test_a_sound_edit_changes_no_finding(tmp_path, edits):
    assert after(tmp_path, *edits) == [KNOWN]


def test_a_column_that_has_a_formula_is_compared_with_it(tmp_path):
    assert after(tmp_path, ("| Barge | 8", "| Barge | 9")) == [("derived-value", "9"), KNOWN]


def test_why_names_what_holds_a_number_back(tmp_path):
    after(tmp_path, ("| 40 |", "| TBD |"))
    assert "in mid-edit, at river.md:8" in run(tmp_path, "why", "river.md:21").stdout


def test_a_baseline_entry_is_kept_while_its_check_is_held_back(tmp_path):
    def unneeded():
        report = json.loads(run(tmp_path, "check", "--format", "json").stdout)
        return len(report["summary"]["unneeded_baseline_entries"])

    after(tmp_path)
    run(tmp_path, "check", "--write-baseline")
    after(tmp_path, ("| 10 |", "| TBD |"))
    assert unneeded() == 0
    after(tmp_path, ("| 40 |", "| TBD |"), ("holds 11", "holds 10"))
    assert unneeded() == 1


def sample_with(tmp_path, old, new):
    books = {name: (SAMPLE / FILE_OF[name]).read_text("utf-8") for name in ("GMG", "PG")}
    assert old in books["GMG"]
    write_files(tmp_path, books | {"GMG": books["GMG"].replace(old, new, 1)})
    run(tmp_path, "compile")
    return json.loads((tmp_path / "build" / "rules-pack.json").read_text("utf-8"))


def test_the_pack_has_no_value_for_a_cell_in_mid_edit(tmp_path):
    drill = sample_with(tmp_path, "| Adept | 7 |", "| Adept | 1O |")["entities"]["drills"][1]
    assert (drill["cohesion_per_member"], drill["unread"]) == (None, ["cohesion_per_member"])


def test_a_renamed_column_is_reported_and_its_records_stay(tmp_path):
    pack = sample_with(tmp_path, "| Example | Vigor |", "| Example | HP |")
    assert len(pack["entities"]["stat_blocks"]) == 20
    assert [found["message"] for found in findings(tmp_path) if found["rule"] == "missing-fact-table"] == [
        "The stat-blocks table has no Vigor, so the rules pack lacks it"
    ]


HULLS = BOOK[BOOK.index("| Hull | Oars") : BOOK.index("## Tolls")]
ALIGNED = """Hull     Oars / Sails   Hold
Skiff    2 / 1          10
Barge    6 / 2          40
Galley   20 / 3         90

"""
HTML = """<table>
<tr><th>Hull</th><th>Oars / Sails</th><th>Hold</th></tr>
<tr><td>Skiff</td><td>2 / 1</td><td>10</td></tr>
</table>

"""


@pytest.mark.parametrize("form", [ALIGNED, HTML], ids=["aligned", "html"])
def test_a_table_in_a_form_that_is_not_read_is_one_warning_there(tmp_path, form):
    assert after(tmp_path, (HULLS, form)) == [("missing-fact-table", "hulls")]
    assert "so it is not read" in findings(tmp_path)[0]["message"]


def test_such_a_table_is_no_finding_where_nothing_rests_on_it(tmp_path):
    assert after(tmp_path, ("## Notes\n\n", "## Notes\n\n" + ALIGNED.replace("Hold", "Crew"))) == [KNOWN]


def test_what_rests_on_a_merge_conflict_is_held_back(tmp_path):
    ours, theirs = "| Barge | 6 / 2 | 45 |\n", "| Barge | 6 / 2 | 50 |\n"
    conflict = f"<<<<<<< HEAD\n{ours}=======\n{theirs}>>>>>>> wider\n"
    found = after(tmp_path, ("| Barge | 6 / 2 | 40 |\n", conflict))
    assert [rule for rule, _ in found] == ["merge-conflict", "stale-value"]
    assert found[1] == KNOWN


def test_a_column_that_names_no_member_is_reported_once(tmp_path):
    config = CONFIG.replace(
        "[quantities]", '[tables.crews]\nheading = "crews"\nrows = { Cooks = "cooks" }\n[quantities]'
    )
    crews = "\n## Crews\n\n| Post | Skiff | Brage | Galley |\n|:--|:--|:--|:--|\n| Cooks | 1 | 2 | 5 |\n"
    files = {"terhia-lint.toml": config + 'cooks = { by = ["hull"] }\n', "river.md": BOOK + crews}
    found = findings(write_files(tmp_path, files))
    assert [(each["rule"], each["found"]) for each in found] == [KNOWN, ("unread-fact", "Brage")]
