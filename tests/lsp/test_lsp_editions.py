from lsprotocol import types
from versions import commit

BOOK = """\
# Ferries

| Hull | Toll |
|:--|--:|
| Barge | 120 |
| Skiff | 30 |

The lock keeper asks a Barge for its toll of 120.
"""


async def test_what_an_edit_leaves_behind_is_offered_a_rewriting_until_the_commit(editor, books):
    for file in books.iterdir():
        file.unlink()
    commit(books, {"rules.md": BOOK})
    await editor.open("rules.md")
    await editor.replace("rules.md", "120", "140")
    (finding,) = editor.client.diagnostics[editor.uri("rules.md")]
    params = types.CodeActionParams(editor.document("rules.md"), finding.range, types.CodeActionContext([]))
    (action,) = await editor.client.text_document_code_action_async(params)
    assert (action.title, action.is_preferred) == ("Change to 140 (left-behind)", False)

    commit(books, {"rules.md": editor.text("rules.md")})
    await editor.settle()
    assert editor.flagged("rules.md") == []
