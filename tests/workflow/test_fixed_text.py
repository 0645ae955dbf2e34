"""Each real fix, by the text that it leaves. `⟦old→new⟧` is what changes; all else must stay."""

import re

import pytest
from support import findings, load, run, write_files

from terhia_lint.diagnostics import Diagnostic, Fix
from terhia_lint.rules._fixes import with_trusted_fixes
from terhia_lint.workflow.fixing import with_fixes

CHANGE = re.compile(r"⟦(.*?)→(.*?)⟧")
REGISTER = "| # | Rule | Note |\n|---|---|---|\n"
STATUSES = "| # | Rule | Status | Note |\n|---|---|---|---|\n"
BOATS = "# Boats v0.9\n"
CONFIG = """
registers.F = {}
citations.external-rows = ["R"]

[quantities]
oar = { name = "Oar die", decided = "numbers", stated = ["oar die is d#"] }
grip = { name = "Grip", decided = "numbers", stated = ["grip is #"] }
hull = { name = "Hull", decided = "numbers", stated = ["hull is #"], phrases = ["hull #", "_ of #"] }
fare = { name = "Fare", decided = "numbers", stated = ["fare is #"], phrases = ["fare #"] }
stroke = { name = "Stroke", formula = "2 * oar + grip", phrases = ["= # @ stroke"] }
trips = { name = "Trips", formula = "hull / grip", phrases = ["= # trips"] }

[tallies.voyage]
name = "Hull left"
start = ["hull #"]
subtract = ["costs #"]
total = [". barge # .", "barge # of _"]
"""
NUMBERS = (
    "# Ferry\n\n## 1. Numbers\n\nThe oar die is d10. Grip is 4. Hull is 60. The fare is 5.\n\n## 2. Play\n\n"
)


def assert_fixed(folder, marked, *flags, others=None):
    write_files(folder, {"rules.md": CHANGE.sub(r"\1", marked), "terhia-lint.toml": CONFIG, **(others or {})})
    result = run(folder, "check", "--fix", *flags)
    assert result.exit_code < 2, result.output
    assert (folder / "rules.md").read_text() == CHANGE.sub(r"\2", marked)
    return result.output


def assert_all_fixed(folder, marked):
    return assert_fixed(folder, f"{NUMBERS}{marked}\n", "--unsafe-fixes")


@pytest.mark.parametrize(
    "marked",
    [
        "A stroke: ⟦2d8→2d10⟧ + 4 = ⟦13→15⟧.",
        "A stroke: 2d10 + ⟦3→4⟧ = **⟦14→15⟧**.",
        "A stroke: ⟦2d8+3→2d10+4⟧ = ⟦12→15⟧.",
        "A stroke: 2d10 + 4 = ⟦51→15⟧.",
        "A stroke: 3d6 + 7 + 2 + 1 + 9 = 30.",
        "That lasts ⟦48→60⟧ / 4 = ⟦12→15⟧ trips.",
        "Add the fare ⟦4→5⟧ + 2 + 1 = ⟦7→8⟧ coins.",
        "Add the fare ⟦9→5⟧ + 2 + 1 = 8 coins.",
        "Two oars make 2 + 3 + 4 = ⟦10→9⟧.",
    ],
)
def test_an_expression_changes_whole_or_not_at_all(tmp_path, marked):
    assert_all_fixed(tmp_path, marked)


def test_a_whole_expression_is_one_span_and_one_replacement(tmp_path):
    write_files(tmp_path, {"rules.md": f"{NUMBERS}A stroke: 2d8 + 4 = 13.\n", "terhia-lint.toml": CONFIG})
    [finding] = findings(tmp_path)
    assert (finding["found"], finding["fix"]["replacement"]) == ("13", "2d10 + 4 = 15")
    assert "2d8 + 4 = 13 -> 2d10 + 4 = 15" in run(tmp_path, "check", "--fix", "--unsafe-fixes").stdout


VOYAGE = (
    "Barge (hull {}) sets out.\n\nA reef costs {}. Barge {}.\n\n"
    "Ice costs 2. Barge {}.\n\nAt port, barge {} of {}."
)


def test_a_tally_is_carried_to_its_end(tmp_path):
    marked = VOYAGE.format("⟦50→60⟧", 7, "⟦43→53⟧", "⟦41→51⟧", "⟦41→51⟧", "⟦50→60⟧")
    assert "50 … 43 … 41 … 41 … 50 -> 60 … 53 … 51 … 51 … 60" in assert_all_fixed(tmp_path, marked)


def test_a_tallys_fix_is_shown_without_the_prose_between(tmp_path):
    write_files(
        tmp_path, {"rules.md": NUMBERS + VOYAGE.format(50, 7, 43, 41, 41, 50), "terhia-lint.toml": CONFIG}
    )
    assert (
        "write: 60 … 53 … 51 … 51 … 60 (in place of: 50 … 43 … 41 … 41 … 50)" in run(tmp_path, "check").stdout
    )


def test_a_tally_that_cannot_be_carried_is_left(tmp_path):
    assert_all_fixed(tmp_path, VOYAGE.format(90, 70, 20, 18, 18, 90))


@pytest.mark.parametrize(
    ("marked", "said"),
    [
        ("**Ruled (R1):** fare 4.", "so it needs a successor"),
        (REGISTER + "| F1 | Carts | Ruled (R1): fare 4 |", "so F1 needs a successor"),
        (STATUSES + "| F1 | Fare 4 | ratified | |", "so F1 needs a successor"),
        (REGISTER + "| F1 | Fare ⟦4→5⟧ | New in v0.2. Carts pay fare 4 too |", "No "),
        (REGISTER + "| F1 | Fare 4 | Superseded by F2 |\n| F2 | Fare 5 | |", "No "),
        ("New in v0.2: 2 + 3 + 4 = 10.", "arithmetic"),
    ],
)
def test_history_keeps_its_figures(tmp_path, marked, said):
    output = assert_all_fixed(tmp_path, marked)
    assert findings(tmp_path) == [] if said == "No " else said in output


def offered(folder, marked, *, field="fix"):
    """The text after the first fix, given a finding at each `⟦old→new⟧`. `⟦old→⟧` has no fix."""
    rulebook = load(write_files(folder, {"rules.md": CHANGE.sub(r"\1", marked), "terhia-lint.toml": CONFIG}))
    text, found = rulebook.books[0].document.texts[0], []
    for change in CHANGE.finditer(marked):
        start = len(CHANGE.sub(r"\1", marked[: change.start()]))
        span = text.raw_span(start, start + len(change[1]))
        fix = Fix(span, change[2], safe=False) if change[2] else None
        found.append(Diagnostic("warning", span, "Stale", change[1], **{field: fix}))
    fixes = [getattr(finding, field) for finding in with_trusted_fixes(rulebook, found)]
    return with_fixes(rulebook, filter(None, fixes[:1])).books[0].document.source.text


@pytest.mark.parametrize("field", ["fix", "proposal"])
@pytest.mark.parametrize(
    ("marked", "after"),
    [
        ("Bites for 2 × ⟦6→9⟧ (1d8+2).", None),
        ("Bites for ⟦7→9⟧, or 2d6.", None),
        ("Bites for 2d6 (avg ⟦7→9⟧).", None),
        ("Bites for 2⟦d6→d8⟧ (avg 7).", "Bites for 2d8 (avg 9)."),
        ("Bites for 8 (⟦2d6→2d8⟧+1).", "Bites for 10 (2d8+1)."),
        ("Tolls are ⟦2→3⟧ / **⟦4→5⟧** / 8.", "Tolls are 3 / **5** / 8."),
        ("Tolls are ⟦2→3⟧ / ⟦4→⟧ / 8.", None),
        ("Rest for ⟦2→5⟧–4 days.", None),
        ("Oars gain +25% (⟦50→60⟧ vs 40).", "Oars gain +50% (60 vs 40)."),
        ("She has 31 of ⟦40→50⟧, with 9 lost.", None),
        ("She spends 3 of ⟦8→9⟧.", "She spends 3 of 9."),
        ("A hull (40): 28, then ⟦16→22⟧, under half.", None),
        ("A hull (40): 28, then ⟦16→18⟧, under half.", "A hull (40): 28, then 18, under half."),
        ("⟦Three→Four⟧ parts: mast, oar ×2.", None),
        ("Ruled (R1): a toll of ⟦2→3⟧.", None),
        ("Roll d20 + 2 + ⟦3→4⟧: she gets 9+5.", None),
        ("After the storm she has ⟦8→−3⟧.", None),
        ("A toll of ⟦2→3⟧ (as originally printed).", None),
        ("The toll was ⟦2→3⟧.", None),
        ("Alternative: a toll of ⟦2→3⟧.", None),
        ("*⟦Hook→Gaff⟧* is renamed *Gaff*.", None),
        ("If it would be ⟦Soaked→Wet⟧, it sinks.", "If it would be Wet, it sinks."),
        ("It takes ⟦2→1⟧ Actions.", "It takes 1 Action."),
        ("It takes **⟦two→one⟧** extra *abilities*.", "It takes **one** extra *ability*."),
        ("⟦Two→one⟧ oars are enough.", "One oar is enough."),
        ("⟦TWO→three⟧ OARS", "THREE OARS"),
        ("It takes ⟦1→2⟧ Action. Hers takes 3 Actions.", "It takes 2 Actions. Hers takes 3 Actions."),
        ("Roll ⟦one→two⟧ die per oar.", "Roll two dice per oar."),
        ("It costs ⟦1→2⟧ Grit. Hers costs 3 Grit.", "It costs 2 Grit. Hers costs 3 Grit."),
        ("It costs ⟦1→2⟧ coin.", None),
        ("It takes coins: pay ⟦1→2⟧ coin.", "It takes coins: pay 2 coins."),
        ("It deals ⟦1→2⟧ damage, not 5 damage.", "It deals 2 damage, not 5 damage."),
        ("At level ⟦2→1⟧ rowers tire.", "At level 1 rowers tire."),
        ("So Pace ⟦2→1⟧ doubles it.", "So Pace 1 doubles it."),
        ("It needs a ⟦6→8⟧.", "It needs an 8."),
        ("An ⟦11→12⟧-foot pole.", "A 12-foot pole."),
        ("It has a ⟦15→18⟧ or a 180.", "It has an 18 or a 180."),
    ],
)
def test_what_is_offered_for_one_number_takes_in_its_neighbours(tmp_path, marked, after, field):
    assert offered(tmp_path, marked, field=field) == (after or CHANGE.sub(r"\1", marked))


def test_a_citation_in_history_is_mended(tmp_path):
    assert offered(tmp_path, "Ruled (R1): see ⟦§3→§4⟧.") == "Ruled (R1): see §4."


@pytest.mark.parametrize(
    "marked",
    [
        "Companion to boat-book.md v⟦0.8→0.9⟧ (BB) and tide-book.md v0.2.",
        "Read this beside `boat-book.md` (v⟦0.7→0.9⟧).",
        "Boats built under boat-book.md v0.6 keep their oars.",
        "Crews from boat-book.md v0.6 keep their oars.",
        "The boat-book.md v0.6 tables are wrong.",
        "Companion to boat-book.md v0.6, which lacks sails.",
        "Companion to boat-book.md v0.10.",
    ],
)
@pytest.mark.parametrize("flags", [(), ("--unsafe-fixes",)])
def test_a_version_is_updated_only_where_nothing_is_said_of_it(tmp_path, marked, flags):
    assert_fixed(tmp_path, f"# Ferry v0.4\n\n## Use\n\n{marked}\n", *flags, others={"boat-book.md": BOATS})


@pytest.mark.parametrize(
    ("entries", "second"),
    [
        ("1. Oars\n2. **⟦Canvas→Sails⟧**: reefing (new)", "Sails: the rig"),
        ("1. Oars\n2. [⟦Canvas→Sails⟧](#2-sails)", "Sails"),
        ("1. Oars\n2. Old *heavy* canvas", "Sails"),
        ("1. Oars\n2. Canvas", "Sails \\*and\\* rope"),
        ("1. Oars\n2. Tides: ebb and flood", "Sails\n\nWind.\n\n## 3. Tides"),
        ("1. Oars\n2. Tides", "Sails\n\nWind.\n\n## 3. Tides"),
    ],
)
def test_a_contents_entry_takes_its_headings_title_and_keeps_the_rest(tmp_path, entries, second):
    assert_fixed(
        tmp_path, f"# Ferry\n\n## Contents\n\n{entries}\n\n## 1. Oars\n\nWood.\n\n## 2. {second}\n\nMore.\n"
    )


@pytest.mark.parametrize(
    "rows",
    [
        REGISTER + "| F1 | Oars | Cheap⟦→. **Superseded by F2**⟧ |\n| F2 | Sails | **Supersedes F1** |",
        REGISTER + "| F1 | Oars | ⟦—→Superseded by F2⟧ |\n| F2 | Sails | Supersedes F1 |",
        REGISTER + "| F1 | Oars |⟦→Superseded by F2⟧|\n| F2 | Sails | Supersedes F1 |",
        STATUSES + "| F1 | Oars | ⟦open→superseded by F2⟧ | |\n| F2 | Sails | open | Supersedes F1 |",
        STATUSES
        + "| F1 | Oars | ruled (R1)⟦→; *superseded (F3)*⟧ | |\n| F2 | Poles | *superseded (F3)* | |\n"
        + "| F3 | Sails | open | Supersedes F1 and F2 |",
        REGISTER
        + "| F1 | ⟦→SUPERSEDED: F3. ⟧Oars | |\n| F2 | SUPERSEDED: F3. Poles | |\n"
        + "| F3 | Sails | Supersedes F1 |",
        REGISTER + "| F1 | Oars | Cheap.⟦→ Superseded⟧ |\n\nF1 is superseded.",
    ],
)
def test_a_superseded_row_is_marked_as_its_register_marks_others(tmp_path, rows):
    assert_all_fixed(tmp_path, rows)
    assert findings(tmp_path, "--select", "superseded-row") == []


@pytest.mark.parametrize(
    "marked",
    [
        "The fare ⟦4→5⟧ is paid aboard.",
        "Tie up first (see ⟦Moorng→Mooring⟧).\n\n## Mooring\n\nUse two ropes.",
        "### 2.1 Oars\n\nAsh is best.\n\n### 2.2 Mooring knots\n\nMooring knots hold fast.\n\n"
        "## 3. Advice\n\nMooring knots are in ⟦§2.1→§2.2⟧.",
    ],
)
def test_an_unsafe_fix_waits_for_its_flag(tmp_path, marked):
    assert_fixed(tmp_path, NUMBERS + CHANGE.sub(r"\1", marked))
    assert_all_fixed(tmp_path, marked)


def test_a_number_is_not_given_the_value_of_a_quantity_that_it_never_meant(tmp_path):
    config = (
        "[quantities]\n"
        'cart = { name = "Cart", decided = "tolls", stated = ["cart pays #"], phrases = ["toll #"] }\n'
        'barge = { name = "Barge", decided = "tolls", stated = ["barge pays #"], phrases = ["toll #"] }\n'
    )
    book = "## Tolls\n\nA cart pays {}. A barge pays {}.\n\n## Trips\n\nRoad toll {}.\n\nRiver toll {}.\n"
    old = write_files(tmp_path / "old", {"rules.md": book.format(4, 9, 4, 9), "terhia-lint.toml": config})
    new = write_files(tmp_path / "new", {"rules.md": book.format(5, 11, 4, 9), "terhia-lint.toml": config})
    run(new, "check", "--fix", "--unsafe-fixes", "--since", old)
    mended = [book.format(5, 11, *tolls) for tolls in ((5, 9), (4, 11), (5, 11))]
    assert (new / "rules.md").read_text() in mended


@pytest.mark.parametrize("joint", [". ", ", ", " and "])
def test_each_sum_of_a_long_paragraph_is_fixed(tmp_path, joint):
    assert_all_fixed(tmp_path, joint.join(f"Row {n} + 2 = ⟦1→{n + 2}⟧" for n in range(1, 150)) + ".\n")
