"""What a number is about, as far as the words round it tell."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from terhia_lint.document.text import Text
from terhia_lint.editions.entries import Entries
from terhia_lint.editions.labels import bare, families_of, group_label, lead_of, row_label, step_labels
from terhia_lint.editions.numbers import Number, read_numbers
from terhia_lint.editions.owners import owner_of
from terhia_lint.editions.words import Token, Vocabulary, root, roots, tokens_of
from terhia_lint.model.passage_index import column_header
from terhia_lint.rulebook import Rulebook

# How far apart each token sets the words on its two sides. A word that says something counts 1.
_DISTANCES = {"": 0.3, ",": 1.5, ";": 5, "·": 4, "|": 4, "/": 1.5, "(": 0.5, ")": 1, "—": 2, ":": 0.5, "=": 0}
_FADING = 0.1
_BREAKS = frozenset(",;·|/()—#")
_PHRASE_ENDS = frozenset(",;·|)—")
_LONGEST_PHRASE = 5  # words on each side
_ANY_COUNT = root("times")  # `3 times` may be 3 of anything
NEAR = 0.7  # the weight of a label, or of a word in the same clause
_SHORT_SECTION, _TOPIC = 4, 0.75  # texts; the heading of so few is what each is about
_WIDEST = 60  # tokens on either side
# The weights of the words that stand outside its sentence.
_LABEL, _LEAD, _HEADING, _CAPTION, _NEARBY, _DISTANT = 0.95, 0.8, 0.5, 0.45, 0.35, 0.2


class Member(NamedTuple):
    word: str
    weight: float
    runner_up: float  # the weight of the next nearest of its family


class Surroundings(NamedTuple):
    number: Number
    words: dict[str, float]  # each with a weight, from 1 beside the number to 0.2 somewhere in its paragraph
    sentence: frozenset[str]  # those of its sentence
    phrase: frozenset[str]  # those between it and the next break
    names: frozenset[str]  # those near it that have a capital in mid-sentence
    owner: list[str]
    holder: str  # the `oar` of `Oar (3 uses)` or `Oar: 3`
    unit: str  # the word that stands directly after it
    tag: str  # the word that stands directly before it, as in `range 12`
    measures: frozenset[str]  # the words that say what it counts: those that touch it, or its column's
    # Of each family of labels, the member that is nearest.
    members: dict[int, Member]


class Reader:
    """Reads the texts of today's edition, each once."""

    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        self.entries = Entries(rulebook.books)
        self._numbers: dict[Text, list[Number]] = {}
        self._tokens: dict[Text, list[Token]] = {}
        self._words: dict[Text, frozenset[str]] = {}
        self._surroundings: dict[tuple[Text, int], Surroundings] = {}

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.rulebook.books)

    @cached_property
    def families(self) -> list[tuple[str, ...]]:
        return families_of(self.rulebook.books)

    def numbers(self, text: Text) -> list[Number]:
        if text not in self._numbers:
            self._numbers[text] = read_numbers(self.rulebook.model.passage_index.passage(text))
        return self._numbers[text]

    def tokens(self, text: Text) -> list[Token]:
        if text not in self._tokens:
            self._tokens[text] = tokens_of(text.folded)
        return self._tokens[text]

    def words(self, text: Text) -> frozenset[str]:
        if text not in self._words:
            self._words[text] = frozenset(t.word for t in self.tokens(text) if t.word.isalpha())
        return self._words[text]

    def surroundings(self, number: Number) -> Surroundings:
        if number.place not in self._surroundings:
            self._surroundings[number.place] = self._read(number)
        return self._surroundings[number.place]._replace(number=number)

    def sides(self, number: Number) -> tuple[list[Token], list[Token]]:
        """The tokens of its sentence on each side, the nearest first."""
        tokens, (start, end) = self.tokens(number.text), number.bounds
        opening, close = number.text.sentence(start)
        first, left, right, last = (bisect_left(tokens, (at,)) for at in (opening, start, end, close))
        return tokens[max(first, left - _WIDEST) : left][::-1], tokens[right : min(last, right + _WIDEST)]

    def _read(self, number: Number) -> Surroundings:
        text, (left, right) = number.text, self.sides(number)
        words = self._outside(number)
        shorts = dict(self.vocabulary.initials(text.folded, *text.sentence(number.figure.start)))
        for side in (left, right):
            distance = 0.0
            for token in side:
                if token.word.isalpha():
                    _raise(words, filter(None, (token.word, shorts.get(token.start))), _faded(distance))
                distance += _DISTANCES.get(token.word, 1)
        tag = left[0].word if left and left[0].word.isalpha() else ""
        measures = set(self._touching(number, left, right))
        measures.discard(_ANY_COUNT)
        steps = step_labels(number)
        if (header := column_header(text)) and (not measures or len(left) + len(right) < 3):
            measures.update(
                roots(bare(header.folded)), (s for _, s in self.vocabulary.initials(header.folded))
            )
        if steps:
            own = roots(steps.labels[number.step])
            others = {word for label in steps.labels for word in roots(label)}.difference(own)
            measures -= others
            words.update(dict.fromkeys(others, _DISTANT) | dict.fromkeys(own, 1.0))
        elif family := next((f for f in self.families if len(f) == len(number.steps)), None):
            # A ladder with no labels runs over the usual ones.
            words.update(dict.fromkeys(words.keys() & family, _DISTANT) | {family[number.step]: 1.0})
        members = {}
        for index, family in enumerate(self.families):
            (second, _), (weight, member) = sorted((words.get(word, 0), word) for word in family)[-2:]
            if weight > _DISTANT:
                members[index] = Member(member, weight, second if second > _NEARBY else 0)
        return Surroundings(
            number,
            words,
            sentence=frozenset(token.word for token in left + right if token.word.isalpha()),
            phrase=frozenset(_phrase(left) + _phrase(right)),
            names=frozenset(word for word in self._capitalised(text) if words[word] >= NEAR),
            owner=owner_of(text, self.entries),
            holder=_holder(left),
            unit=right[0].word if right and right[0].word in measures else "",
            tag=tag,
            measures=frozenset(measures),
            members=members,
        )

    def _capitalised(self, text: Text) -> Iterable[str]:
        for start, _, word in self.tokens(text):
            if start and word.isalpha() and text.plain[start].isupper() and text.plain[start - 2] not in ".:":
                yield word

    def _touching(self, number: Number, left: list[Token], right: list[Token]) -> Iterable[str]:
        """A unit after it, and a label with a capital before it."""
        plain, (start, end) = number.text.plain, number.bounds
        if right and right[0].word.isalpha() and not plain[end : right[0].start].strip(" -`"):
            yield right[0].word
        for token in left[:2]:
            if token.word.isalpha() and plain[token.start].isupper() and start - token.end < 6:
                yield token.word
            if token.word not in ("", ":", "="):
                break

    def _outside(self, number: Number) -> dict[str, float]:
        text = number.text
        words = dict.fromkeys(self.words(text), _DISTANT)
        if opening := text.sentence(number.figure.start)[0]:
            tokens = self.tokens(text)
            first, last = (bisect_left(tokens, (at,)) for at in (text.sentence(opening - 2)[0], opening))
            _raise(words, (t.word for t in tokens[first:last] if t.word.isalpha()), _NEARBY)
        for depth, section in enumerate(text.section.lineage()):
            if section.heading and (section.parent or not depth or len(section.children) < 5):
                _raise(
                    words,
                    self.words(section.heading),
                    _NEARBY if depth else _TOPIC if len(section.texts) <= _SHORT_SECTION else _HEADING,
                )
        if caption := self.rulebook.model.passage_index.caption(text):
            _raise(words, self.words(caption), _DISTANT)
            _raise(words, roots(lead_of(caption)), _CAPTION)
        _raise(words, roots(lead_of(text)), _LEAD)
        if row := text.row:
            for cell in row.cells:
                _raise(words, self.words(cell), _DISTANT)
            if group := group_label(row):
                _raise(words, self.words(group), _TOPIC)
            _raise(words, (w for cell in row.table.header[:1] for w in self.words(cell)), _CAPTION)
            # In a cell of prose, the labels matter less than the sentence.
            weight = _LABEL if len(self.tokens(text)) < 14 else _LEAD
            for label in (column_header(text), row_label(row, text)):
                if label and label is not text:
                    _raise(words, self.words(label), _CAPTION)
                    _raise(words, roots(bare(label.folded))[:8], weight)
                    _raise(words, (short for _, short in self.vocabulary.initials(label.folded)), weight)
        return words


def _nearest_word(side: list[Token]) -> str:
    for token in side[:4]:
        if token.word in _BREAKS:
            break
        if token.word.isalpha():
            return token.word
    return ""


def _phrase(side: list[Token]) -> list[str]:
    words = takewhile(lambda word: word not in _PHRASE_ENDS, (token.word for token in side))
    return [word for word in words if word.isalpha()][:_LONGEST_PHRASE]


def _holder(left: list[Token]) -> str:
    at = next((at for at, token in enumerate(left[:3]) if token.word in ("(", ":")), None)
    return "" if at is None else _nearest_word(left[at + 1 :])


def _faded(distance: float) -> float:
    return max(_NEARBY, 1 / (1 + _FADING * distance))


def _raise(words: dict[str, float], found: Iterable[str], weight: float) -> None:
    for word in found:
        if words.get(word, 0) < weight:
            words[word] = weight
