from support import findings, load, write_files

from terhia_lint.rules import run_rules

BOOK = """\
# Ferry

## 1. Boats (by size)

| Boat | Seats | Drift |
|:--|--:|:--|
| Skiff | 2 | d4 |
| Barge | 6 | d8 |

## 2. Advice

"""
CONFIG = """\
[tables.boats]
members = "boat"
columns = { Seats = "seats", Drift = "drift" }

[quantities]
seats = { name = "Seats", by = ["boat"], phrases = ["# seats"] }
drift = { name = "Drift", by = ["boat"] }
wander = { name = "Wander", by = ["boat"], formula = "drift", phrases = ["wanders d#"] }
hulls = { name = "Hulls", formula = "count(boat)", phrases = ["# hulls"] }
"""


def ferry(folder, sentence):
    return write_files(folder, {"rules.md": BOOK + sentence + "\n", "terhia-lint.toml": CONFIG})


def test_a_copied_die_is_shown_as_a_die(tmp_path):
    (found,) = findings(ferry(tmp_path, "A Barge wanders d6."))
    assert found["message"] == 'This gives Wander for Barge as d6, but rules ("Boats") says d8'


def test_each_value_that_a_sentence_could_mean_is_named(tmp_path):
    (found,) = findings(ferry(tmp_path, "It has 5 seats."))
    assert (
        found["message"] == 'This gives Seats as 5, but by rules ("Boats") it is 2 for Skiff or 6 for Barge'
    )


def test_a_count_links_to_what_was_counted(tmp_path):
    (found,) = findings(ferry(tmp_path, "There are three hulls."))
    assert found["message"] == 'This gives the number of hulls as three, but rules ("Boats") has 2'
    assert [related["line"] for related in found["related"]] == [7, 8]


def test_a_message_outlasts_a_renumbering(tmp_path):
    book = ferry(tmp_path, "A Barge has 5 seats.") / "rules.md"
    (before,) = findings(tmp_path)
    book.write_text(
        book.read_text().replace("## 2.", "## 3.").replace("## 1.", "## 1. Oars\n\nRow.\n\n## 2.")
    )
    assert [each["message"] for each in findings(tmp_path)] == [before["message"]]


def test_only_an_error_has_a_fix_and_a_warning_has_a_proposal(tmp_path):
    lookup = "| Menace | Bounty |\n|:--|--:|\n| 1 | 40 |\n| 2 | 90 |\n\n**Menace** 2 (Bounty 80)"
    rulebook = load(ferry(tmp_path, f"A Barge has 5 seats.\n\n{lookup}"))
    error, warning = run_rules(rulebook, ["stale-value", "pattern-value"])
    assert (error.severity, error.fix.replacement, error.proposal) == ("error", "6", None)
    assert (warning.severity, warning.fix, warning.proposal.replacement) == ("warning", None, "90")
