"""The values that an edit changed, and what is known of the numbers that it did not."""

from functools import cached_property
from typing import NamedTuple

from terhia_lint.claims.records import Reading
from terhia_lint.document.text import Text
from terhia_lint.editions.alignment import Alignment
from terhia_lint.editions.authority import bound_passed, outranked_by
from terhia_lint.editions.changes import Change, Changes, find_changes
from terhia_lint.editions.labels import bare
from terhia_lint.editions.names import name_of
from terhia_lint.editions.numbers import Number, read_numbers
from terhia_lint.editions.surroundings import Reader
from terhia_lint.model.facts.records import Fact
from terhia_lint.model.facts.store import END
from terhia_lint.model.figures import Figure
from terhia_lint.model.passage_index import PassageIndex
from terhia_lint.rulebook import Rulebook

# A worked example is often in the past tense, or supposes. A ruling holds until another replaces it.
_LIVE = (None, "past", "alternative", "ruling")


class ChangedValue(NamedTuple):
    old: Number  # in the earlier edition
    new: Number
    name: str

    @property
    def told(self) -> str:
        return f"{self.name} went from {self.old.figure.written} to {self.new.figure.written}"


class Revision:
    def __init__(self, rulebook: Rulebook, alignment: Alignment) -> None:
        self.rulebook = rulebook
        self.reader = Reader(rulebook)
        self._alignment = alignment

    @cached_property
    def changed(self) -> list[ChangedValue]:
        """In the order of the books. A change to history changes no value."""
        live = [change for change in self._changes.changed if self._is_live(change.new)]
        order = {book.path: index for index, book in enumerate(self.rulebook.books)}
        live.sort(key=lambda change: (order[change.new.text.path], change.new.figure.span))
        return [ChangedValue(*change, self._name(change.new)) for change in live]

    def reading(self, number: Number) -> Reading | None:
        return self._readings.get(number.place)

    def is_claim(self, number: Number) -> bool:
        """Is it known to repeat a fact, or to follow from some?"""
        reading = self.reading(number)
        if reading is None or not reading.facts or self._prevails(number):
            return False
        return reading.state == "disagrees" or (
            reading.state == "agrees" and not _is_a_choice(number, reading)
        )

    def decides(self, number: Number) -> bool:
        return self._prevails(number) or (number.place in self._facts and not self.is_claim(number))

    def number_at(self, figure: Figure) -> Number | None:
        return next((n for n in self.reader.numbers(figure.text) if n.figure.start == figure.start), None)

    def fact_at(self, number: Number) -> Fact | None:
        return self._facts.get(number.place)

    @cached_property
    def outranked(self) -> dict[tuple[Text, int], Fact]:
        """For an edit that was read as a copy and decides all the same, the fact that must follow it."""
        found = ((c.new.place, outranked_by(self.rulebook, c, reading)) for c, reading in self._read_changes)
        return {place: fact for place, fact in found if fact}

    @cached_property
    def bounds_passed(self) -> dict[tuple[Text, int], Figure]:
        """For an edit that has left its range, the end that it went past."""
        found = ((change.new.place, bound_passed(change, reading)) for change, reading in self._read_changes)
        return {place: end for place, end in found if end}

    def _prevails(self, number: Number) -> bool:
        return number.place in self.outranked or number.place in self.bounds_passed

    @cached_property
    def _read_changes(self) -> list[tuple[Change, Reading]]:
        return [
            (change, reading) for change in self._changes.changed if (reading := self.reading(change.new))
        ]

    def is_as_it_was(self, number: Number) -> bool:
        """It is a current statement, and the edit neither wrote nor changed it."""
        return number.place not in self._changes.fresh and self._is_live(number)

    @cached_property
    def _changes(self) -> Changes:
        earlier = PassageIndex(self._alignment.old_books, self.rulebook.profile)
        return find_changes(
            self._alignment, lambda old: read_numbers(earlier.passage(old)), self.reader.numbers
        )

    @cached_property
    def _readings(self) -> dict[tuple[Text, int], Reading]:
        return {(each.figure.text, each.figure.start): each for each in self.rulebook.claims.readings}

    @cached_property
    def _facts(self) -> dict[tuple[Text, int], Fact]:
        return {(f.figure.text, f.figure.start): f for f in self.rulebook.model.decided[::-1] if f.figure}

    def _is_live(self, number: Number) -> bool:
        model = self.rulebook.model
        return (
            not model.passage_index.is_in_conflict(number.text)
            and model.history.kind_at(*number.place) in _LIVE
        )

    def _name(self, number: Number) -> str:
        entry = self.reader.entries.around(number.text.section)
        if (fact := self._facts.get(number.place) or self.outranked.get(number.place)) and not entry:
            members = (member for dimension, member in fact.scope.items() if dimension != "end")
            return " ".join((*(member for member in members if member not in fact.name), fact.name))
        return name_of(number, bare(entry.title) if entry else "")


def _is_a_choice(number: Number, reading: Reading) -> bool:
    """One value from within a range."""
    is_single = len(number.steps[number.step]) == 1
    return is_single and len(reading.facts) > 1 and all(END in fact.scope for fact in reading.facts)
