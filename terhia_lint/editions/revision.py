"""The values that an edit changed, and what is known of the numbers that it did not."""

from functools import cached_property
from typing import NamedTuple

from terhia_lint.claims.records import Reading
from terhia_lint.document.text import Text
from terhia_lint.editions.alignment import Alignment
from terhia_lint.editions.changes import Changes, find_changes
from terhia_lint.editions.labels import bare
from terhia_lint.editions.names import name_of
from terhia_lint.editions.numbers import Number, read_numbers
from terhia_lint.editions.surroundings import Reader
from terhia_lint.model.facts.records import Fact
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
        return bool(reading and reading.facts and reading.state in ("agrees", "disagrees"))

    def decides(self, number: Number) -> bool:
        return number.place in self._facts and not self.is_claim(number)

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
        if (fact := self._facts.get(number.place)) and not entry:
            members = (member for dimension, member in fact.scope.items() if dimension != "end")
            return " ".join((*(member for member in members if member not in fact.name), fact.name))
        return name_of(number, bare(entry.title) if entry else "")
