from lsprotocol import types


async def test_sections(editor):
    await editor.open("PG")
    assert await editor.definition("PG", "GM Guide §‸3.1") == [("GMG", "3.1 Opposition Tempo")]
    hover = await editor.hover("PG", "GM Guide §3.1‸")
    assert hover.startswith("**GMG §3.1** Opposition Tempo")
    assert await editor.references("GMG", "### 3.1 Oppo‸sition", declaration=True) == [
        ("GMG", "3.1 Opposition Tempo"),
        ("PG", "§3.1"),
        ("GMG", "§3.1"),
    ]
    assert await editor.definition("GMG", "§‸2.5") == []
    assert "does not exist" in await editor.hover("GMG", "§‸2.5")
    assert await editor.hover("PG", "You were b‸orn") is None


async def test_rows_and_abilities(editor):
    await editor.open("GB")
    assert await editor.definition("GB", "(G‸2)") == [("GMG", "G2")]
    assert "Master Boss Vigor 380" in await editor.hover("GB", "(G‸2)")
    assert await editor.references("GMG", "| G‸2 |") == [("GMG", "G2"), ("GB", "G2")]
    assert await editor.definition("GB", "*Long S‸ummer*") == [("PG", "Long Summer")]
    assert "Elementalist · Guru" in await editor.hover("GB", "*Long S‸ummer*")
    assert ("GB", "Long Summer") in await editor.references("PG", "**Long S‸ummer**")


async def test_numbers(editor):
    await editor.open("GB")
    assert await editor.definition("GB", "Vigor 3‸80") == [("GMG", "380")]
    assert "GMG §2.1" in await editor.hover("GB", "Vigor 3‸80")
    assert {("GB", "380"), ("GB", "285")} <= set(await editor.references("GMG", "**3‸80**"))
    hover = await editor.hover("GMG", "Cohesion 1‸80")
    assert "disagrees" in hover
    assert "210" in hover


async def test_hover_shows_the_books_markup_as_text(editor):
    await editor.open("PG", editor.text("PG") + "\n## 90. Last\n\n&lt;img src=x> \\[a\\]\\(b) as in §90.\n")
    assert r"\<img src=x\> \[a\](b)" in await editor.hover("PG", "in §9‸0")


async def test_completion_offers_the_book_that_the_citation_names(editor):
    await editor.open("PG", editor.text("PG") + "\nHere §\n\n- 🎲 GM Guide §5.\n\n| As GB\n\nRow G\n\nword\n")
    assert "Ranks and levels" in (await editor.complete("PG", "Here §‸"))["§1.2"].detail
    offered = await editor.complete("PG", "GM Guide §5.‸")
    assert list(offered) == ["§5.1", "§5.2"]
    assert editor.covered(editor.uri("PG"), offered["§5.2"].text_edit.range) == "§5."
    assert list(await editor.complete("PG", "As GB‸")) == ["GB1", "GB2"]
    assert "Threat Points" in (await editor.complete("PG", "Row G‸"))["G6"].detail
    assert await editor.complete("PG", "\nword‸") == {}


async def test_outline(editor):
    await editor.open("GB", editor.text("GB") + "\n##\n")
    params = types.DocumentSymbolParams(editor.document("GB"))
    [book] = await editor.client.text_document_document_symbol_async(params)
    assert [part.name for part in book.children[1].children] == [
        "2.1 The Boss line",
        "2.2 Budget and company",
    ]
    assert book.children[-1].name == "(untitled)"


async def test_a_position_outside_the_file_finds_nothing(editor):
    await editor.open("GB")
    params = types.HoverParams(editor.document("GB"), types.Position(9000, 9000))
    assert await editor.client.text_document_hover_async(params) is None
