"""What a number leads to when it is no heading's in the book at hand: a paragraph, or another file."""

import re
from collections.abc import Iterator, Sequence

from terhia_lint.references.paragraphs import parent_of
from terhia_lint.references.records import Citation, Target
from terhia_lint.references.targets import Targets
from terhia_lint.references.worded import noun_of

_ANY_BOOK = ""


class Numbers:
    """With `shared`, the files may be one book's chapters, whose numbers run through them all."""

    def __init__(self, targets: Targets, *, shared: bool) -> None:
        self._targets = targets
        self._shared = shared
        self._holders: dict[tuple[str, str], list[Target]] = {}
        self._parents: set[tuple[str, str]] = set()  # the numbers that have others under them
        self._nouns: set[tuple[str, str]] = set()  # the words that open numbered headings
        for target in (*targets.sections.values(), *targets.paragraphs):
            key = target.key.removeprefix("Chapter ")
            for book in (target.book, _ANY_BOOK) if key[:1].isdigit() else ():
                self._holders.setdefault((book, key), []).append(target)
                self._parents.update((book, above) for above in _above(key))
                if target.kind == "section" and target.anchor:
                    self._nouns.add((book, target.anchor.folded.partition(" ")[0].lower()))

    def find(self, citation: Citation) -> list[Target]:
        for book in self._books(citation):
            if found := self._in(book, citation.key):
                return found
        return []

    def is_missing(self, citation: Citation) -> bool:
        """Of a number in words that leads nowhere: do the books number anything in that way?"""
        key, books = citation.key, self._books(citation)
        if key.isdigit():
            noun, own = noun_of(citation), books[0]
            if any((book, noun) in self._nouns and (book, "1") in self._holders for book in books):
                return True
            is_outlined = any((own, number) in self._parents for number in ("1", "2"))
            reached = ("1", "2") if is_outlined else ("1", "2", str(int(key) - 1))
            return noun == "section" and all((own, number) in self._holders for number in reached)
        parent = parent_of(key)
        if any((book, parent) in self._parents for book in books):
            return True
        if not key[-1].isdigit() and "." in key:
            holders = self.find(citation._replace(key=parent))
            return (
                any(map(self._targets.items, holders))
                if holders
                else self.is_missing(citation._replace(key=parent))
            )
        # A chapter that is not there is missing only from a book that is there from its start.
        chapter = re.split(r"\D", key)[0]
        return any((book, chapter) in self._parents or (book, "1") in self._parents for book in books)

    def _books(self, citation: Citation) -> Sequence[str]:
        own, parent = citation.books[0], parent_of(citation.key)
        # A file that has the chapter's own heading has all of the chapter.
        whole = (own, parent) in self._holders and (own, parent) in self._parents
        return (*citation.books, _ANY_BOOK) if self._shared and not whole else citation.books

    def _in(self, book: str, key: str) -> list[Target]:
        # Wargames write chapter 4 as 4.0.
        for spelling in (key, f"{key}.0", key.removesuffix(".0")):
            if found := self._holders.get((book, spelling)):
                return found[:2]
        parent = parent_of(key)
        last = key[len(parent) :].lstrip(".")
        for holder in self._in(book, parent) if parent else ():
            if last.isalpha() and holder.kind == "item" and (book, parent) not in self._parents:
                return [holder]  # its lettered parts, if it has any, are not told apart
            # "3.2" may be the second item of a list, where chapter 3 has no subsections.
            listed = holder.kind == "section" and (last.isalpha() or (book, parent) not in self._parents)
            if item := listed and self._targets.items(holder).get(last):
                return [item]
        return []


def _above(number: str) -> Iterator[str]:
    while number := parent_of(number):
        yield number
