"""Which edits change a value, and what the value is called."""

import pytest
from edited import load_edited, load_editions

from terhia_lint.editions import revision_of

TABLE = "| Hull | Toll | Speed / Draught |\n|-|-|-|\n| Skiff | 50 | 6 / 1 |\n| Barge | 120 | 3 / 4 |\n"


def changed(folder, text):
    return revision_of(load_edited(folder, {"rules.md": f"# River\n\n{text}\n"})).changed


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("A pilot costs {4 => 5} marks a day.", [("4", "5")]),
        (
            "A pilot costs {four => one} marks, and is paid {twice => once}.",
            [("four", "one"), ("twice", "once")],
        ),
        ("A ram deals {2d6 + 1 => 2d8 + 1}.", [("2d6 + 1", "2d8 + 1")]),
        ("Pilots are licensed at {3rd => 5th} level.", [("3rd", "5th")]),
        ("| Hull | Toll |\n|-|-|\n| Skiff | {3 => 4} (§4) |", [("3", "4")]),
        ("A pole reaches {10ft => 15ft}.", [("10", "15")]),
        ("Oars {6 => 7}, sails {7 => 6}.", [("6", "7"), ("7", "6")]),
        ("{A pilot costs 4 marks a day. => Hiring a river pilot for the day costs 5 marks.}", [("4", "5")]),
        (
            "{A pilot costs 4 marks. A mule eats 2 bales. => A mule eats 2 bales. A pilot costs 5 marks.}",
            [("4", "5")],
        ),
        (
            "## Hire\n\nMules are cheap.{ A river pilot costs 4 marks. => }\n\n"
            "## Wages\n\nAll are paid at dusk.{ =>  A river pilot costs 5 marks.}",
            [("4", "5")],
        ),
    ],
)
def test_a_changed_value(tmp_path, text, values):
    assert [(c.old.figure.written, c.new.figure.written) for c in changed(tmp_path, text)] == values


@pytest.mark.parametrize(
    "text",
    [
        "A pilot costs {4 => four} marks.",
        "A pilot costs {4 => TBD} marks.",
        "A pilot costs 4 marks{ =>  and 2 loaves}.",
        "{Speed 6, Draught 1 => Draught 1, Speed 6}.",
        "{A pilot costs 4 marks. => The weir is 9 feet high.}",
        "This is {v0.4 => v0.5}, of {3 March 2020 => 9 April 2021}.",
        "See chapter {3 => 4} and §{2.1 => 2.2}.",
        "## {3 => 4}. Locks",
        "A pilot previously cost {4 => 5} marks.",
        "| d4 | Cargo |\n|-|-|\n{ => | 1 | Eels |\n}| {1 => 2} | Salt fish |\n| {2 => 3} | Wool bales |",
        "| Hull | {Speed / Draught => Draught / Speed} |\n|-|-|\n| Skiff | {6 / 1 => 1 / 6} |",
        "| Hull | Toll |\n|-|-|\n| Skiff | 5 |\n| {Barge | 9 => Ferry | 7} |",
        "| Hull | {Toll => Crew} |\n|-|-|\n| Skiff | {50 => 2} |",
    ],
)
def test_no_changed_value(tmp_path, text):
    assert changed(tmp_path, text) == []


@pytest.mark.parametrize(
    ("before", "after", "told"),
    [
        ("120", "140", "Barge Toll went from 120 to 140"),
        ("3 / 4", "3 / 5", "Barge Draught went from 4 to 5"),
        ("costs 4", "costs 5", 'Pilots: "Each costs … marks a day" went from 4 to 5'),
    ],
)
def test_its_name(tmp_path, before, after, told):
    text = f"# River\n\n{TABLE}\n**Pilots.** Each costs 4 marks a day.\n"
    rulebook = load_editions(tmp_path, {"rules.md": text}, {"rules.md": text.replace(before, after)})
    assert [change.told for change in revision_of(rulebook).changed] == [told]
