"""Where the books name an entry, such as an ability, in italics."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from terhia_lint.books import Book
from terhia_lint.markdown.document import Section
from terhia_lint.markdown.text import Text
from terhia_lint.references.records import Citation, Reference
from terhia_lint.references.targets import Targets

# What follows a name where it is being defined: "*Snare*: …", "*Daze* (1/fight): …", "*Roar* · Action".
_DEFINING = re.compile(r"(?: \([^()]{1,12}\))?:| ·")


class Name(NamedTuple):
    """Capitalised words in italics."""

    text: Text
    start: int
    end: int
    defines: bool

    @property
    def written(self) -> str:
        return self.text.plain[self.start : self.end]


def bare(name: str) -> str:
    """Books drop a name's article as the sentence needs."""
    return name.removeprefix("The ").removeprefix("the ")


def names_in(book: Book) -> list[Name]:
    return book.document.remember("names", partial(_names, book))


def _names(book: Book) -> list[Name]:
    return [
        Name(
            text,
            mark.start,
            mark.end,
            bool(_DEFINING.match(text.plain, mark.end)) or text.plain.endswith("= ", 0, mark.start),
        )
        for text in book.document.texts
        for mark in text.marks
        if mark.kind == "italic"
        and mark.end - mark.start < 50
        and text.plain[mark.start : mark.start + 1].isupper()
    ]


def local_names(book: Book) -> dict[Section, set[str]]:
    """The names that each section defines for itself: an enemy's *Sweep* is not the class ability."""
    return book.document.remember("local names", partial(_local_names, book))


def _local_names(book: Book) -> dict[Section, set[str]]:
    local: dict[Section, set[str]] = {}
    for name in names_in(book):
        if name.defines:
            local.setdefault(name.text.section, set()).add(bare(name.written))
    for text in book.document.texts:
        if text.row and text.column == 0 and len(text.plain) < 50:
            local.setdefault(text.section, set()).add(bare(text.plain))
        for mark in text.marks:
            if (
                mark.kind == "bold" or (mark.start == 0 and text.plain[mark.end - 1 : mark.end] == ".")
            ) and mark.end - mark.start < 50:
                local.setdefault(text.section, set()).add(
                    bare(text.plain[mark.start : mark.end].rstrip(".:"))
                )
    return local


def entry_mentions(books: Sequence[Book], targets: Targets) -> Iterator[Reference]:
    by_name = {bare(name): entries for name, entries in targets.entries_by_name.items()}
    for book in books if by_name else ():
        local = local_names(book)
        for name in names_in(book):
            written = bare(name.written)
            entries = by_name.get(written)
            if entries and (entries[0].book == book.name or written not in local.get(name.text.section, ())):
                citation = Citation(
                    "entry", name.text, name.start, name.end, entries[0].key, (entries[0].book,)
                )
                yield Reference(book.name, citation, "resolved", entries[0], tuple(entries[1:]))
