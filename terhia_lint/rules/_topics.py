"""What each section is about, and how well a citing sentence fits it."""

import re
from collections import Counter
from functools import cached_property, lru_cache
from itertools import chain
from math import log
from typing import NamedTuple

from terhia_lint.document.book import Book
from terhia_lint.document.structure import Section
from terhia_lint.language.tokens import CLAUSE_ENDS, LOWER_LETTERS, tokenise
from terhia_lint.language.words import STOP_WORDS, stem
from terhia_lint.model.passage_index import PassageIndex
from terhia_lint.references.conventions import Conventions
from terhia_lint.references.records import Citation

_ENDING = re.compile(r"(?<=\w{3})(?:(?<=([^\Wls]))\1)?(?:ing|ed)$|(?<=\w{3})e$")
_TITLE_PARTS = re.compile(r"[:,(]| and ")
_LIST_JOINTS = (",", "and", "or", "-")
_WORDS_BEFORE, _WORDS_AFTER = 9, 5
# Words about citing, which say nothing of what is cited.
_CITING = frozenset(tokenise("section gives says lists below above table rule detail covers most at"))


class Fit(NamedTuple):
    section: Section
    title: float  # how telling the sentence's words in its title are
    whole_title: bool  # they make up a whole part of it, as "Readings" does of "Readings: one line each"
    body: float  # the share of the sentence that its text bears out, from 0 to 1


class _Roots(dict[str, str]):
    """`Stunned` and `Stun`, `Readings` and `read` are one topic. Words that carry none give ""."""

    def __missing__(self, word: str) -> str:
        root = word if len(word) < 4 else stem(word)
        if not root.isalpha() or root in STOP_WORDS or root in _CITING:
            root = ""
        elif root.endswith(("ing", "ed", "e")):
            root = _ENDING.sub("", root)
        self[word] = root
        return root


_root = _Roots().__getitem__


@lru_cache(maxsize=512)
def _count_roots(prose: bytes) -> Counter[str]:
    """Cached for the editor, where an edit leaves a book's other sections as they were."""
    return Counter(map(_root, prose.translate(LOWER_LETTERS).decode().split()))


def sentence_topic(citation: Citation, passage_index: PassageIndex, conventions: Conventions) -> set[str]:
    """The words that a citation backs: those of its clause, back to the citation before it."""
    passage = passage_index.passage(citation.text)
    at = passage.index_at(citation.start)
    tokens, last = passage.tokens, at
    # Citations in one list share their words.
    while at > 1 and tokens[at - 2] == "§" and tokens[at - 1] in _LIST_JOINTS:
        at -= 2
    while tokens[last + 2 : last + 3] == ["§"] and tokens[last + 1] in _LIST_JOINTS:
        last += 2
    ends = CLAUSE_ENDS | {"§", "—"}
    before, after = tokens[passage.bounds(at, ends)[0] : at], tokens[last + 1 : passage.bounds(last, ends)[1]]
    # The name of the cited book is no part of the topic.
    if named := [
        *conventions.names.finditer(citation.text.folded, max(0, citation.start - 30), citation.start)
    ]:
        name = tokenise(named[-1][0])
        before = [token for token in before if token not in name]
    if ")" in after:
        after = after[: after.index(")")] if "(" in before else after
    elif "," in after:
        after = after[: after.index(",")]
    words = [
        *[*filter(None, map(_root, before))][-_WORDS_BEFORE:],
        *[*filter(None, map(_root, after))][:_WORDS_AFTER],
    ]
    return set(words)


class Topics:
    """The numbered sections of one book."""

    def __init__(self, book: Book) -> None:
        self._sections = [section for section in book.document.sections if section.number[:1].isdigit()]
        self._titles = {section: {*map(_root, tokenise(section.title))} - {""} for section in self._sections}
        self._borne_out: dict[tuple[int, str], float] = {}
        self._by_title_word: dict[str, list[Section]] = {}
        for section, words in self._titles.items():
            for word in words:
                self._by_title_word.setdefault(word, []).append(section)

    @cached_property
    def _bodies(self) -> dict[Section, Counter[str]]:
        """Unnumbered subsections count towards the numbered section that they are in."""
        bodies: dict[Section, Counter[str]] = {}
        for section in self._sections:
            own = [section, *(s for child in section.children if not child.number for s in child.walk())]
            prose = " ".join(text.folded for part in own for text in part.texts).encode("ascii", "replace")
            bodies[section] = _count_roots(prose)
        return bodies

    @cached_property
    def _spread(self) -> Counter[str]:
        return Counter(chain.from_iterable(self._bodies.values()))

    def is_titled(self, section: Section, words: set[str]) -> bool:
        """Is one of the words in the title of the section or of a subsection?"""
        return any(not words.isdisjoint(self._titles.get(inner, ())) for inner in section.walk())

    def borne_out(self, section: Section, words: set[str]) -> float:
        """Kept with the book, since an edit leaves nearly all that cites it as it was."""
        key = section.line, " ".join(sorted(words))
        if key not in self._borne_out:
            self._borne_out[key] = self.fit(section, words).body
        return self._borne_out[key]

    def fit(self, section: Section, words: set[str]) -> Fit:
        weights = {
            word: log((len(self._sections) + 1) / (self._spread[word] + 0.5))
            for word in words
            if self._spread[word]
        }
        bodies = [self._bodies[inner] for inner in section.walk() if inner in self._bodies]
        titled = self._titles.get(section, set())
        counts = {word: sum(body.get(word, 0) for body in bodies) + (word in titled) for word in weights}
        borne_out = sum(weight * counts[word] / (counts[word] + 0.7) for word, weight in weights.items())
        title = sum(weights[word] for word in sorted(titled & weights.keys()))
        parts = (
            {*map(_root, tokenise(part))} - {"", "#"}
            for part in (_TITLE_PARTS.split(section.title) if titled & words else ())
        )
        return Fit(
            section,
            title,
            any(part and part <= words for part in parts),
            borne_out / sum(weights.values()) if weights else 0,
        )

    def titled_fits(self, words: set[str]) -> list[Fit]:
        """The sections with one of the words in their title."""
        sections = {section for word in words for section in self._by_title_word.get(word, ())}
        return [self.fit(section, words) for section in sorted(sections, key=lambda section: section.line)]


def topics_of(book: Book) -> Topics:
    return book.document.remember("topics", lambda: Topics(book))
