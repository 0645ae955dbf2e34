"""Finding entries by their shape: a table by its columns, a paragraph by its lead-in."""

from collections.abc import Iterator, Sequence
from typing import Any

from terhia_lint.document.book import Book
from terhia_lint.document.structure import Row, Section, Table
from terhia_lint.document.text import Text
from terhia_lint.language.words import has_words, stems
from terhia_lint.model.entities.parts import Part, whole
from terhia_lint.model.entities.records import UNREAD, Entity, Link


def tables_with(book: Book, first: str, *columns: str) -> list[Table]:
    """The tables whose first column begins with the word `first`, and that have the other columns."""
    return [
        table
        for table in book.document.tables
        if table.header
        and stems(table.header[0].folded)[:1] == stems(first)
        and all(table.column(column) is not None for column in columns)
    ]


def rows_with(book: Book, first: str, *columns: str) -> list[Row]:
    """The rows of the first such table; later ones restate it."""
    return next((table.rows for table in tables_with(book, first, *columns)), [])


def cell(row: Row, column: str) -> Part:
    """An empty part, where the table has no such column or the row is short."""
    found = row.cell(column)
    return whole(found) if found else Part(row.cells[0], 0, 0)


def row_name(row: Row) -> str:
    return whole(row.cells[0]).name


def paragraphs(section: Section) -> Iterator[Text]:
    return (text for text in section.texts if text.kind in ("paragraph", "item"))


def led_by(section: Section, *leads: str) -> Text | None:
    """The first paragraph or item whose lead-in begins with one of `leads`."""
    return next((text for text in paragraphs(section) if text.lead.startswith(leads)), None)


def sections_about(book: Book, words: str) -> list[Section]:
    """The book's title is no topic: it would make every section a match."""
    return [s for s in book.document.sections if s.level > 1 and has_words(s.title, words)]


def link(kind: str, name: str | None, owner: str = "") -> Link | object:
    return Link(kind, name, owner) if name else UNREAD


def from_row(
    kind: str, book: Book, row: Row, fields: dict[str, Any], name: str = "", owner: str = ""
) -> Entity:
    text = " | ".join(text.plain for text in row.cells)
    return Entity(kind, name or row_name(row), book.name, row.cells[0], {**fields, "text": text}, owner)


def from_texts(
    kind: str, book: Book, name: str, texts: Sequence[Text], fields: dict[str, Any], owner: str = ""
) -> Entity:
    text = "\n".join(text.plain for text in texts)
    return Entity(kind, name, book.name, texts[0], {**fields, "text": text}, owner, texts)


def from_part(
    kind: str, book: Book, name: str, part: Part, fields: dict[str, Any], owner: str = ""
) -> Entity:
    return from_parts(kind, book, name, [part], fields, owner)


def from_parts(
    kind: str, book: Book, name: str, parts: Sequence[Part], fields: dict[str, Any], owner: str = ""
) -> Entity:
    """For an entry that shares its paragraphs with others."""
    fields = {**fields, "text": "\n".join(part.plain for part in parts)}
    excerpts = [(part.text, part.start, part.end) for part in parts]
    return Entity(kind, name, book.name, parts[0].text, fields, owner, excerpts=excerpts)
