"""Totals kept along the way: a list of points with its sum, a creature's health through a round."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from terhia_lint.claims.records import Reading
from terhia_lint.language.numbers import decimal
from terhia_lint.language.sentences import SENTENCE_ENDS
from terhia_lint.model.figures import Figure, written_like
from terhia_lint.model.lexicon.matching import Labelled
from terhia_lint.model.lexicon.quantities import TALLY_ROLES
from terhia_lint.profile import Profile

_Step = tuple[str, Labelled]


class Total(NamedTuple):
    """A printed total, with the signed changes since the one before."""

    changes: list[tuple[int, Figure]]
    figure: Figure


class Tally(NamedTuple):
    name: str
    start: Figure | None
    totals: list[Total]


def check_tallies(labelled: Iterable[Labelled], profile: Profile) -> Iterator[Reading]:
    for name, start, totals in read_tallies(labelled, profile):
        last = start
        for changes, total in totals:
            yield from _judge(name, last, changes, total)
            # Going on from the printed total keeps one slip from spoiling all that follow.
            last = total


def read_tallies(labelled: Iterable[Labelled], profile: Profile) -> Iterator[Tally]:
    """A tally with a `start` runs through a section; one without is the sum of a paragraph."""
    specs = profile.game.tallies
    runs: dict[tuple[str, object], list[_Step]] = defaultdict(list)
    for number in labelled if specs else ():
        match = next((match for match in number.matches if match.phrase.role in TALLY_ROLES), None)
        if match and number.group.is_single and not number.group.first.in_words:
            text, key = number.passage.text, match.phrase.owner
            runs[key, text.section if specs[key].start else text].append((match.phrase.role, number))
    for (key, _), steps in runs.items():
        yield from _follow(specs[key].name or key, steps, bool(specs[key].start))


def _follow(name: str, steps: list[_Step], has_start: bool) -> Iterable[Tally]:
    subjects = {_subject(number) for role, number in steps if role == "total"}
    tallies: dict[str, Tally] = {}
    pending: list[tuple[int, Figure]] = []
    for role, number in steps:
        figure = number.group.first
        if role == "start":
            if owner := _owner(number, subjects):
                tallies.setdefault(owner, Tally(name, figure, []))
        elif role != "total":
            pending.append((1 if role == "add" else -1, figure))
        else:
            subject = _subject(number)
            if subject in tallies or (pending and not has_start):
                tallies.setdefault(subject, Tally(name, None, [])).totals.append(Total(pending, figure))
            else:
                tallies[subject] = Tally(name, figure, [])
            pending = []
    return tallies.values()


def _subject(number: Labelled) -> str:
    """Whose total it is: the word before it, else the paragraph's first word."""
    tokens, at = number.passage.tokens, number.group.at
    return tokens[at - 1] if at and tokens[at - 1].isalpha() else tokens[0]


def _owner(number: Labelled, subjects: set[str]) -> str | None:
    """The subject that opens the sentence or the brackets that a starting value stands in."""
    tokens, at = number.passage.tokens, number.group.at
    start = number.passage.bounds(at, SENTENCE_ENDS | {"(", ")"})[0]
    opener = tokens[start - 2] if start > 1 and tokens[start - 1] == "(" else tokens[start]
    return opener if opener in subjects else None


def _judge(
    name: str, start: Figure | None, changes: list[tuple[int, Figure]], total: Figure
) -> Iterator[Reading]:
    parts = [(1, start), *changes] if start else changes
    value = sum((sign * figure.value for sign, figure in parts), Fraction(0))
    written = " ".join(f"{'+' if sign > 0 else '−'} {figure.written}" for sign, figure in parts).removeprefix(
        "+ "
    )
    note = f"{written} is {decimal(value)}" if len(parts) > 1 else f"it last stood at {written}"
    if total.value == value:
        yield from (
            Reading(f, "agrees", "arithmetic", name, note=note) for f in (total, *(f for _, f in parts))
        )
    else:
        peers = tuple(figure for _, figure in parts)
        yield Reading(
            total, "disagrees", "arithmetic", name, (), note, written_like(total, value), False, peers
        )
