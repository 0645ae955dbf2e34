"""Which book a § reference means."""

import re

from terhia_lint.document.text import Text
from terhia_lint.references.conventions import OUTSIDE, Conventions

_LOOK_BACK = 400
_VERSION = r"(?: v\d+(?:\.\d+)*)?"
# Between a book's name and its §: "Atlas §5", "Atlas v0.7 §13", "the Atlas's §0", "From Atlas: §7".
_PREFIX = re.compile(rf"{_VERSION}(?:'s)?[:,]? ?")
# "the Atlas (§9.1)" and "the Atlas's tide tables (§12.1)"
_APPOSITION = re.compile(rf"{_VERSION}(?:'s(?: [\w-]+){{1,2}}| formula| table| rules?)? \(")
# Between two references of one list, where each may carry a gloss in brackets.
_LIST_JOINT = re.compile(r"(?: \([^()]*\))?(?:, (?:and |or )?| and | or | / |/| ?- ?| to | through )")
_DOCUMENT_NAME = re.compile(r"\b(?:[A-Z]{3,}|\w+_\w+)(?: v[\d.]+)? $")
_LAW_BOOKS = ("U.S.C. ", "C.F.R. ")  # as a copyright notice cites them
_PROPER_NOUN = re.compile(r"[a-z,] (?:[A-Z][\w']+ )+$")


def _is_after_word(before: str) -> bool:
    return before[-1:] == " " and before[-2:-1].isalnum()


class Attribution:
    """Follows the § references of one text from left to right."""

    def __init__(self, text: Text, book: str, conventions: Conventions) -> None:
        self._text = text
        self._book = book
        self._conventions = conventions
        header = text.row.table.header[text.column : text.column + 1] if text.row else ()
        self._header = header[0] if header else None
        has_files = any(suffix in text.folded for suffix in (".md", ".txt", ".pdf"))
        self._names = conventions.names_or_files if has_files else conventions.names
        self._books: tuple[str, ...] = ()
        self._end = -1
        # A number that the text has already given a book may keep it when it comes up again.
        self._cited: dict[str, tuple[str, ...]] = {}

    def finish(self, end: int) -> None:
        """Note where the last reference ended, items and all."""
        self._end = end

    def books_at(self, start: int, number: str) -> tuple[tuple[str, ...], bool]:
        """The books that the reference at `start` may mean, and whether it is surely one of them."""
        likely = self._likely(start, number)
        self._books = self._cited[number] = tuple(dict.fromkeys(likely))
        if likely[0] == OUTSIDE:
            return (), True
        before = self._text.folded[max(0, start - 60) : start]
        unknown_name = (
            self._books == (self._book,)
            and _is_after_word(before)
            and _PROPER_NOUN.search(before)
            and not self._is_named(before)
        )
        # "§4's §11" speaks of a reference that §4 makes, perhaps to say that it is wrong.
        quoted = self._end >= 0 and self._text.folded[self._end : start] == "'s "
        certain = not (OUTSIDE in likely or unknown_name or quoted)
        return tuple(book for book in self._books if book != OUTSIDE), certain

    def _likely(self, start: int, number: str) -> list[str]:
        folded = self._text.folded
        if self._end >= 0 and _LIST_JOINT.fullmatch(folded, self._end, start):
            # After an outside document, a comma may as well begin the next clause.
            return [self._book, OUTSIDE] if self._books[0] == OUTSIDE else list(self._books)
        since = max(self._text.sentence(start)[0], start - _LOOK_BACK)
        mentions = list(self._names.finditer(folded, since, start))
        named = [self._conventions.book_of.get(mention[0], OUTSIDE) for mention in reversed(mentions)]
        if mentions and _PREFIX.fullmatch(folded, mentions[-1].end(), start):
            if len(mentions) > 1 and named[1] == OUTSIDE and self._adjacent(mentions[-2], mentions[-1]):
                return [OUTSIDE]
            return (
                named[:1] if mentions[-1][0][0].isupper() or named[0] == OUTSIDE else [named[0], self._book]
            )
        before = folded[max(0, start - 60) : start]
        if (_is_after_word(before) and _DOCUMENT_NAME.search(before)) or before.endswith(_LAW_BOOKS):
            return [OUTSIDE]
        if mentions and named[0] != OUTSIDE and _APPOSITION.fullmatch(folded, mentions[-1].end(), start):
            return [named[0], self._book]
        # A document outside the set casts doubt only on a reference that closely follows its name.
        near = bool(mentions) and start - mentions[-1].end() < 30
        others = [book for at, book in enumerate(named) if book != OUTSIDE or (at == 0 and near)]
        earlier = self._cited.get(number, ())
        return [*self._supplied(start), self._book, *others, *self._mentioned_in_header(), *earlier]

    def _is_named(self, before: str) -> bool:
        return any(mention.end() == len(before) - 1 for mention in self._conventions.names.finditer(before))

    def _adjacent(self, first: re.Match[str], second: re.Match[str]) -> bool:
        return _PREFIX.fullmatch(self._text.folded, first.end(), second.start()) is not None

    def _supplied(self, start: int) -> list[str]:
        """The book that a column header ("Atlas section") or a heading gives to a leading reference."""
        if start > 0:
            return []
        title = (
            self._header.folded
            if self._header
            else self._text.section.title
            if self._text.kind == "item"
            else ""
        )
        mention = self._conventions.names.match(title)
        book = self._conventions.book_of.get(mention[0]) if mention else None
        return [book] if book and book not in self._conventions.setting else []

    def _mentioned_in_header(self) -> list[str]:
        """Books that the text's surroundings speak of: its column's header and its section's title."""
        titles = f"{self._header.folded if self._header else ''}; {self._text.section.title}"
        found = (self._conventions.book_of.get(name) for name in self._conventions.names.findall(titles))
        return [book for book in found if book]
