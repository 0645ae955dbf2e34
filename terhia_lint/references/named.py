"""References by name, such as "(see Morale)", and the names that they may mean."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, partial

from terhia_lint.document.book import Book
from terhia_lint.document.front_matter import front_matter
from terhia_lint.document.text import Excerpt, Text
from terhia_lint.language.words import keywords, stems

# "see" as an instruction, and not as in "if you can see Grendel".
_SEE = re.compile(
    r"ee(?:(?<=^[Ss]ee)|(?<=[(\[—][Ss]ee)|(?<=[.;:,—-] [Ss]ee)) (?:also )?(?:the )?\"?(?=[A-Z])"
)
_NAME = r"[\w'&-]++(?: [\w'&-]++){0,9}+"
_TRAILER = (
    r" (?:above|below|earlier|later|for|on|if|when|under|in|section|chapter|table|rules?|entry|sidebar)\b"
)
# "see Chapter 3", "see Table B", "see PG §4", and "see Morale in the Core Book".
_ELSEWHERE = r"[^,;.()]{0,60}?(?:[§\d]|\b(?:in|of|from) (?:the |your )?[A-Z][\w']* ?(?:[A-Z]|book|rules))"
_PUBLICATION = re.compile(
    r"\b(?:\w*[Bb]ook|Guide|Manual|Compendium|Companion|Supplement|Module|Edition|SRD|Wiki|[Ww]ebsite|Site|link|page)$"
)
_PAGE = re.compile(r"[\"',. ]*(?:\(?(?:on )?(?:pp?|pg|pages?)\b\.? ?\d|(?<=, )[A-Z]{2,5}\))")
_LABEL_PARTS = re.compile(r" [-—–] |[:(/]")
_NUMBERED = r"(?:Part|Chapter|Appendix|Section|Table|Figure|Step|Rule)s? [A-Z]+\b|\w+\.\w"


def named_references(book: Book) -> list[Excerpt]:
    def read() -> list[Excerpt]:
        texts = (text for text in book.document.texts if text.kind != "code" and "ee " in text.folded)
        found = (_read_name(text, see.end()) for text in texts for see in _SEE.finditer(text.folded))
        return list(filter(None, found))

    return book.document.remember("named references", read)


def _read_name(text: Text, start: int) -> Excerpt | None:
    words = re.compile(_NAME).match(text.folded, start)
    if words is None:
        return None
    name = re.split(_TRAILER, words[0].partition(" - ")[0])[0]
    name = re.sub(r" (?:Section|Chapter)$", "", name)
    rest = text.folded[start : start + 200]
    linked = any(mark.target or mark.kind == "code" for mark in text.marks_at(start))
    if linked or re.match(_ELSEWHERE, rest) or re.match(_NUMBERED, rest):
        return None
    if _PAGE.match(text.folded, start + len(name)):
        return None
    return Excerpt(text, start, start + len(name))


def is_publication(name: str) -> bool:
    """Is it by its last word the title of a book or a site?"""
    return _PUBLICATION.search(name) is not None


class Names:
    """What the books give a name to: headings first, then terms, table columns and rows."""

    def __init__(self, books: Sequence[Book], documents: Sequence[str]) -> None:
        self.titles = [s.title for book in books for s in book.document.sections if s.heading]
        self._titles_with: dict[str, set[int]] = defaultdict(set)
        for index, title in enumerate(self.titles):
            for word in stems(title):
                self._titles_with[word].add(index)
        names = [*self.titles, *documents, *(book.name for book in books)]
        self._exact = {frozenset(keywords(name)) for name in names}
        self._books = books

    @cached_property
    def _labels(self) -> set[frozenset[str]]:
        return set().union(*(b.document.remember("labels", partial(_labels, b)) for b in self._books))

    def _is_exact(self, words: set[str]) -> bool:
        return frozenset(words) in self._exact or frozenset(words) in self._labels

    def __contains__(self, name: str) -> bool:
        # "Wounds and rest" is one name, "Morale and Cover" two, and "Morale checks" one and a gloss.
        parts = re.split(r" (?:and|or|&) (?=[A-Z])", name)
        capitalised = re.split(r" (?!and |of |the )(?=[a-z])", name)[0]
        return (
            self._is_known(name)
            or (len(parts) > 1 and all(map(self._is_known, parts)))
            or self._is_exact(keywords(capitalised))
        )

    def _is_known(self, name: str) -> bool:
        words = keywords(name)
        holders = sorted((self._titles_with.get(word, set()) for word in words), key=len)
        return not words or bool(set.intersection(*holders)) or self._is_exact(words)


def _labels(book: Book) -> set[frozenset[str]]:
    """Its title, columns, rows and terms, and each part of a run-in label such as "Tide - Passive"."""
    from terhia_lint.document.terms import terms_of

    names = set(front_matter(book.document.lines).get("title", ()))
    for text in book.document.texts:
        if text.kind == "header" or (text.row and text.column == 0):
            names.add(text.plain)
        names.update(term.name for term in terms_of(text))
        if lead := text.lead:
            names.update((lead, *_LABEL_PARTS.split(lead)))
    return {frozenset(keywords(name)) for name in names}
