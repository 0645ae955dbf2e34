from versions import commit

BOOK = """\
# Ferries

| Hull | Toll |
|:--|--:|
| Barge | 120 |
| Skiff | 30 |

Bring 120 to the lock: no Barge passes until its toll is paid.
"""


async def test_what_an_edit_leaves_behind_is_offered_a_rewriting_until_the_commit(editor, own_game):
    commit(own_game, {"rules.md": BOOK})
    await editor.open("rules.md")
    await editor.replace("rules.md", "120", "140")
    (action,) = await editor.quick_fixes("rules.md", "Bring ‸120")
    assert editor.edited("rules.md", action.edit) == BOOK.replace("120", "140")
    assert (action.title, action.is_preferred) == ("Change to 140 (left-behind)", False)

    commit(own_game, {"rules.md": editor.text("rules.md")})
    await editor.settle()
    assert editor.flagged("rules.md") == []
