import pytest
from support import write_files
from versions import commit

from terhia_lint.lsp.actions import fix_title

PURSE = """
[quantities]
purse = { name = "Purse", decided = "setup", stated = ["purse is #"], phrases = ["purse #"] }

[tallies.shopping]
name = "Coins left"
start = ["purse #"]
subtract = ["costs #"]
total = [". mira # ."]
"""
MARKET = (
    "# Market\n\n## Setup\n\nThe purse is 40.\n\n## A day\n\n"
    "🎲 Mira (purse {}) goes out.\n\nA 🐟 costs 6. Mira {}.\n\nA net\ncosts 9. Mira {}.\n"
)
RENTS = """
[quantities]
stall = { name = "Stall", decided = "rents", stated = ["stall takes #"], phrases = ["rent #"] }
shop = { name = "Shop", decided = "rents", stated = ["shop takes #"], phrases = ["rent #"] }
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
async def test_one_fix_carries_a_tally_through_its_paragraphs(editor, own_game, line_end):
    before, after = (MARKET.format(*each).replace("\n", line_end) for each in ((30, 24, 15), (40, 34, 25)))
    write_files(own_game, {"rules.md": "# Market\n", "terhia-lint.toml": PURSE})
    await editor.open("rules.md", before)
    [action] = await editor.quick_fixes("rules.md", "purse ‸30")
    assert action.title.startswith("Change 30 to 40, change 24 to 34, change 15 to 25 (")
    assert editor.edited("rules.md", action.edit) == after


async def test_a_number_is_not_offered_the_value_of_something_else(editor, own_game):
    book = "## Rents\n\nA stall takes {}. A shop takes {}.\n\n## Streets\n\nLane rent 3.\n\nSquare rent 8.\n"
    commit(own_game, {"rules.md": book.format(3, 8), "terhia-lint.toml": RENTS})
    await editor.open("rules.md", book.format(4, 12))
    assert editor.flagged("rules.md") == ["3", "8"]
    for marked, right in (("rent ‸3", "4"), ("rent ‸8", "12")):
        titles = [action.title for action in await editor.quick_fixes("rules.md", marked)]
        assert all(title.startswith(f"Change to {right} ") for title in titles)


@pytest.mark.parametrize(
    ("old", "new", "title"),
    [
        ("2d8 + 1", "2d6 + 1", "Change to 2d6 + 1"),
        (" <!-- note -->", "", "Remove"),
        ("- Oars\n- Tides", "- Oars\n- Sails\n- Tides", "Add Sails"),
        ("one\ntwo three", "one\ntwo", "Remove three"),
        ("a", "b" * 200, "Change a to " + "b" * 67 + "…"),
    ],
)
def test_a_title_is_one_short_line(old, new, title):
    assert fix_title(old, new) == title
