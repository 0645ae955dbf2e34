"""The values that an edit changed, and the places that it left behind."""

from functools import cached_property
from typing import NamedTuple

from terhia_lint.claims.records import Reading
from terhia_lint.document.text import Text
from terhia_lint.editions.alignment import Alignment
from terhia_lint.editions.changes import Change, Changes, find_changes
from terhia_lint.editions.copies import scored
from terhia_lint.editions.evidence import cites
from terhia_lint.editions.holders import Holders, brought_up_to_date
from terhia_lint.editions.labels import bare
from terhia_lint.editions.names import name_of
from terhia_lint.editions.numbers import Number, read_numbers
from terhia_lint.editions.subject import Subject
from terhia_lint.editions.surroundings import Reader
from terhia_lint.model.passages import Passage
from terhia_lint.rulebook import Rulebook

_SURE = 3.0  # points past doubt, at which a likeness outweighs what else is known of a number
_LIVE = (None, "past", "ruling")  # the past tense is often a worked example's

Place = tuple[Text, int]


class ChangedValue(NamedTuple):
    old: Number
    new: Number
    name: str

    @property
    def told(self) -> str:
        return f"{self.name} went from {self.old.figure.written} to {self.new.figure.written}"


class Leftover(NamedTuple):
    number: Number
    cause: ChangedValue
    expected: str | None
    working: str = ""  # of a figure that was worked from the old value: how


class StrayedCopy(NamedTuple):
    """An edited copy, whose source still has the old value."""

    change: ChangedValue
    source: Number


class Revision:
    def __init__(self, rulebook: Rulebook, alignment: Alignment) -> None:
        self._rulebook = rulebook
        self._alignment = alignment
        self._reader = Reader(rulebook)
        self._holders = Holders(self._reader)

    @cached_property
    def changed(self) -> list[ChangedValue]:
        """In the order of the books. A change to history changes no value."""
        live = [change for change in self._changes.changed if self._is_live(change.new)]
        order = {book.path: index for index, book in enumerate(self._rulebook.books)}
        live.sort(key=lambda change: (order[change.new.text.path], change.new.figure.span))
        return [ChangedValue(*change, self._name(change.new)) for change in live]

    @property
    def leftovers(self) -> list[Leftover]:
        return self._outcome[0]

    @property
    def strayed(self) -> list[StrayedCopy]:
        return self._outcome[1]

    def reading(self, number: Number) -> Reading | None:
        return self._readings.get(number.place)

    @cached_property
    def _changes(self) -> Changes:
        return find_changes(self._alignment, lambda text: read_numbers(Passage(text)), self._reader.numbers)

    @cached_property
    def _readings(self) -> dict[Place, Reading]:
        return {(each.figure.text, each.figure.start): each for each in self._rulebook.claims.readings}

    @cached_property
    def _outcome(self) -> tuple[list[Leftover], list[StrayedCopy]]:
        best: dict[Place, tuple[float, Leftover]] = {}
        strayed = []
        earlier = {change.new.place: change.old.value for change in self.changed}
        for change in self.changed:
            reading = self.reading(change.new)
            if reading and reading.facts and reading.state != "source":
                continue
            subject = Subject(self._reader, change.new, change.old, earlier)
            pair = Change(change.old, change.new)
            holders = [n for n in self._holders.of(pair) if n.place not in self._changes.fresh]
            copies = [(score, n) for score, n in scored(subject, holders) if self._is_live(n)]
            if source := self._source_among(copies, subject):
                strayed.append(StrayedCopy(change, source))
                continue
            for score, number in copies:
                if score > self._doubt(number) and score > best.get(number.place, (0,))[0]:
                    best[number.place] = score, Leftover(number, change, brought_up_to_date(number, pair))
        return [leftover for _, leftover in best.values()], strayed

    def _source_among(self, copies: list[tuple[float, Number]], subject: Subject) -> Number | None:
        own = self.reading(subject.number)
        if own and own.state == "source":
            return None
        for score, number in sorted(copies, key=lambda copy: -copy[0]):
            reading, text, own_text = self.reading(number), number.text, subject.number.text
            decides = reading and reading.state == "source" and reading.facts
            is_cited = cites(subject, own_text, text.section) and not cites(subject, text, own_text.section)
            if score > _SURE and (decides or (is_cited and text.section is not own_text.section)):
                return number
        return None

    def _doubt(self, number: Number) -> float:
        """A number that decides some other fact, or agrees with one, is seldom a copy of this."""
        reading = self.reading(number)
        return _SURE if reading and reading.facts and reading.state in ("source", "agrees") else 0

    def _is_live(self, number: Number) -> bool:
        model = self._rulebook.model
        if model.passage_index.is_in_conflict(number.text):
            return False
        return model.history.kind_at(*number.place) in _LIVE

    def _name(self, number: Number) -> str:
        reading = self.reading(number)
        if reading and reading.state == "source" and reading.facts:
            fact = reading.facts[0]
            return " ".join((*fact.scope.values(), fact.name))
        entry = self._reader.entries.around(number.text.section)
        return name_of(number, bare(entry.title) if entry else "")
