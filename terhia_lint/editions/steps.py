"""Figures that are one plain step from a changed value: twice it, half of it, three of them."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from math import log
from typing import NamedTuple

from terhia_lint.editions.evidence import signs_of
from terhia_lint.editions.exclusions import may_follow
from terhia_lint.editions.labels import field_of
from terhia_lint.editions.numbers import Number, is_distinctive, spellings
from terhia_lint.editions.points import STEP_POINTS, points
from terhia_lint.editions.search import Search, Spot, key_words, shortlist
from terhia_lint.editions.subject import Subject, others_in_sentence
from terhia_lint.language.numbers import decimal
from terhia_lint.language.tokens import may_have_numbers
from terhia_lint.language.words import stems

_MOST_SENTENCES = 40  # of those that have the subject's chief words
_MOST_NUMBERS = 25  # of those that have twice or half its value
_CHIEF_WORDS = 3
_NEAR = 80  # characters
_SMALL, _LARGE = 3, 100  # any two small numbers are a step apart
_FEW = (Fraction(3), Fraction(4), Fraction(1, 3), Fraction(1, 4))
_CUES = {
    Fraction(2): frozenset(("both", "pair", "twice", "double", "doubled", "together", "between")),
    Fraction(1, 2): frozenset(("half", "halve", "halved", "halfway")),
}


class Step(NamedTuple):
    """The figure is `factor` × the value + `term`."""

    kind: str
    factor: Fraction
    term: Fraction = Fraction(0)

    def of(self, value: Fraction) -> Fraction:
        return self.factor * value + self.term

    def told(self, written: str) -> str:
        if self.factor < 0:
            return f"{decimal(self.term)} − {written}"
        if self.term:
            return f"{written} {'+' if self.term > 0 else '−'} {decimal(abs(self.term))}"
        if self.factor in _CUES:
            return f"{'twice' if self.factor > 1 else 'half of'} {written}"
        return (
            f"{decimal(self.factor)} × {written}"
            if self.factor > 1
            else f"{written} ÷ {decimal(1 / self.factor)}"
        )


def steps_from(subject: Subject, search: Search) -> list[tuple[Number, Step]]:
    if subject.old.figure.dice or subject.old.value <= 1:
        return []
    places = (spot for word, _ in key_words(subject)[:_CHIEF_WORDS] for spot in search.having(word))
    beside = (
        (text, at) for text, at in places if may_have_numbers(text.folded[max(0, at - _NEAR) : at + _NEAR])
    )
    spots, telling = shortlist(subject, beside)
    own, own_field = subject.number.text, field_of(subject.number)
    found = []
    for number in _numbers_to_try(subject, search, spots):
        # Under the same label stands another thing's own number, which is worked from nothing.
        if own_field and number.text is not own and field_of(number) == own_field:
            continue
        if (step := _step(subject, number)) and may_follow(subject, number):
            of_a_copy = signs_of(subject, number, telling)
            signs = {
                step.kind: 1,
                "points as a copy": points(of_a_copy),
                "size": log(min(subject.old.value, number.value, Fraction(_LARGE))),
                "crowded": log(1 + len(others_in_sentence(subject.reader, number))),
            } | {sign: of_a_copy[sign] for sign in ("bare cell", "same sentence", "same passage")}
            if points(signs, STEP_POINTS) > 0:
                found.append((number, step))
    return found


def _numbers_to_try(subject: Subject, search: Search, spots: list[Spot]) -> Iterator[Number]:
    """Those in the likeliest sentences, and the likeliest of those that have a simple share or multiple."""
    value, reader, own = subject.old.value, subject.reader, subject.number
    sentences = dict.fromkeys((text, text.sentence(at)) for text, at in spots[: 4 * _MOST_SENTENCES])
    stretches = [(own.text, (0, len(own.text.plain))), *islice(sentences, _MOST_SENTENCES)]
    multiples = [value * factor for factor in (*_CUES, *(_FEW if is_distinctive(subject.old) else ()))]
    wholes = [each for each in multiples if each.denominator == 1 and each > _SMALL]
    values = [spot for each in wholes for spelling in spellings(each) for spot in search.spelt(spelling)]
    stretches += ((text, (at, at + 1)) for text, at in shortlist(subject, values).spots[:_MOST_NUMBERS])
    numbers = {
        number.place: number
        for text, (start, end) in stretches
        for number in reader.numbers(text)
        if start < number.figure.end and number.figure.start < end
    }
    for number in numbers.values():
        is_plain = number.style == "figure" and not number.figure.dice and len(number.steps[number.step]) == 1
        if (
            is_plain
            and _SMALL < number.value != value
            and (number.text, number.bounds) != (own.text, own.bounds)
        ):
            yield number


def _step(subject: Subject, number: Number) -> Step | None:
    """The plainest way from the old value to the number, by what its own sentence says."""
    value, text = subject.old.value, number.text
    start, end = text.sentence(number.figure.start)
    others = others_in_sentence(subject.reader, number)
    given = [
        n.value for n in others if len(n.steps) == 1 and not n.figure.dice and n.style in ("figure", "times")
    ]
    multipliers = [n.value for n in subject.reader.numbers(subject.number.text) if n.figure.form == "times"]
    if _has_bonus(subject, number):
        return Step("bonus", Fraction(1), number.value - value)
    factor = number.value / value
    if factor in _CUES and not _CUES[factor].isdisjoint(stems(text.folded[start:end])):
        return Step("cued", factor)
    if factor in given + multipliers or 1 / factor in given:
        return Step("product", factor)
    if number.value - value in given or value - number.value in given:
        return Step("sum", Fraction(1), number.value - value)
    if number.value + value in given:
        return Step("sum", Fraction(-1), number.value + value)
    return Step("bare", factor) if factor in _CUES else None


def _has_bonus(subject: Subject, number: Number) -> bool:
    """`Pace 9` in a paragraph or entry that has said `Pace 7`, where the value was `Pace +2`."""
    reader, label = subject.reader, subject.around.tag
    if subject.old.figure.form != "signed" or not label or reader.surroundings(number).tag != label:
        return False
    entry = reader.entries.around(number.text.section)
    texts = entry.all_texts() if entry else [number.text]
    base = number.value - subject.old.value
    earlier = texts[: texts.index(number.text) + 1]
    bases = (
        n for text in earlier for n in reader.numbers(text) if n.value == base and n.figure.form == "plain"
    )
    return any(reader.surroundings(each).tag == label for each in bases)
