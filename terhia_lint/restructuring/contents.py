"""The entries of a book's Contents list."""

import re
from typing import NamedTuple

from terhia_lint.document.structure import Document, Item, ListBlock, Section
from terhia_lint.document.text import Text
from terhia_lint.language.words import keywords

GLOSS = re.compile(r":| \(| \[| [-—] ")
_NUMBER = re.compile(r"§?(\d+(?:\.\d+)*|(?:Part|Chapter|Appendix) \w{1,5})[.):]?(?: [-—])? +")


class Entry(NamedTuple):
    number: str  # "" where it has none
    text: Text
    at: int  # where its title starts
    end: int  # and where it ends, before any gloss

    @property
    def title(self) -> str:
        return self.text.plain[self.at : self.end]


def contents_of(document: Document) -> list[Section]:
    return [
        s for s in document.sections if s.heading and s.title.lower() in ("contents", "table of contents")
    ]


def entries_in(contents: Section) -> list[Entry]:
    return [_entry(item) for block in contents.blocks if isinstance(block, ListBlock) for item in block.items]


def entries_of(document: Document) -> list[Entry]:
    return [entry for contents in contents_of(document) for entry in entries_in(contents)]


def names(written: str, section: Section) -> bool:
    """An entry may shorten its heading, or add to it."""
    short = keywords(GLOSS.split(section.title)[0])
    return keywords(written) <= keywords(section.title) or short <= keywords(written)


def _entry(item: Item) -> Entry:
    text = item.text
    if match := _NUMBER.match(text.folded):
        number, at = match[1], match.end()
    else:
        number, at = str(item.number) if item.number is not None and item.depth == 0 else "", 0
    gloss = GLOSS.search(text.folded, at)
    return Entry(number, text, at, gloss.start() if gloss else len(text.plain))
