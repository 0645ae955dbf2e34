"""Finding the few places worth a close look. A small number stands in thousands, so this must be cheap."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from terhia_lint.document.book import Book
from terhia_lint.document.structure import Section
from terhia_lint.document.text import Text
from terhia_lint.editions.subject import Subject
from terhia_lint.model.passage_index import column_header

_KEY_WORDS = 14
_WINDOW = 90  # characters on each side of a number
_IN_PASSAGE = 0.4  # the worth of a word that is further off, or in a heading
_SHORTEST_NEEDLE = 3
_CROWD = 12  # sections

Spot = tuple[Text, int]


class Search:
    def __init__(self, books: Sequence[Book]) -> None:
        self._texts = [text for book in books for text in book.document.texts]
        self._starts = [0, *accumulate(len(text.folded) + 1 for text in self._texts)]
        # One byte a character, which is quick to lower and to search, and keeps every place where it is.
        joined = "\n".join([*(text.folded for text in self._texts), ""])
        self._all = joined.encode("latin-1", "replace").lower().decode("latin-1")

    def spelt(self, spelling: str) -> Iterator[Spot]:
        """Where a number is written, and is not just a part of a longer number or word."""
        whole, size = self._all, len(spelling)
        goes_before = str.isdigit if spelling[0].isdigit() else str.isalpha
        goes_on = str.isdigit if spelling[-1].isdigit() else str.isalpha
        at = whole.find(spelling)
        while at >= 0:
            if not (goes_before(whole[at - 1]) or goes_on(whole[at + size]) or whole[at - 1] in "§."):
                index = bisect_right(self._starts, at) - 1
                yield self._texts[index], at - self._starts[index]
            at = whole.find(spelling, at + size)

    def having(self, word: str) -> Iterator[Spot]:
        """Where words with this root stand."""
        word = _needle(word)
        at = self._all.find(word)
        while at >= 0:
            index = bisect_right(self._starts, at) - 1
            if not self._all[at - 1].isalpha():
                yield self._texts[index], at - self._starts[index]
            at = self._all.find(word, at + len(word))


def key_words(subject: Subject) -> list[tuple[str, float]]:
    """The weightiest first."""
    weights = dict(subject.weights)
    for word, share in subject.title.items():
        weights[word] = weights.get(word, 0) + share / 2
    return sorted(weights.items(), key=lambda pair: (-pair[1], pair[0]))[:_KEY_WORDS]


def _needle(word: str) -> str:
    """What all of a root's forms begin with."""
    return word.removesuffix("y") if len(word) > _SHORTEST_NEEDLE else word


class Shortlist(NamedTuple):
    spots: list[Spot]  # the likeliest first
    # The weight of each key word, less where it stands near this value in section after section.
    telling: dict[str, float]


def shortlist(subject: Subject, spots: Iterable[Spot]) -> Shortlist:
    """By the subject's words that stand near each, and by the numbers beside it in its ladder."""
    keys, own = key_words(subject), subject.number
    words = [(_needle(word), weight) for word, weight in keys]
    crowds: dict[str, set[Section]] = defaultdict(set)
    # Not the figure itself, which has changed.
    start, end = own.bounds
    beside = own.text.folded[start : own.figure.start], own.text.folded[own.figure.end : end]
    words += [(part.lower(), 1.0) for part in beside if part]
    headings: dict[Section, str] = {}
    labels: dict[Text, tuple[str, str]] = {}

    def promise(spot: Spot) -> float:
        text, at = spot
        if text not in labels:
            if text.section not in headings:
                headings[text.section] = " ".join(each.title for each in text.section.lineage()).lower()
            header = column_header(text)
            label = f"{header.folded if header else ''} {text.row.cells[0].folded}" if text.row else text.lead
            labels[text] = label.lower(), f"{text.folded.lower()} {headings[text.section]}"
        label, passage = labels[text]
        near = f"{text.folded[max(0, at - _WINDOW) : at + _WINDOW].lower()} {label}"
        total = 0.7 * (text.section is own.text.section) + 0.5 * ("/" in text.folded[max(0, at - 4) : at + 6])
        for word, weight in words:
            if word in near:
                total += weight
                crowds[word].add(text.section)
            elif word in passage:
                total += weight * _IN_PASSAGE
        return total

    ranked = sorted(spots, key=promise, reverse=True)
    return Shortlist(
        ranked, {word: weight / (1 + len(crowds[_needle(word)]) / _CROWD) for word, weight in keys}
    )
