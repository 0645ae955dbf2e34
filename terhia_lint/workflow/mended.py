"""Whether a baseline entry's own sentence is still there, and now right."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from terhia_lint.document.book import Book
from terhia_lint.rulebook import Rulebook
from terhia_lint.workflow.fingerprints import SIDE, Identity, words_of


class Mended(dict[Identity, bool]):
    """Such an entry is spent: a like finding in other words is a new fault, not the old one reworded."""

    def __init__(self, rulebook: Rulebook, found: Iterable[Identity]) -> None:
        self._books = rulebook.by_name
        self._faulty = Counter(now.place for now in found)

    def __missing__(self, then: Identity) -> bool:
        book = self._books.get(then.book)
        standing = sum(_fits(book, then)) if book and "|" not in then.words else 0
        self[then] = standing > self._faulty[then.place]
        return self[then]


def _fits(book: Book, then: Identity) -> Iterator[bool]:
    """For each sentence of the entry's section, whether it has the entry's words around some token."""
    before, _, after = (side.split() for side in then.words.partition("*"))
    token = max(len(words_of(then.found)), len(words_of(then.expected)))
    # A side with fewer words than are kept reached the end of its sentence.
    pattern = re.compile(
        ("^" if len(before) < SIDE else "")
        + "".join(f" {re.escape(word)}" for word in before)
        + rf"(?: \S+){{0,{token}}}"
        + "".join(f" {re.escape(word)}" for word in after)
        + ("$" if len(after) < SIDE else "(?: |$)")
    )
    sections = [section for section in book.document.sections if section.title == then.section]
    for text in (text for section in sections for text in section.texts if text.row is None):
        # A few words recur, so they count only in the entry's own paragraph.
        if then.distinctive or " ".join(words_of(text.plain[:100])[:SIDE]) == then.opening:
            for start, end in {text.sentence(word.start()) for word in re.finditer(r"\S+", text.plain)}:
                yield bool(pattern.search("".join(f" {word}" for word in words_of(text.plain[start:end]))))
