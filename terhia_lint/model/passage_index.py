"""The passages of every book, and the labels that surround each."""

import re
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from terhia_lint.document.book import Book
from terhia_lint.document.sections import block_texts
from terhia_lint.document.structure import Fence, Section, Table
from terhia_lint.document.text import Text
from terhia_lint.language.tokens import may_have_numbers
from terhia_lint.model.passages import Passage, with_hidden
from terhia_lint.model.tables.locating import locate_tables
from terhia_lint.profile import Profile
from terhia_lint.references.resolution import citations_of

_T = TypeVar("_T")
_STEP = re.compile(r"(?:^|(?<=[.:] ))\((\d{1,2})\)(?= )")
_ENUMERATOR = re.compile(r"\d{1,3}\.(?= )")


class _Shelf(NamedTuple):
    passages: dict[Text, Passage]
    hidden: dict[Text, list[tuple[int, int]]]
    captions: dict[Text, Text]
    label_columns: dict[Table, int]
    conflicts: list[range]
    html_tables: list[range]


class PassageIndex:
    """Makes each passage when it is first asked for, and keeps it with its document."""

    def __init__(self, books: Sequence[Book], profile: Profile) -> None:
        self.books = books
        self._profile = profile
        self.by_name = {book.name: book for book in books}
        self._shelves = {
            book.path: book.document.remember(
                ("passages", book.name, profile), partial(_shelf, book, profile)
            )
            for book in books
        }

    def kept(self, key: Hashable, make: Callable[[], _T]) -> dict[str, _T]:
        """For each book's path, a store that lasts until that book is edited."""
        return {
            book.path: book.document.remember((key, book.name, self._profile), make) for book in self.books
        }

    def passage(self, text: Text) -> Passage:
        shelf = self._shelves[text.path]
        passage = shelf.passages.get(text)
        if passage is None:
            passage = shelf.passages[text] = Passage(text, shelf.hidden.get(text) or _own_number(text))
        return passage

    def may_have_numbers(self, text: Text) -> bool:
        """Most texts whose only digits are in citations are spared from being tokenised too."""
        hidden = self._shelves[text.path].hidden.get(text)
        return may_have_numbers(with_hidden(text.folded, hidden) if hidden else text.folded)

    def label_column(self, table: Table) -> int:
        """The column that names a table's rows."""
        return self._shelves[table.rows[0].cells[0].path].label_columns.get(table, 0)

    def row_labels(self, text: Text) -> list[Text]:
        """The cells that say what a row is about: its label, and the next when that is only an id."""
        if text.row is None:
            return []
        cells = text.row.cells[self.label_column(text.row.table) :] or text.row.cells
        is_id = len(cells[0].plain) < 6 and cells[0].plain[-1:].isdigit()
        return [cell for cell in cells[: 1 + is_id] if cell is not text]

    def is_in_conflict(self, text: Text) -> bool:
        """Does it stand between merge markers?"""
        return any(text.line in lines for lines in self._shelves[text.path].conflicts)

    def is_in_unread_table(self, text: Text) -> bool:
        """Its cells are run together as prose, so no number there has its labels."""
        return any(text.line in lines for lines in self._shelves[text.path].html_tables)

    def caption(self, text: Text) -> Text | None:
        """The paragraph that introduces a table or list, or the line that opens a part of a fenced block."""
        return self._shelves[text.path].captions.get(text)

    def sections(self, place: str) -> list[Section]:
        """The sections that a profile means by `BOOK: heading words`, `BOOK` or `heading words`."""
        name, colon, heading = (part.strip() for part in place.partition(":"))
        if not colon and name in self.by_name:
            return self.by_name[name].document.sections[:1]
        books = [book for book in self.books if book.name == name] if colon else self.books
        found = [section for book in books for section in book.document.find_sections(heading or name)]
        # A title that says little else is the likelier meaning, and then one that ends in the words.
        last = (heading or name).lower().split()[-1:]
        return sorted(found, key=lambda s: (len(words := s.title.lower().split()), words[-1:] != last))[:1]


def column_header(text: Text) -> Text | None:
    header = text.row.table.header if text.row else ()
    return header[text.column] if text.column < len(header) else None


def _own_number(text: Text) -> list[tuple[int, int]]:
    """A heading's number, an entry's enumerator and a row's serial number name things; they measure none."""
    if text.kind == "heading" and text.section.number:
        return [(0, text.folded.index(text.section.number) + len(text.section.number))]
    if text.kind == "paragraph" and (match := _ENUMERATOR.match(text.folded)):
        return [match.span()]
    if text.row and text.column == 0 and (header := column_header(text)) and header.plain == "#":
        return [(0, len(text.folded))]
    return [step.span(1) for step in _STEP.finditer(text.folded)] if "(1) " in text.folded else []


def _shelf(book: Book, profile: Profile) -> _Shelf:
    labels = {found.table: found.label for found in locate_tables(book, profile) if found.table}
    conflicts = [damage.lines for damage in book.document.damage if damage.kind == "merge-conflict"]
    html_tables = [damage.lines for damage in book.document.damage if damage.kind == "html-table"]
    shelf = _Shelf({}, {}, {}, labels, conflicts, html_tables)
    for citation in citations_of(book, profile):
        if citation.kind in ("section", "row", "item"):
            if citation.text not in shelf.hidden:
                shelf.hidden[citation.text] = _own_number(citation.text)
            shelf.hidden[citation.text].append((citation.start, citation.end))
    for section in book.document.sections:
        paragraph: Text | None = None
        for block in section.blocks:
            if isinstance(block, Fence):
                opening: Text | None = None
                for line in block.lines:
                    if opening and line.plain:
                        shelf.captions[line] = opening
                    opening = (opening or line) if line.plain else None
            elif paragraph and not isinstance(block, Text):
                shelf.captions.update(dict.fromkeys(block_texts(block), paragraph))
            paragraph = block if isinstance(block, Text) else None
    return shelf
