"""Cultures, homelands, factions and what things cost."""

from collections.abc import Iterator

from terhia_lint.document.structure import ListBlock, Section
from terhia_lint.document.text import Text
from terhia_lint.games.terhia.entities.money import sums
from terhia_lint.model.entities.finding import (
    TabledBook,
    cell,
    from_row,
    from_texts,
    led_by,
    link,
    paragraphs,
    row_name,
    sections_about,
)
from terhia_lint.model.entities.parts import Part, body, needed, whole
from terhia_lint.model.entities.records import Entity, Link
from terhia_lint.model.tables.records import NamedRow


def cultures(book: TabledBook) -> Iterator[Entity]:
    lands = book.rows["homelands"]
    for chapter in sections_about(book, "cultures"):
        for section in (child for child in chapter.children if led_by(child, "Homelands", "Tongue")):
            word = led_by(section, "The word")
            fields = {
                "homelands": [
                    Link("homelands", row_name(row))
                    for row in lands
                    if cell(row, "Culture").name == section.title
                ],
                "tongue": _said(section, "Tongue"),
                "laws": [
                    {"name": t.lead or None, "text": body(t).plain} for t in _listed(section, "The laws")
                ],
                "word": body(word).before(r"\.(?: |$)").prose if word else None,
                "name_forms": [
                    {"name": t.lead or None, "text": body(t).plain} for t in _listed(section, "Name")
                ],
                "households": [text.plain for text in _listed(section, "Households")],
                "age": _said(section, "Age"),
                "look": _said(section, "Look"),
            }
            yield from_texts("cultures", book, section.title, section.texts, fields)


def _said(section: Section, lead: str) -> str | None:
    text = led_by(section, lead)
    return body(text).prose if text else None


def _listed(section: Section, lead: str) -> list[Text]:
    for above, block in zip(section.blocks, section.blocks[1:], strict=False):
        if isinstance(above, Text) and above.lead.startswith(lead) and isinstance(block, ListBlock):
            return [item.text for item in block.items]
    return []


def _rows_and_entries(
    book: TabledBook, chapter: str, rows: list[NamedRow]
) -> Iterator[tuple[NamedRow, Text | None]]:
    """Each row of a chapter's summary table, with the paragraph that is its full entry."""
    sections = [inner for section in sections_about(book, chapter) for inner in section.walk()]
    entries = {text.lead: text for section in sections for text in paragraphs(section)}
    return ((row, entries.get(row_name(row))) for row in rows)


def _with_entry(entity: Entity, row: NamedRow, entry: Text | None) -> Entity:
    if entry is None:
        return entity
    fields = {**entity.fields, "text": f"{entity.fields['text']}\n{entry.plain}"}
    return entity._replace(fields=fields, texts=[*row.row.cells, entry])


def homelands(book: TabledBook) -> Iterator[Entity]:
    for row, entry in _rows_and_entries(book, "homelands", book.rows["homelands"]):
        fields = {
            "culture": link("cultures", cell(row, "Culture").name),
            "charter": needed(cell(row, "Charter").prose),
            "biomes": [biome.plain for biome in cell(row, "Biomes").split(",")],
            "settlements": [place.name for place in cell(row, "Settlements").split(",")],
            "coin": cell(row, "Coin").prose,
            "population": cell(row, "Magnitude").before(r"\(").integer(),
        }
        yield _with_entry(from_row("homelands", book, row, fields), row, entry)


def factions(book: TabledBook) -> Iterator[Entity]:
    for row, entry in _rows_and_entries(book, "factions", book.rows["factions"]):
        line = body(entry) if entry else Part(row.label, 0, 0)
        labels = [label for label in line.marked("italic") if label.plain.endswith(":")]
        fields = {
            "ethos": needed(cell(row, "Ethos").prose),
            "institution": needed(cell(row, "Institution").prose),
            "function": cell(row, "Function").prose,
            "track": cell(row, "Track").prose,
            "details": [{"name": label.plain[:-1], "text": said.plain} for label, said in line.runs(labels)],
        }
        yield _with_entry(from_row("factions", book, row, fields), row, entry)


def prices(book: TabledBook) -> Iterator[Entity]:
    for row in book.rows["prices"]:
        item, price = whole(row.label), cell(row, "Price")
        terms = price.before(";")
        # `1 / 3 seals` shares one coin; in `Half the fare / 1 eighth a day` each has its own, or none.
        shared = terms.search(r"^[\d,/ -]+ [a-z]+[^/]*$")
        amounts = [[one] for one in sums(terms)] if shared else [sums(term) for term in terms.split("/")]
        variants = item.split("/")
        named = len(variants) == len(amounts) > 1
        fields = {
            "amounts": [
                {"variant": variants[index].plain if named else None, **found[0]}
                for index, found in enumerate(amounts)
                if found
            ],
            "price": needed(price.prose),
            "basis": cell(row, "Source").prose,
        }
        yield from_row("prices", book, row, fields, item.plain)
