import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from support import write_files

RULES = """\
# Kites

## 1. Frames

### 1.1 Spars

| Kite | Lift |
|:--|--:|
| **Swallow** | 3 |
| **Great Swallow** | 5 |
| **Box** | 2 |

### 1.2 Tails

🪁 A Swallow needs a tail (§1.1). Two Swallows may share one; a Great Swallow may not.

## 2. Wind

Never swallow the string, and see §1.2. The **Swallow**'s line is short.
"""
NOTES = "# Notes\n\nFly a Swallow first, as [Spars](rules.md#11-spars) says.\n"


@pytest.fixture
async def kites(editor, own_game):
    write_files(own_game, {"rules.md": "# Kites\n", "notes.md": NOTES})
    await editor.open("rules.md", RULES.replace("\n", "\r\n"))
    return editor


def both(editor, edit):
    return editor.edited("rules.md", edit).replace("\r\n", "\n"), editor.edited("notes.md", edit)


async def refusal(request):
    with pytest.raises(JsonRpcException) as caught:
        await request
    assert caught.value.code == types.LSPErrorCodes.RequestFailed
    return caught.value.message


async def test_a_name_changes_in_every_book_from_any_of_its_places(kites):
    rules = RULES.replace("A Swallow", "An Osprey").replace("Swallows", "Ospreys")
    expected = rules.replace("**Swallow", "**Osprey"), NOTES.replace("a Swallow", "an Osprey")
    for marked in ("| **‸Swallow", "A Swallow‸ needs", "Two Swal‸lows", "The **S‸wallow"):
        assert both(kites, await kites.rename("rules.md", marked, "Osprey")) == expected
    assert await kites.prepare_rename("rules.md", "Two Swal‸lows") == ("Swallows", "Swallow")
    assert await kites.prepare_rename("rules.md", "a Great Sw‸allow") == ("Great Swallow", "Great Swallow")
    assert not kites.client.messages


async def test_a_section_number_changes_with_its_subsections_citations_and_links(kites):
    assert await kites.prepare_rename("rules.md", "### 1.‸1") == ("1.1", "1.1")
    assert await kites.prepare_rename("rules.md", "(‸§1.1") == ("§1.1", "1.1")
    expected = RULES.replace("1.1", "1.3"), NOTES.replace("#11", "#13")
    assert both(kites, await kites.rename("rules.md", "(§1.1‸", "1.3")) == expected
    expected = RULES.replace("# 1.", "# 4.").replace("§1.", "§4."), NOTES.replace("#11", "#41")
    assert both(kites, await kites.rename("rules.md", "## ‸1. Frames", "4")) == expected


async def test_what_cannot_be_renamed_says_why(kites):
    for marked in ("Never swa‸llow", "ne‸eds", "| ‸3 |", "Kites\r\n‸\r\n"):
        assert "neither" in await refusal(kites.prepare_rename("rules.md", marked))
    assert 'already "Tails"' in await refusal(kites.rename("rules.md", "### 1.‸1", "1.2"))
    assert "cannot be a name" in await refusal(kites.rename("rules.md", "A Sw‸allow", "a | b"))
    kites.file("notes.md").write_text("> " * 60 + "A Swallow.\n")
    assert "nesting limit" in await refusal(kites.rename("rules.md", "A Sw‸allow", "Osprey"))


async def test_a_mention_that_is_left_to_the_author_is_listed(kites):
    await kites.replace("rules.md", "line is short.", "line is short. A *Great* Swallow dives.")
    await kites.rename("rules.md", "**Great‸ Swallow", "Albatross")
    [message] = kites.client.messages
    assert "1 place left for you to mend:\nrules.md:19: " in message.message
