"""One test tells every rule what is history. `@` marks the place that is asked about."""

import json

import pytest
from support import findings, load, run, write_files

CONFIG = 'registers.F = {}\ncitations.external-rows = ["R"]\nhistory.elsewhere = ["Barges"]\n'
REGISTER = "| # | Rule | Note |\n|---|---|---|\n"


def ferry(tmp_path, body, config=""):
    return write_files(
        tmp_path, {"rules.md": f"# Ferry\n\n## Fares\n\n{body}\n", "terhia-lint.toml": CONFIG + config}
    )


def kind(tmp_path, body, config=""):
    marked = load(ferry(tmp_path, body, config)).books[0].document.texts
    at = next(index for index, text in enumerate(marked) if "@" in text.plain)
    rulebook = load(ferry(tmp_path, body.replace("@", ""), config))
    return rulebook.model.history.kind_at(rulebook.books[0].document.texts[at], marked[at].plain.index("@"))


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("The fare is @4 coins.", None),
        ("The fare was @4 but is now 5.", "past"),
        ("The fare was 4 but is now @5.", None),
        ("The fare is 5 (formerly @4).", "earlier"),
        ("The fare goes @4 → 5.", "earlier"),
        ("The fare goes 4 → @5.", None),
        ("Alternative: fares of 2 / @3 / 4.", "alternative"),
        ("Alternative: give the pilot *@Gaff*.", "alternative"),
        ("The fare is 5 (Barges charges @9).", "elsewhere"),
        ("A fare is 3. **Ruled (R1):** pets ride free. A cart pays @6.", "ruling"),
        ("A fare is @3. **Ruled (R1):** pets ride free.", None),
        ("Ruled paper costs @3.", None),
        ("New in v0.4. Pets ride free. A cart pays @6.", "dated"),
        ("Pets ride free (v0.3: for 1 coin). A cart pays @6.", None),
        ("### Changelog\n\nA cart pays @6.", "dated"),
        ("*@Hook* is renamed *Gaff*.", "renamed"),
        ("A pass replaces the fare. It costs @20.", None),
        ("Boats built under boat-book.md v@0.6 keep their oars.", "old version"),
        ("v0.2 follows boat-book.md @v0.6.", "old version"),
        ("Use tide-book.md v0.2 and boat-book.md @v0.6.", None),
        (REGISTER + "| F1 | Fare @4 | New in v0.4. Ruled (R1): fine |", "ruling"),
        (REGISTER + "| F1 | Fare @4 (R1) | |", "ruling"),
        (REGISTER + "| F1 | Fare @4 | New in v0.4. Alternative: free |", None),
        (REGISTER + "| F1 | Fare 4 | Cheap. v0.3: dearer. Now @5 |", "dated"),
        (REGISTER + "| F1 | Fare 4 | R2: carts pay @6 |", "ruling"),
        (REGISTER + "| F1 | Fare @4 | Withdrawn |", "superseded"),
        (REGISTER + "| F1 | Fare @4 | Cheap. Obsolete since v0.3 |", "superseded"),
        (REGISTER + "| F1 | Retired pilots pay @4 | |", None),
        (REGISTER + "| F1 | Fare @4 | |\n| F2 | Fare 5 | Supersedes F1 |", "superseded"),
        (REGISTER + "| F1 | Fare 4 | |\n| F2 | Fare @5 | Supersedes F1 |", None),
        (REGISTER + "| F1 | Fare 4 | |\n| F2 | Fare @5 | F1 is superseded |", None),
        (REGISTER + "| F1 | Fare 4 | Superseded by F2 |\n| F2 | Fare @5 | |", None),
        (REGISTER + "| F1 | Fare @4 | |\n\nF1 has been superseded.", "superseded"),
        (REGISTER + "| F1 | a | |\n| F2 | @4 | |\n| F3 | c | |\n| F4 | d | Supersedes F1–F3 |", "superseded"),
    ],
)
def test_the_kind_of_history_at_a_place(tmp_path, body, expected):
    assert kind(tmp_path, body) == expected


def test_a_profile_adds_its_own_cues(tmp_path):
    config = 'history.statuses.approved = "ratified"\nhistory.supersedes = ["sinks"]\n'
    assert kind(tmp_path, "Approved: a cart pays @6.", config) == "ruling"
    assert kind(tmp_path, REGISTER + "| F1 | @4 | |\n| F2 | 5 | Approved. Sinks F1 |", config) == "superseded"
    rows = json.loads(run(tmp_path, "register", "--format", "json").stdout)["rows"]
    assert [row["status"] for row in rows] == ["superseded", "ratified"]


def test_a_row_that_reports_a_supersession_is_not_its_subject(tmp_path):
    folder = ferry(tmp_path, REGISTER + "| F1 | a | |\n| F2 | b | |\n| F3 | c | F1 is superseded by F2 |")
    rows = json.loads(run(folder, "register", "--format", "json").stdout)["rows"]
    assert [row["status"] for row in rows] == ["superseded", "open", "open"]
    assert [finding["expected"] for finding in findings(folder)] == ["Superseded by F2"]


def test_a_sum_in_a_ruling_is_still_checked(tmp_path):
    assert len(findings(ferry(tmp_path, "**Ruled (R1):** a cart pays 2 + 3 = 6."))) == 1


def test_the_setting_column_is_shown_only_where_a_register_has_it(tmp_path):
    table = "| # | Rule | Lore |\n|---|---|---|\n| F1 | Fare 4 | The river god |"
    assert run(ferry(tmp_path, table), "register").stdout.split()[:4] == ["Row", "Book", "Status", "Rule"]
    listed = run(ferry(tmp_path, table, 'citations.setting-column = "Lore"'), "register", "--canon").stdout
    assert listed.split()[3] == "Lore"
    assert "F1" in listed
