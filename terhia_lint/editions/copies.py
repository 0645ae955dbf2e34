"""Which of the numbers that hold a changed one's old value are about the same thing."""

from collections.abc import Iterable, Iterator

from terhia_lint.editions.changes import Change
from terhia_lint.editions.evidence import commonness, signs_of
from terhia_lint.editions.exclusions import may_follow
from terhia_lint.editions.holders import holder_at, spots_of
from terhia_lint.editions.numbers import Number, is_distinctive
from terhia_lint.editions.points import START, points
from terhia_lint.editions.search import Search, Spot, shortlist
from terhia_lint.editions.subject import Subject

_PATIENCE = 40  # numbers in a row that are no copies, after which the less likely ones are not read
_MOST_BARREN = 200  # the same, for places that are ruled out unread
_OUTSHONE = 1.5  # points by which another number of its sentence is the likelier copy


def holders_of(subject: Subject, spots: Iterable[Spot]) -> Iterator[Number]:
    change, seen = Change(subject.old, subject.number), {subject.number.place}
    barren = 0
    for spot in spots:
        if (barren := barren + 1) > _MOST_BARREN:
            return
        number = holder_at(subject.reader, spot, change)
        if number and number.place not in seen and may_follow(subject, number):
            seen.add(number.place)
            barren = 0
            yield number


def copies_of(subject: Subject, search: Search) -> list[tuple[float, Number]]:
    """Each with its points."""
    spots, telling = shortlist(subject, spots_of(search, Change(subject.old, subject.number)))
    start = START + points(commonness(subject, len(spots)))
    found, misses = [], 0
    for number in holders_of(subject, spots):
        score = start + points(signs_of(subject, number, telling))
        misses = 0 if score > 0 else misses + 1
        if score > 0:
            found.append((score, number))
        elif misses > _PATIENCE:
            break
    best = {_sentence(number): score for score, number in sorted(found, key=lambda pair: pair[0])}
    return [
        (score, number)
        for score, number in found
        if is_distinctive(number) or score > best[_sentence(number)] - _OUTSHONE
    ]


def _sentence(number: Number) -> object:
    return number.text, number.text.sentence(number.figure.start)
