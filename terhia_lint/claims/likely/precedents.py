"""The numbers of the books, by the words that they stand among."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import partial
from itertools import chain, groupby
from math import log
from operator import attrgetter
from typing import NamedTuple

from terhia_lint.claims.likely.words import Reader, Worded
from terhia_lint.document.book import Book
from terhia_lint.document.structure import Section
from terhia_lint.model.building import Model

_LEAST_NUMBERS = 2000  # in a short book, a word is not common for standing in a few sentences
_Index = dict[str, list[Worded]]


class _BookWords(NamedTuple):
    by_word: _Index
    by_measure: _Index
    by_section: dict[Section, list[Worded]]
    sentences: Counter[str]  # in how many each word stands
    size: int


class _Rarity(dict[str, float]):
    """From 1, for a word that stands in one sentence, down to 0."""

    def __init__(self, books: list[_BookWords]) -> None:
        self._books = books
        self._most = log(max(_LEAST_NUMBERS, sum(book.size for book in books)))

    def __missing__(self, word: str) -> float:
        count = sum(book.sentences[word] for book in self._books)
        self[word] = rarity = 1 - log(count or 1) / self._most
        return rarity


class Precedents:
    def __init__(self, model: Model) -> None:
        key = "worded", model.context.signature, model.profile
        self._books = [
            book.document.remember((*key, book.name), partial(_read, book, model)) for book in model.books
        ]
        self._by_section = {key: own for book in self._books for key, own in book.by_section.items()}
        self.rarity = _Rarity(self._books)
        self.reader = Reader(model)

    def in_section(self, section: Section) -> list[Worded]:
        return self._by_section.get(section, [])

    def near(self, word: str) -> Iterable[Worded]:
        return chain.from_iterable(book.by_word.get(word, ()) for book in self._books)

    def measuring(self, word: str) -> Iterable[Worded]:
        return chain.from_iterable(book.by_measure.get(word, ()) for book in self._books)


def _read(book: Book, model: Model) -> _BookWords:
    reader, registers = Reader(model), model.history.register_rows
    by_word: _Index = defaultdict(list)
    by_measure: _Index = defaultdict(list)
    by_section: dict[Section, list[Worded]] = defaultdict(list)
    for passage, numbers in groupby(model.numbers(book).spoken, attrgetter("passage")):
        if passage.text.kind not in ("heading", "header") and passage.text.row not in registers:
            by_section[passage.text.section] += reader.read(passage, numbers)
    every = list(chain.from_iterable(by_section.values()))
    for worded in every:
        for word in worded.name | worded.owner | worded.near:
            by_word[word].append(worded)
        for word in worded.unit | worded.label:
            by_measure[word].append(worded)
    sentences = Counter(chain.from_iterable({each.sentence | each.name for each in every}))
    return _BookWords(by_word, by_measure, by_section, sentences, len(every))
