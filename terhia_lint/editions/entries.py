"""Sections that are one of many alike, such as a monster or a spell. An entry's own number is about it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import TypeVar

from terhia_lint.document.book import Book
from terhia_lint.document.structure import Section
from terhia_lint.editions.pairing import overlap
from terhia_lint.editions.words import roots

_T = TypeVar("_T")
_NEIGHBOURS = 12  # on each side, among which an entry's like are looked for
_LEAST_PEERS = 3
_ALIKE = 0.45
_LEAST_CARDS = 8
_CARD = 14  # texts
_OPENING = 12  # the texts that show a section's layout
_SHORT_LINE = 110  # characters; a longer opening is prose, and not a line of type and figures


class Entries:
    def __init__(self, books: Sequence[Book]) -> None:
        self._books = books
        self._book = {book.path: book for book in books}
        self._layouts: dict[Section, frozenset[str]] = {}
        self._is_entry: dict[Section, bool] = {}

    def around(self, section: Section) -> Section | None:
        """The entry that a section is, or is a part of."""
        return next(filter(self.is_entry, section.lineage()), None)

    def is_entry(self, section: Section) -> bool:
        if section not in self._is_entry:
            others = self._neighbours(section) if section.heading else []
            # A heading that many entries have, such as "Actions", names a part of each.
            is_part = sum(other.title == section.title for other in others) > 1
            peers = sum(self.are_alike(section, other) for other in others)
            self._is_entry[section] = not is_part and (peers >= _LEAST_PEERS or self._is_card(section))
        return self._is_entry[section]

    def are_alike(self, one: Section, other: Section) -> bool:
        a, b = self._layout(one), self._layout(other)
        return len(a & b) > 1 and overlap(a, b) >= (_ALIKE if len(a & b) < 4 else _ALIKE / 1.5)

    def is_stock(self, entry: Section, label: str) -> bool:
        """Do other entries have this label too?"""
        part = " ".join(roots(label)[:2])
        return sum(part in self._layout(other) for other in self._neighbours(entry)) > 1

    def _is_card(self, section: Section) -> bool:
        """It is all of a short file, in a folder of short files."""
        if section.heading is None or (section.parent and section.parent.heading):
            return False
        book = self._book[section.heading.path]
        books = [book, *_around(self._folders[book.file.parent], book)]
        return len(books) > _LEAST_CARDS and all(len(each.document.texts) <= _CARD for each in books)

    def _neighbours(self, section: Section) -> list[Section]:
        assert section.heading
        book = self._book[section.heading.path]
        row = [other for other in book.document.sections if other.level == section.level]
        if len(row) < _LEAST_PEERS:
            # One entry a file.
            books = [*_around(self._folders[book.file.parent], book), book]
            row = [
                other for each in books for other in each.document.sections if other.level == section.level
            ]
            return [other for other in row if other is not section][: 4 * _NEIGHBOURS]
        return _around(row, section)

    @cached_property
    def _folders(self) -> dict[object, list[Book]]:
        folders: dict[object, list[Book]] = defaultdict(list)
        for book in self._books:
            folders[book.file.parent].append(book)
        return folders

    def _layout(self, section: Section) -> frozenset[str]:
        """Its labels, the headings under it, and the words of a short opening line."""
        if section not in self._layouts:
            texts = [text for text in section.texts[:_OPENING] if text is not section.heading]
            parts = {f"# {child.title.lower()}" for child in section.children}
            for text in texts:
                if text.kind == "code":
                    parts.update(roots(text.folded)[:1])
                elif not text.row and text.kind != "header":
                    marks = (mark for mark in text.marks if mark.kind == "bold" or mark.start == 0)
                    parts.update(" ".join(roots(text.folded[m.start : m.end])[:2]) for m in marks)
            if texts and len(texts[0].plain) < _SHORT_LINE and not texts[0].plain.endswith((".", ":")):
                parts.update(roots(texts[0].folded)[:6], ["(opening)"])
            self._layouts[section] = frozenset(parts - {""})
        return self._layouts[section]


def _around(row: list[_T], middle: _T) -> list[_T]:
    at = row.index(middle)
    return row[max(0, at - _NEIGHBOURS) : at] + row[at + 1 : at + 1 + _NEIGHBOURS]
