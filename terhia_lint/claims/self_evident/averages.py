"""Dice averages taken together: whether the books print averages at all, and which way they round them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from terhia_lint.claims.records import Reading
from terhia_lint.document.book import Book
from terhia_lint.document.searching import search
from terhia_lint.document.text import Excerpt
from terhia_lint.model.figures import Figure, written_like

_ROUNDING = re.compile(r"ound(?:s|ed|ing)? (?:\w+ ){0,3}?(?:down|up)\b")
_ABOUT_AVERAGES = re.compile(r"\baverage", re.IGNORECASE)
_HABIT = 12  # so many rounded one way for each that is rounded the other make a rule of their own
_FEW = 3


def printed_averages(readings: Iterable[Reading]) -> list[Reading]:
    """The readings of numbers that stand for one roll of dice, which is their peer."""
    return [
        reading
        for reading in readings
        if reading.method == "arithmetic" and len(reading.peers) == 1 and reading.peers[0].dice
    ]


def without_rolls(readings: Sequence[Reading]) -> Iterator[Reading]:
    rolled = _rolled_results(printed_averages(readings))
    for reading in readings:
        is_roll = bool(rolled) and reading.figure in rolled
        yield Reading(reading.figure, "unread", note="it seems to have been rolled") if is_roll else reading


def _rolled_results(averages: Sequence[Reading]) -> set[Figure]:
    """Where most such numbers miss their average and the dice could roll them, the author did roll them."""
    rolled = [each for each in averages if each.state == "disagrees" and not each.certain]
    by_book, in_all = (Counter(each.figure.text.path for each in some) for some in (rolled, averages))
    everywhere = len(rolled) >= _FEW and 2 * len(rolled) > len(averages)
    return {
        each.figure
        for each in rolled
        if everywhere or (by_book[path := each.figure.text.path] >= _FEW and 2 * by_book[path] > in_all[path])
    }


def misrounded(
    averages: Sequence[Reading], books: Sequence[Book]
) -> Iterator[tuple[Reading, Excerpt | None]]:
    """Halves that go against the books' rule, which comes with them, or against nearly all the others."""
    halves = [
        (each, "up" if each.figure.value > each.peers[0].value else "down")
        for each in averages
        if each.state == "agrees" and abs(each.figure.value - each.peers[0].value) == Fraction(1, 2)
    ]
    ways = Counter(way for _, way in halves)
    by_book = Counter((each.figure.text.path, way) for each, way in halves)
    stated = _stated(books) if halves else {}
    for usual, other in (("down", "up"), ("up", "down")):
        rule = stated.get(usual) if other not in stated else None
        # A stated rule that most averages break is about something else.
        if ways[other] > (max(ways[usual], 1) if rule else ways[usual] // _HABIT):
            continue
        why = "averages are rounded" if rule else f"{ways[usual]} other averages are rounded"
        for reading, way in halves:
            figure, dice, path = reading.figure, reading.peers[0], reading.figure.text.path
            has_own_habit = by_book[path, other] >= max(_FEW, by_book[path, usual])
            if way == other and not has_own_habit:
                right = written_like(figure, 2 * dice.value - figure.value)
                note = f"{reading.note}, and {why} {usual}"
                yield reading._replace(state="disagrees", note=note, expected=right, certain=False), rule


def _stated(books: Sequence[Book]) -> dict[str, Excerpt]:
    """For each way, the first sentence that speaks of rounding averages so."""
    found: dict[str, Excerpt] = {}
    for book in books:
        for text, start, end in search(book.document, _ROUNDING):
            sentence = Excerpt(text, *text.sentence(start))
            words = sentence.written
            # "Take the average (rounded up)" for one purpose is no rule for the printed ones.
            is_aside = text.folded[max(0, start - 2) : start - 1] == "("
            if _ABOUT_AVERAGES.search(words) and (not is_aside or "averages" in words.lower()):
                found.setdefault(text.folded[start:end].rpartition(" ")[2], sentence)
    return found
