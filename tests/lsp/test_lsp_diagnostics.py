from lsprotocol import types
from support import findings, run


async def test_opening_one_book_shows_what_check_finds_in_all(editor, books):
    await editor.open("PG")
    shown = {
        (uri.rpartition("/")[2], d.code, d.range.start.line + 1, d.message)
        for uri, found in editor.client.diagnostics.items()
        for d in found
        if d.severity <= 2
    }
    assert shown == {(d["path"], d["rule"], d["line"], d["message"]) for d in findings(books)}
    assert "§2.5" in editor.flagged("GMG")


async def test_an_unsaved_edit_reaches_the_other_books_until_it_is_abandoned(editor):
    await editor.open("GMG")
    await editor.replace("GMG", "### 3.1 Opposition", "### 3.2 Opposition")
    assert editor.flagged("PG") == ["§3.1"]
    editor.client.text_document_did_close(types.DidCloseTextDocumentParams(editor.document("GMG")))
    await editor.settle()
    assert editor.flagged("PG") == []


async def test_a_changed_source_flags_its_copies(editor):
    await editor.open("GMG")
    await editor.replace("GMG", "**380**", "**400**")
    assert "380" in editor.flagged("GB")
    copy = next(d for d in editor.client.diagnostics[editor.uri("GB")] if "380" in d.message)
    assert "400" in [editor.covered(r.location.uri, r.location.range) for r in copy.related_information]


async def test_positions_count_utf16_units_and_only_the_protocols_line_ends(editor):
    await editor.open("PG", editor.text("PG").replace("\n", "\r\n") + "\r\n🎲\u2028🐉\f See §4.\r\n")
    await editor.replace("PG", "See §4", "See §44")
    assert editor.flagged("PG") == ["§44"]
    await editor.replace("PG", "§44", "§5")
    assert editor.flagged("PG") == []
    assert await editor.definition("PG", "See ‸§5") == [("PG", "5. Boons and hexes")]


async def test_a_book_changed_on_disk_is_read_again(editor):
    await editor.open("PG")
    editor.file("GMG").write_text(editor.text("GMG").replace("§2.5", "§2.4"), "utf-8")
    event = types.FileEvent(editor.uri("GMG"), types.FileChangeType.Changed)
    editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))
    await editor.settle()
    assert "§2.5" not in editor.flagged("GMG")


async def test_a_half_typed_table_does_not_stop_the_server(editor):
    await editor.open("GMG")
    await editor.replace(
        "GMG", "| Adept | 15 / 14 | +6 | 28 / 64 / 132 | 8 / 14 / 28 | 1 |", "| Adept | 15 /"
    )
    await editor.replace("GMG", "|:--|:-:|:-:|:-:|:-:|:-:|\n| Novice | 12 / 11", "|:-\n| Novice | 12 / 11")
    assert "§2.5" in editor.flagged("GMG")
    assert not editor.client.messages


async def test_a_broken_configuration_is_shown_once_and_checking_goes_on(editor):
    editor.file("terhia-lint.toml").write_text("# mine\nprofile = \n")
    await editor.open("GMG")
    await editor.replace("GMG", "§2.5", "§2.6")
    assert "§2.6" in editor.flagged("GMG")
    [problem] = editor.client.diagnostics[editor.uri("terhia-lint.toml")]
    assert problem.range.start.line == 1
    [message] = editor.client.messages
    assert "terhia-lint.toml:2: is not valid TOML" in message.message

    editor.file("terhia-lint.toml").write_text('profile = "terhia"\n')
    await editor.save("GMG")
    assert not editor.client.diagnostics[editor.uri("terhia-lint.toml")]


async def test_an_unreadable_book_is_reported_and_the_rest_are_checked(editor):
    editor.file("GB").write_bytes(b"# Beasts\n\xff\0\n")
    await editor.open("GMG")
    assert "§2.5" in editor.flagged("GMG")
    assert "is not a text file" in editor.client.diagnostics[editor.uri("GB")][0].message


async def test_a_book_past_a_limit_says_which_until_it_is_mended(editor):
    await editor.open("GMG")
    elsewhere = editor.flagged("GB"), editor.flagged("PG")
    heading, deep = "### 3.1 Opposition", "> " * 60 + "An echo."
    line = editor.position("GMG", f"‸{heading}").line
    await editor.replace("GMG", heading, deep)
    [problem] = editor.client.diagnostics[editor.uri("GMG")]
    assert (problem.range.start.line, "nesting limit" in problem.message) == (line, True)
    assert (editor.flagged("GB"), editor.flagged("PG")) == elsewhere
    assert await editor.hover("GMG", "An ‸echo") is None
    params = types.DocumentSymbolParams(editor.document("GMG"))
    assert await editor.client.text_document_document_symbol_async(params) is None
    [message] = editor.client.messages
    assert "nesting limit" in message.message and "internal" not in message.message

    await editor.replace("GMG", deep, heading)
    assert "§2.5" in editor.flagged("GMG")


async def test_a_file_that_is_no_book_is_left_alone(editor):
    editor.file("notes.md").write_text("See §99.\n", "utf-8")
    await editor.open("notes.md")
    assert editor.flagged("notes.md") == []
    assert await editor.hover("notes.md", "§‸99") is None


async def test_a_quick_fix_writes_the_expected_value(editor):
    await editor.open("GMG")
    [action] = await editor.quick_fixes("GMG", "Cohesion 1‸80")
    [edit] = action.edit.changes[editor.uri("GMG")]
    assert (editor.covered(editor.uri("GMG"), edit.range), edit.new_text) == ("180", "210")
    await editor.replace("GMG", "Cohesion 180", "Cohesion 210")
    assert editor.flagged("GMG") == ["§2.5"]


async def test_the_baseline_of_the_workspace_hides_what_it_accepts(editor, books):
    run(books, "check", "--write-baseline")
    await editor.open("GMG")
    assert editor.flagged("GMG") == []
    await editor.replace("GMG", "(PG §2)", "(PG §22)")
    assert editor.flagged("GMG") == ["§22"]
