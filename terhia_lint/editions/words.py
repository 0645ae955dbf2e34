"""The words of a text, as they are compared between two numbers, and how rare each is in the books."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, partial
from math import log, sqrt
from typing import NamedTuple

from terhia_lint.document.book import Book
from terhia_lint.document.structure import Document
from terhia_lint.language.numbers import WORD_VALUES
from terhia_lint.language.tokens import LOWER_LETTERS
from terhia_lint.language.words import STOP_WORDS, stem

_TOKEN = re.compile(
    r"(?<![^\W\d])(?<!\w')(?P<word>[^\W\d_]{2,})(?!\w)|[,;:·|/()—=]|\w*\d(?:[.,]\d+|(?:st|nd|rd|th)\b)*"
)
_CAPITALS = re.compile(r"\b(?=([A-Z])[a-z]+ ([A-Z])[a-z]+\b)")
_NOISE = STOP_WORDS | set(WORD_VALUES) | {"vs", "he", "she", "her", "his", "him", "we"}
_SHORT_FOR = {"ft": "foot", "feet": "foot", "lb": "pound", "min": "minute", "hr": "hour", "max": "maximum"}
_VOWELS = frozenset("aeiouy")
_USUAL_SIZE = 100_000  # words
_MOST_SCALE = 8


class Token(NamedTuple):
    start: int
    end: int
    word: str  # its root; "" for a word that says nothing, and "#" or the mark itself for the rest


@cache
def root(word: str) -> str:
    """`Climbing`, `climbed` and `climbs` are one word."""
    base = stem(word)
    if base in _NOISE:
        return ""
    base = _SHORT_FOR.get(base, f"{base[:-2]}an" if base.endswith("men") else base)
    for ending in ("ing", "ed"):
        if (
            base.endswith(ending)
            and len(base) > len(ending) + 2
            and not _VOWELS.isdisjoint(base[: -len(ending)])
        ):
            base = base.removesuffix(ending)
            break
    if len(base) > 3 and (base[-1] == "e" or base[-1] == base[-2]):
        return base[:-1]
    return base


def tokens_of(folded: str) -> list[Token]:
    return [
        Token(
            *match.span(), root(match[0]) if match.lastgroup else "#" if match[0][0].isdigit() else match[0]
        )
        for match in _TOKEN.finditer(folded)
    ]


def roots(folded: str) -> list[str]:
    return [token.word for token in tokens_of(folded) if token.word.isalpha()]


class Vocabulary:
    def __init__(self, books: Sequence[Book]) -> None:
        self._counts: Counter[str] = Counter()
        for book in books:
            self._counts.update(book.document.remember("word counts", partial(_counts, book.document)))
        # What a count would be in books of the usual size. A short text says little of how common a word is.
        ratio = _USUAL_SIZE / max(self._counts.total(), 1)
        self.scale = ratio if ratio < 1 else min(sqrt(ratio), _MOST_SCALE)
        self._rarities: dict[str, float] = {}

    def rarity(self, word: str) -> float:
        """About 0.3 for a word in every other paragraph, and 1 for one that hardly occurs."""
        if word not in self._rarities:
            count = self._counts[word] * self.scale
            self._rarities[word] = max(0.1, 1 - log(max(count, 3) / 3) / 8)
        return self._rarities[word]

    def initials(self, folded: str, start: int = 0, end: int = 200) -> list[tuple[int, str]]:
        """Where the text spells out a short form that the books use: `HP` for Hit Points."""
        found = (
            (match.start(), root(match[1] + match[2])) for match in _CAPITALS.finditer(folded, start, end)
        )
        return [(at, short) for at, short in found if short and self._counts[short]]


def _counts(document: Document) -> dict[str, int]:
    letters = " ".join([text.folded for text in document.texts]).encode("ascii", "replace")
    counts: Counter[str] = Counter()
    for word, count in Counter(letters.translate(LOWER_LETTERS).decode().split()).items():
        counts[root(word)] += count
    return dict(counts)
