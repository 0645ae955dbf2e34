import pytest
from support import load, write_files

from terhia_lint.loading.config import Config
from terhia_lint.report.anchors import Anchors
from terhia_lint.report.changes_view import changes_view
from terhia_lint.report.decisions import decisions_of
from terhia_lint.rulebook import Edition, Rulebook
from terhia_lint.workflow.checking import check_rulebook

BOOK = """# 1. Tolls

| Hull | Toll |
|:--|:--|
| Skiff | 45 |
| Barge | 120 |

# 2. Locks

The lock keeper asks a Barge for its toll of 120.

A Barge that cannot pay its toll of 120 waits outside (§1).

Two Barges pay 2 × 120 = 240 in toll.

# 3. Crew

A crew has 3 hands.

# 4. Weather

Fog lasts 3 days, and the locks (§2) stay shut.
"""


@pytest.fixture
def revise(tmp_path):
    def revise(*edits):
        text = BOOK
        for old, new in edits:
            text = text.replace(old, new)
        earlier = load(write_files(tmp_path / "old", {"rules.md": BOOK}))
        today = load(write_files(tmp_path / "new", {"rules.md": text}))
        rulebook = Rulebook(today.books, today.profile, Edition("old", earlier.books))
        return check_rulebook(rulebook, Config()), Anchors(rulebook)

    return revise


def test_without_a_profile_copies_and_sums_follow_their_decision(revise):
    edits = ("| 120", "| 140"), ("for its toll of 120", "for its toll of 140"), ("120 = 240", "140 = 280")
    (decision,) = decisions_of(*revise(*edits))
    assert decision.span.line == 6
    assert [(span.line, old) for span, old in decision.mended] == [(10, "120"), (14, "120"), (14, "240")]
    assert [finding.span.line for finding in decision.stale] == [12]


def test_two_numbers_that_take_the_same_step_are_two_decisions(revise):
    decisions = decisions_of(*revise(("3 hands", "4 hands"), ("3 days", "4 days")))
    assert [(each.span.line, each.mended) for each in decisions] == [(18, []), (22, [])]


def test_a_new_section_number_is_a_decision(revise):
    (decision,) = decisions_of(*revise(("# 2. Locks", "# 5. Locks"), ("(§2)", "(§5)")))
    assert (decision.told, [old for _, old in decision.mended]) == ("rules §2 became rules §5", ["§2"])


def test_other_edits_are_listed_by_section(revise):
    html = changes_view(*revise(("stay shut", "stay closed"), ("# 3. Crew\n\nA crew has 3 hands.\n\n", "")))
    assert "rules §4 Weather" in html
    assert "1 section removed: 3. Crew" in html
