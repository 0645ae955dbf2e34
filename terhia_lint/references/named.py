"""References by name, such as "(see Morale)", and the names that they may mean."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from terhia_lint.document.book import Book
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
_NUMBERED = r"(?:Part|Chapter|Appendix|Section|Table|Figure|Step|Rule)s? [A-Z]+\b|\w+\.\w"


def named_references(book: Book) -> Iterator[Excerpt]:
    for text in book.document.texts:
        if text.kind != "code" and "ee " in text.folded:
            for see in _SEE.finditer(text.folded):
                if reference := _read_name(text, see.end()):
                    yield reference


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
    return Excerpt(text, start, start + len(name))


class Names:
    """What the books give a name to: headings first, then terms, table columns and rows."""

    def __init__(self, books: Sequence[Book], documents: Sequence[str]) -> None:
        from terhia_lint.document.terms import terms_of

        self.titles = [s.title for book in books for s in book.document.sections if s.heading]
        self._titles_with: dict[str, set[int]] = defaultdict(set)
        for index, title in enumerate(self.titles):
            for word in stems(title):
                self._titles_with[word].add(index)
        names = [*self.titles, *documents, *(book.name for book in books)]
        for text in (text for book in books for text in book.document.texts):
            if text.kind == "header" or (text.row and text.column == 0):
                names.append(text.plain)
            names += [text.lead, *(term.name for term in terms_of(text))]
        self._exact = {frozenset(keywords(name)) for name in names}

    def __contains__(self, name: str) -> bool:
        # "Wounds and rest" is one name, "Morale and Cover" two, and "Morale checks" one and a gloss.
        parts = re.split(r" (?:and|or|&) (?=[A-Z])", name)
        capitalised = re.split(r" (?!and |of |the )(?=[a-z])", name)[0]
        return (
            self._is_known(name)
            or (len(parts) > 1 and all(map(self._is_known, parts)))
            or frozenset(keywords(capitalised)) in self._exact
        )

    def _is_known(self, name: str) -> bool:
        words = keywords(name)
        holders = sorted((self._titles_with.get(word, set()) for word in words), key=len)
        return not words or frozenset(words) in self._exact or bool(set.intersection(*holders))
