"""Finding entries by their shape: a table by its columns, a paragraph by its lead-in."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from terhia_lint.document.book import Book
from terhia_lint.document.structure import Document, Section
from terhia_lint.document.text import Text
from terhia_lint.language.words import has_words
from terhia_lint.model.entities.parts import Part, printed_dice, whole
from terhia_lint.model.entities.records import UNREAD, Entity, Link, Printed
from terhia_lint.model.figures import Figure
from terhia_lint.model.tables.locating import columns_for
from terhia_lint.model.tables.reading import Tables
from terhia_lint.model.tables.records import NamedRow, member_name

_T = TypeVar("_T")


class TabledBook(NamedTuple):
    """A book as its entry readers see it: with the rows of each table that the game names."""

    name: str
    document: Document
    rows: Mapping[str, list[NamedRow]]
    others: Mapping[str, "TabledBook"]  # every book, by its short name
    worked: dict[str, Any]

    def once(self, key: str, compute: Callable[[], _T]) -> _T:
        """For one reading only: what rests on other books must not be kept with the document."""
        if key not in self.worked:
            self.worked[key] = compute()
        found: _T = self.worked[key]
        return found


def tabled_books(books: Sequence[Book], tables: Tables) -> dict[str, TabledBook]:
    tabled: dict[str, TabledBook] = {}
    for book in books:
        tabled[book.name] = TabledBook(book.name, book.document, defaultdict(list), tabled, {})
    for table in tables.found:
        tabled[table.book].rows[table.key].extend(table.rows)
    return tabled


def rows_under(book: TabledBook, first: str, *others: str) -> list[NamedRow]:
    """The rows of every table with these columns. No check rests on it, so none misses it."""
    return [
        NamedRow(row, row.cells[0], member_name(row.cells[0]))
        for table in book.document.tables
        if table.header and table.header[0].plain == first
        if all(any(title.plain.startswith(name) for title in table.header) for name in others)
        for row in table.rows
        if row.cells
    ]


def lead_in(book: TabledBook, lead: str) -> Part | None:
    """The first paragraph or item of the book whose lead-in begins with `lead`."""
    led = book.once("lead-ins", lambda: [t for t in book.document.texts if not t.row and t.lead])
    return next((whole(text) for text in led if text.plain.startswith(lead)), None)


def cell(row: NamedRow, column: str, step: int = 0) -> Part:
    """An empty part, where there is no such column or the cell is in mid-edit.

    Of a column such as `Height / Width`, `step` chooses the part, in whichever order the book has them.
    """
    places = columns_for(row.row.table, column) or []
    at, place = places[step] if step < len(places) else (len(row.row.cells), None)
    if at >= len(row.row.cells) or row.is_unreadable(row.row.cells[at]):
        return Part(row.label, 0, 0)
    found = whole(row.row.cells[at])
    return found if place is None else next(iter(found.split("/")[place:]), found.cut(0, 0))


def decided(row: NamedRow, quantity: str, step: int = 0, *, fractions: bool = False) -> Printed | None:
    """The number or the dice that a row decides: the same figure as its fact. Most fields are whole."""
    steps = row.steps(quantity)
    figure = steps[step][0] if step < len(steps) else None
    return _printed(figure) if figure and (fractions or _is_whole(figure)) else None


def decided_range(row: NamedRow, quantity: str) -> dict[str, Printed] | None:
    steps = row.steps(quantity)
    if not steps or not all(map(_is_whole, steps[0])):
        return None
    return {"min": _printed(steps[0][0]), "max": _printed(steps[0][-1])}


def _is_whole(figure: Figure) -> bool:
    return bool(figure.dice) or figure.value.denominator == 1


def _printed(figure: Figure) -> Printed:
    if figure.dice and (dice := printed_dice(figure.text, figure.start, figure.end)):
        return dice
    value = float(figure.value) if figure.places else int(figure.value)
    return Printed(value, figure.text, figure.start, figure.end)


def row_name(row: NamedRow) -> str:
    return whole(row.label).name


def paragraphs(section: Section) -> Iterator[Text]:
    return (text for text in section.texts if text.kind in ("paragraph", "item"))


def led_by(section: Section, *leads: str) -> Text | None:
    """The first paragraph or item whose lead-in begins with one of `leads`."""
    return next((text for text in paragraphs(section) if text.lead.startswith(leads)), None)


def sections_about(book: TabledBook, words: str) -> list[Section]:
    """The book's title is no topic: it would make every section a match."""
    return [s for s in book.document.sections if s.level > 1 and has_words(s.title, words)]


def link(kind: str, name: str | None, owner: str = "") -> Link | object:
    return Link(kind, name, owner) if name else UNREAD


def from_row(
    kind: str, book: TabledBook, row: NamedRow, fields: dict[str, Any], name: str = "", owner: str = ""
) -> Entity:
    text = " | ".join(text.plain for text in row.row.cells)
    return Entity(kind, name or row_name(row), book.name, row.label, {**fields, "text": text}, owner)


def from_texts(
    kind: str, book: TabledBook, name: str, texts: Sequence[Text], fields: dict[str, Any], owner: str = ""
) -> Entity:
    text = "\n".join(text.plain for text in texts)
    return Entity(kind, name, book.name, texts[0], {**fields, "text": text}, owner, texts)


def from_part(
    kind: str, book: TabledBook, name: str, part: Part, fields: dict[str, Any], owner: str = ""
) -> Entity:
    return from_parts(kind, book, name, [part], fields, owner)


def from_parts(
    kind: str, book: TabledBook, name: str, parts: Sequence[Part], fields: dict[str, Any], owner: str = ""
) -> Entity:
    """For an entry that shares its paragraphs with others."""
    fields = {**fields, "text": "\n".join(part.plain for part in parts)}
    excerpts = [(part.text, part.start, part.end) for part in parts]
    return Entity(kind, name, book.name, parts[0].text, fields, owner, excerpts=excerpts)
