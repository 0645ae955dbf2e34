"""The state that each number ends in: history, and the limits of dice and ranges."""

import pytest
from support import load, write_files

CONFIG = """\
[history]
elsewhere = ["Canals"]

[quantities.fare]
decided = "Fares"
phrases = ["fare #"]
"""


@pytest.fixture
def states(tmp_path):
    def read(text):
        book = f"# Ferry\n\n## Fares\n\nThe fare is 3.\n\n## Notes\n\n{text}\n"
        rulebook = load(write_files(tmp_path, {"rules.md": book, "terhia-lint.toml": CONFIG}))
        source, *others = rulebook.claims.readings
        assert source.state == "source"
        return ", ".join(f"{reading.figure.written} {reading.state}" for reading in others)

    return read


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("The fare is 3.", "3 agrees"),
        ("The fare is 5.", "5 disagrees"),
        ("Bring 5 ropes.", "5 unread"),
        ("v0.2 had fare 5.", "5 historical"),
        ("v0.2 had fare 5; the fare is 4.", "5 historical, 4 disagrees"),
        ("Formerly fare 5, now fare 4.", "5 historical, 4 disagrees"),
        ("The fare is 4 (previously fare 5).", "4 disagrees, 5 historical"),
        ("Boats (formerly 5) pay fare 4.", "5 historical, 4 disagrees"),
        ("Suppose the fare is 5; then bring 9 coins. The fare is 3.", "5 historical, 9 historical, 3 agrees"),
        ("If the fare is 5, nobody would cross.", "5 historical"),
        ("Suppose 2 × 4 = 9.", "2 historical, 4 historical, 9 disagrees"),
        ("In Canals the fare is 5.", "5 historical"),
        ("| Rule | Canals |\n|---|---|\n| Crossing | fare 5 |", "5 historical"),
        ("**Done in v0.2.** We set a price. The fare is 5.", "5 historical"),
        ("**Prices (v0.2).** The fare is 5.", "5 disagrees"),
        ("### Version history\n\nThe fare is 5.", "5 historical"),
    ],
)
def test_history_reaches_as_far_as_its_cue(states, text, wanted):
    assert states(text) == wanted


def roll_table(die, *bands):
    return f"| {die} | Result |\n|---|---|\n" + "".join(f"| {band} | Fish |\n" for band in bands)


@pytest.mark.parametrize(
    ("table", "wanted"),
    [
        (roll_table("d100", "01–50", "51–00"), "d100 agrees, 01 agrees, 50 agrees, 51 agrees, 00 agrees"),
        (roll_table("d%", "00–49", "50–99"), "00 agrees, 49 agrees, 50 agrees, 99 agrees"),
        (roll_table("d100", "01–50", "51–99"), "d100 unread, 01 unread, 50 unread, 51 unread, 99 disagrees"),
        (roll_table("Coins", "1–999", "1,000+"), "1 agrees, 999 agrees, 1,000 agrees"),
    ],
    ids=["00 is a hundred", "00 is nought", "no hundred", "thousands"],
)
def test_roll_tables(states, table, wanted):
    assert states(table) == wanted


def test_a_vast_range_is_checked_by_its_ends(states):
    table = roll_table("Coins", "1–9", "10–99999999999999", "100000000000001–200000000000000")
    assert "100000000000001 disagrees" in states(table)


def test_the_largest_dice_are_averaged_and_larger_ones_are_left_unread(states):
    assert states("It deals 9999d9999 = 49995000.") == "9999d9999 agrees, 49995000 agrees"
    assert states("It deals 99999d99999 = 7.") == "7 unread"
