"""What the earlier edition makes of the findings of all the rules together."""

from edited import load_edited, load_editions
from support import REAL_BOOKS, needs_shared

from terhia_lint.editions import revision_of
from terhia_lint.rules import rule_names, run_rules

TOLLS = """# River

## 1. Tolls

| Hull | Toll |
|-|-|
| Skiff | 50 |
| Barge | {120 => 140} |

## 2. Locks

At the lock, 120 is all the toll that the keeper can get out of a Barge.
"""
SAME_WORDS = """# River

## 1. Pilots

A licensed river pilot charges {} silver marks for each day of upstream work.

## 2. Wages

A licensed river pilot charges {} silver marks for each day of upstream work.
"""


def findings(folder, text):
    found = run_rules(load_edited(folder, {"rules.md": text}), rule_names())
    return [finding for finding in found if finding.severity != "info"]


def test_a_finding_names_its_edit_and_proposes_without_fixing(tmp_path):
    (finding,) = findings(tmp_path, TOLLS)
    assert finding.message == "This still says 120, but Barge Toll went from 120 to 140"
    assert finding.related == (finding.cause,)
    assert (finding.cause.span.line, finding.cause.message) == (8, "Barge Toll went from 120 to 140")
    assert (finding.fix, finding.proposal.replacement, finding.proposal.span) == (None, "140", finding.span)


def test_of_two_like_statements_the_edited_one_decides(tmp_path):
    assert [d.span.line for d in findings(tmp_path, SAME_WORDS.format("{14 => 16}", 14))] == [9]
    assert [d.span.line for d in findings(tmp_path, SAME_WORDS.format(14, "{14 => 16}"))] == [5]


def test_of_two_statements_that_cite_each_other_the_edited_one_decides(tmp_path):
    text = (
        SAME_WORDS.format("{14 => 16}", 14).replace("work.", "work (§2).", 1).replace("work.", "work (§1).")
    )
    assert [d.span.line for d in findings(tmp_path, text)] == [9]


def test_an_edit_carried_through_leaves_nothing(tmp_path):
    assert findings(tmp_path, SAME_WORDS.format("{14 => 16}", "{14 => 16}")) == []


def test_a_supposition_is_offered_no_rewriting(tmp_path):
    (finding,) = findings(tmp_path, TOLLS.replace("At the lock, 120", "Suppose that 120"))
    assert (finding.expected, finding.proposal) == ("140", None)


@needs_shared
def test_every_finding_of_one_rebalance_has_that_cause_and_is_told_once(tmp_path):
    books = {file.name: file.read_text("utf-8") for file in REAL_BOOKS.glob("*.md")}
    rulebook = load_editions(tmp_path, books, books)
    known = {finding.span for finding in run_rules(rulebook, rule_names())}
    figure = max(
        (f.figure for f in rulebook.model.decided if f.name == "Vigor" and f.figure), key=lambda f: f.value
    )
    name, span = rulebook.by_path[figure.text.path].file.name, figure.span
    lines = books[name].split("\n")
    line = lines[span.line - 1]
    lines[span.line - 1] = f"{line[: span.column - 1]}{figure.value + 40}{line[span.end_column - 1 :]}"

    rulebook = load_editions(tmp_path, books, books | {name: "\n".join(lines)})
    (change,) = revision_of(rulebook).changed
    rules = ["left-behind", "stale-value", "derived-value"]
    new = [finding for finding in run_rules(rulebook, rules) if finding.span not in known]
    assert len({finding.span for finding in new}) == len(new) > 3
    assert {finding.cause.message for finding in new} == {change.told}
    assert span not in {finding.span for finding in new}


def test_an_edit_that_breaks_a_pattern_decides_and_is_not_blamed(tmp_path):
    book = """# Chandlery

| Tool | Price | Reach |
|:--|--:|--:|
| Gaff | 4 marks | 30 |
| Oar | 2 marks | 20 |
| Adze | 9 marks | 10 |

## Gaff

**Grip:** Long; **Price:** 4 marks; **Reach:** {30 => 35}
"""
    assert [(finding.span.line, finding.expected) for finding in findings(tmp_path, book)] == [(5, "35")]


def test_of_two_rows_with_one_label_the_edited_one_decides(tmp_path):
    book = """# Boats

| Boat | Crew | Seats |
|-|-|-|
| Skiff (spare) | Pilots | 14 |
| Barge | Traders | 30 |
| Skiff | Smugglers | {14 => 16} |
"""
    config = (
        '[tables.boats]\nmembers = "boat"\ncolumns.Seats = "seats"\n\n[quantities.seats]\nby = ["boat"]\n'
    )
    found = run_rules(load_edited(tmp_path, {"rules.md": book, "terhia-lint.toml": config}), ["stale-value"])
    assert [(finding.span.line, finding.expected) for finding in found] == [(5, "16")]


def test_an_edit_is_named_by_its_own_field(tmp_path):
    book = "# Fog Call\n\n**Reach:** 30 yards  \n**Lasts:** {14 => 18} hours\n\n"
    [finding] = findings(tmp_path, book + "A Fog Call lasts 14 hours.\n")
    assert finding.cause.message.startswith("Lasts: ")
