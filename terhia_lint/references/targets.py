"""Everything in the books that a citation can point at."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from terhia_lint.document.book import Book
from terhia_lint.document.structure import ListBlock, Section, Table
from terhia_lint.document.text import Text
from terhia_lint.profile import Profile
from terhia_lint.references.entries import read_entries
from terhia_lint.references.paragraphs import numbered_paragraphs
from terhia_lint.references.records import Target

if TYPE_CHECKING:
    from terhia_lint.references.links import Links

_ITEM_MARK = re.compile(r"\(([a-z])\)(?: |$)|(\d{1,3})(?:\. |\.?$)")
_ROW_ID = re.compile(r"([A-Z]+)-?\d+")


class Targets:
    """Where a number or a row id is used twice, look-ups find the first and the lists keep both."""

    def __init__(self, books: Sequence[Book], profile: Profile) -> None:
        self._books = books
        self.books = {book.name: _book_target(book) for book in books}
        self.sections = {
            section: Target("section", book.name, section.number, section.title, section, section.heading)
            for book in books
            for section in book.document.sections
            if section.heading
        }
        self.numbered: dict[tuple[str, str], list[Target]] = defaultdict(list)
        for target in self.sections.values():
            if target.key:
                self.numbered[target.book, target.key].append(target)
        self.rows = [row for book in books for row in _register_rows(book, profile)]
        self.row_by_id = {row.key: row for row in reversed(self.rows)}
        self.entries = [entry for book in books for entry in read_entries(book, profile)]
        self.entries_by_name: dict[str, list[Target]] = defaultdict(list)
        for entry in self.entries:
            self.entries_by_name[entry.key].append(entry)
        self._items: dict[Section, dict[str, Target]] = {}
        self.paragraphs = [paragraph for book in books for paragraph in _paragraphs(book)]
        self._paragraphs_in: dict[Section, list[Target]] = {}
        for paragraph in self.paragraphs:
            self._paragraphs_in.setdefault(paragraph.section, []).append(paragraph)

    @cached_property
    def links(self) -> "Links":
        from terhia_lint.references.links import Links

        return Links(self._books)

    def section(self, book: str, number: str) -> Target | None:
        found = self.numbered.get((book, number))
        return found[0] if found else None

    def items(self, parent: Target) -> dict[str, Target]:
        """A section's lettered and numbered rows, list items and paragraphs."""
        if parent.section not in self._items:
            items = [*_items(parent), *self._paragraphs_in.get(parent.section, ())]
            self._items[parent.section] = {item.key: item for item in reversed(items)}
        return self._items[parent.section]


def _book_target(book: Book) -> Target:
    document = book.document
    return Target(
        "book", book.name, book.name, document.title, document.sections[0], next(iter(document.texts), None)
    )


def _paragraphs(book: Book) -> Iterator[Target]:
    for text, start, number in numbered_paragraphs(book.document):
        title = (text.lead if len(text.lead) > start + len(number) + 2 else text.plain)[start : start + 200]
        title = title.partition(" ")[2]
        yield Target("item", book.name, number, title, text.section, text, text.row, {"at": str(start)})


def _register_rows(book: Book, profile: Profile) -> Iterator[Target]:
    prefixes = {prefix for prefix, spec in profile.game.registers.items() if spec.book in ("", book.name)}
    for table in book.document.tables if prefixes else ():
        for row in table.rows:
            first = row.cells[0]
            match = _ROW_ID.fullmatch(first.folded.strip())
            if match and match[1] in prefixes:
                title = row.cells[1].plain if len(row.cells) > 1 else ""
                yield Target("row", book.name, match[0].replace("-", ""), title, first.section, first, row)


def _items(parent: Target) -> Iterator[Target]:
    def item(key: str, text: Text, title: str) -> Target:
        return Target("item", parent.book, key, title, parent.section, text, text.row)

    for block in parent.section.blocks:
        if isinstance(block, ListBlock):
            for text, number, depth in block.items:
                if number is not None and depth == 0:
                    yield item(str(number), text, text.lead or text.plain)
        elif isinstance(block, Table | Text):
            for text in [row.cells[0] for row in block.rows] if isinstance(block, Table) else [block]:
                if mark := _ITEM_MARK.match(text.folded):
                    title = (text.lead or text.plain)[mark.end() :]
                    if not title and text.row and len(text.row.cells) > 1:
                        title = text.row.cells[1].plain
                    yield item(mark[1] or mark[2], text, title)
