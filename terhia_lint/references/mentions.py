"""Where the books name an entry, such as an ability, in italics."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial

from terhia_lint.document.book import Book
from terhia_lint.document.inline import Mark
from terhia_lint.document.structure import Section
from terhia_lint.document.text import Excerpt, Text
from terhia_lint.references.records import Citation, Reference
from terhia_lint.references.targets import Targets

_LONGEST_NAME = 50
# What follows a name where it is being defined: "*Snare*: …", "*Daze* (1/fight): …", "*Roar* · Action".
_DEFINING = re.compile(r"(?: \([^()]{1,12}\))?:| ·")


def bare(name: str) -> str:
    """Books drop a name's article as the sentence needs."""
    return name.removeprefix("The ").removeprefix("the ")


def names_in(book: Book) -> list[Excerpt]:
    """Capitalised words in italics."""
    return book.document.remember("names", partial(_names, book))


def _names(book: Book) -> list[Excerpt]:
    return [
        Excerpt(text, start, end)
        for text in book.document.texts
        for kind, start, end, _, _ in text.marks
        if kind == "italic" and end - start < _LONGEST_NAME and text.plain[start : start + 1].isupper()
    ]


def local_names(section: Section) -> set[str]:
    """The names that a section defines for itself: an enemy's *Sweep* is not the class ability."""
    names = set()
    for text in section.texts:
        if text.row and text.column == 0 and len(text.plain) < _LONGEST_NAME:
            names.add(bare(text.plain))
        for mark in text.marks:
            written = text.plain[mark.start : mark.end]
            opens = mark.start == 0 and written.endswith(".")
            if len(written) < _LONGEST_NAME and (mark.kind == "bold" or opens or _defines(text, mark)):
                names.add(bare(written.rstrip(".:")))
    return names


def _defines(text: Text, mark: Mark) -> bool:
    return bool(_DEFINING.match(text.plain, mark.end)) or text.plain.endswith("= ", 0, mark.start)


def entry_mentions(books: Sequence[Book], targets: Targets) -> Iterator[Reference]:
    by_name = {bare(name): entries for name, entries in targets.entries_by_name.items()}
    local = cache(local_names)
    for book in books if by_name else ():
        for name in names_in(book):
            written = bare(name.written)
            entries = by_name.get(written)
            if entries and (entries[0].book == book.name or written not in local(name.text.section)):
                citation = Citation(
                    "entry", name.text, name.start, name.end, entries[0].key, (entries[0].book,)
                )
                yield Reference(book.name, citation, "resolved", entries[0], tuple(entries[1:]))
