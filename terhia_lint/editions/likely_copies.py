"""The unread numbers that an edit to a source would probably leave behind, judged as `left-behind` does."""

from collections import defaultdict
from collections.abc import Container
from fractions import Fraction

from terhia_lint.claims.records import Reading
from terhia_lint.editions import revision_of
from terhia_lint.editions.changes import Change
from terhia_lint.editions.copies import copies_of
from terhia_lint.editions.holders import spots_of
from terhia_lint.editions.numbers import Number
from terhia_lint.editions.search import Search
from terhia_lint.editions.subject import Subject
from terhia_lint.rulebook import Rulebook
from terhia_lint.spans import Span

# With no edit to point the way, a value that stands in more places is mostly matched by chance.
_MOST_PLACES = 40
_LEAST_POINTS = 2.0
_LONGEST_UNIT = 8  # characters


def likely_copies(rulebook: Rulebook, values: Container[Fraction] | None = None) -> dict[Span, list[Reading]]:
    """By where the source stands, of all or of those with one of `values`. A copy goes to the most like."""
    revision, search = revision_of(rulebook), Search(rulebook.books)
    best: dict[Span, tuple[float, Span]] = {}
    for sources in _sources_by_amount(rulebook, values):
        if not 1 < len(spots_of(search, Change(sources[0], sources[0]))) <= _MOST_PLACES:
            continue
        for source in sources:
            for points, copy in copies_of(Subject(revision.reader, source, source, {}), search):
                if points > best.get(copy.figure.span, (_LEAST_POINTS,))[0]:
                    best[copy.figure.span] = points, source.figure.span
    found: dict[Span, list[Reading]] = defaultdict(list)
    for reading in rulebook.claims.readings:
        is_open = not (reading.facts or reading.state == "historical" or _is_bare_cell(reading))
        if is_open and reading.figure.span in best:
            found[best[reading.figure.span][1]].append(reading)
    return found


def _is_bare_cell(reading: Reading) -> bool:
    """Where no profile says what decides a value, a cell that holds little else is taken to."""
    text = reading.figure.text
    # A first column labels its rows, often by the faces of a die.
    if text.row is None or text.column == 0 or reading.facts or reading.state == "historical":
        return False
    return len(text.plain) <= len(reading.figure.written) + _LONGEST_UNIT


def _sources_by_amount(rulebook: Rulebook, values: Container[Fraction] | None) -> list[list[Number]]:
    """Only the amounts that are rare among the sources."""
    figures = defaultdict(list)
    for reading in rulebook.claims.readings:
        is_wanted = values is None or reading.figure.value in values
        if is_wanted and (reading.state == "source" or _is_bare_cell(reading)):
            figures[reading.figure.value, reading.figure.dice].append(reading.figure)
    numbers_in = revision_of(rulebook).reader.numbers
    groups = (
        [number for each in same for number in numbers_in(each.text) if number.figure.start == each.start]
        for same in figures.values()
        if len(same) <= _MOST_PLACES
    )
    return list(filter(None, groups))
