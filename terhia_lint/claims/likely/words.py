"""What a number is said to measure, and the words that it stands among. All words are roots."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import takewhile

from terhia_lint.document.text import Text
from terhia_lint.language.frames import PER
from terhia_lint.language.sentences import SENTENCE_ENDS
from terhia_lint.language.tokens import CLAUSE_ENDS, NUMBER, SEGMENT_ENDS
from terhia_lint.language.word_classes import (
    ADVERBS,
    CHANGE_VERBS,
    FUNCTION_WORDS,
    PLAIN_ADJECTIVES,
    VALUE_VERBS,
    root,
)
from terhia_lint.model.building import Model
from terhia_lint.model.found.reading import defined_in
from terhia_lint.model.lexicon.naming import Spoken
from terhia_lint.model.passage_index import column_header
from terhia_lint.model.passages import Passage

Words = frozenset[str]
NO_WORDS: Words = frozenset()

_NEAR = 7  # tokens on either side
_IDLE = FUNCTION_WORDS | PLAIN_ADJECTIVES | {"one", "point", "may", "would", "could"}
_AFTER_LABELS = ADVERBS | PLAIN_ADJECTIVES | {"of", "is", "are", "at", ":", "to", "up", "(", "by", "out"}
_BEFORE_UNITS = PLAIN_ADJECTIVES | {"such"}
_WITHIN: Words = frozenset(("within",))


class _Topics(dict[str, str]):
    def __missing__(self, token: str) -> str:
        self[token] = topic = root(token) if token.isalpha() and token not in _IDLE else ""
        return topic


_topic = _Topics().__getitem__


def topics(tokens: Iterable[str]) -> Words:
    """The roots of the words that carry meaning."""
    return frozenset(filter(None, map(_topic, tokens)))


VERB_ROOTS = topics(VALUE_VERBS | CHANGE_VERBS)


@dataclass(eq=False, slots=True)
class Worded:
    spoken: Spoken
    values: tuple[float, ...]  # without their signs
    unit: Words  # what it counts: the words that follow it
    label: Words  # the word before it, or its column's
    phrase: Words  # as far as the next pause or number
    near: Words  # its clause, within a few words
    sentence: Words
    name: Words  # of the last thing that was defined before it: by its row, its lead-in or its own paragraph
    owner: Words  # its row or its lead-in
    heading: Words


class Reader:
    def __init__(self, model: Model) -> None:
        self._context = model.context
        self._index = model.passage_index
        self._labels = model.lexicon.vocabulary.by_last
        self._of_text: dict[Text | None, Words] = {None: NO_WORDS}

    def of_text(self, text: Text | None) -> Words:
        words = self._of_text.get(text)
        if words is None and text:
            words = self._of_text[text] = topics(self._index.passage(text).tokens)
        return words or NO_WORDS

    def read(self, passage: Passage, numbers: Iterable[Spoken]) -> list[Worded]:
        tokens, text = passage.tokens, passage.text
        heading, header = self.of_text(text.section.heading), NO_WORDS
        owner = topics(tokens[: self._context.lead_length(passage)]) if text.marks else NO_WORDS
        if text.row:
            header = self.of_text(column_header(text))
            owner = owner.union(*map(self.of_text, self._index.row_labels(text)))
        if len(tokens) == 1:
            words = NO_WORDS, header, header, header, header, owner, owner, heading
            return [Worded(each, _values(each), *words) for each in numbers]
        inner = defined_in(text) if len(text.marks) > 1 else ()
        roots = list(map(_topic, tokens))
        found, sentence, end = [], NO_WORDS, -1
        for spoken in numbers:
            at, name = spoken.group.at, owner
            if at > end:
                start, end = passage.bounds(at, SENTENCE_ENDS)
                sentence = header.union(filter(None, roots[start:end]))
            first, last = passage.bounds(at, CLAUSE_ENDS)
            near = header.union(filter(None, roots[max(first, at - _NEAR) : min(last, at + _NEAR + 1)]))
            for stop, subject in reversed(inner):
                if stop <= spoken.group.first.start:
                    name = NO_WORDS.union(*map(topics, subject.names))
                    break
            label = self._label(spoken) | header if at <= 1 else self._label(spoken)
            words = _unit(spoken), label, _phrase(tokens, at), near, sentence, name, owner, heading
            found.append(Worded(spoken, _values(spoken), *words))
        return found

    def _label(self, spoken: Spoken) -> Words:
        """A member's name, as in `Winter 9`, is its scope and no label."""
        passage, group, frame, _ = spoken
        tokens, at = passage.tokens, group.at - 1
        while at >= frame.start and tokens[at] in _AFTER_LABELS:
            at -= 1
        if at < frame.start or (tokens[at] not in self._labels and at in self._context.members(passage)):
            return NO_WORDS
        return _WITHIN if tokens[at] == "within" else topics(tokens[at : at + 1])


def _values(spoken: Spoken) -> tuple[float, ...]:
    return tuple([abs(each.value.numerator / each.value.denominator) for each in spoken.group.figures])


def _phrase(tokens: list[str], at: int) -> Words:
    sides = tokens[max(0, at - _NEAR) : at][::-1], tokens[at + 1 : at + 1 + _NEAR]
    return topics(word for side in sides for word in takewhile(_runs_on, side))


def _runs_on(token: str) -> bool:
    return token != NUMBER and token not in SEGMENT_ENDS


def _unit(spoken: Spoken) -> Words:
    after = spoken.frame.after
    if not after or after[0] == PER:
        return NO_WORDS
    if after[0] == "of" or (after[0] in ("to", "on") and spoken.group.shape != "#"):
        after = after[1:]
    if after and after[0] in _BEFORE_UNITS:
        after = after[1:]
    return topics(takewhile(_is_noun, after[:3]))


def _is_noun(word: str) -> bool:
    return word not in FUNCTION_WORDS and word != PER
