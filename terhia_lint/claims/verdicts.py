"""Several readers may speak for one number. Here it ends in one state."""

from collections.abc import Container, Iterable

from terhia_lint.claims.records import Reading
from terhia_lint.document.text import Text
from terhia_lint.model.facts.records import Fact
from terhia_lint.model.figures import Figure
from terhia_lint.model.history import History
from terhia_lint.model.passage_index import PassageIndex
from terhia_lint.model.passages import Passage

_STRENGTH = {"unread": 0, "historical": 1, "agrees": 2, "source": 3, "disagrees": 4}


class Verdicts:
    def __init__(self, passage_index: PassageIndex, history: History, entries: Container[Text]) -> None:
        self._passage_index = passage_index
        self._entries = entries
        self._history = history
        self._readings: dict[tuple[Text, int], Reading] = {}

    def get(self, figure: Figure) -> Reading | None:
        return self._readings.get((figure.text, figure.start))

    def decide(self, facts: Iterable[Fact]) -> None:
        for fact in facts:
            if fact.figure:
                known = self.get(fact.figure)
                decided = (*known.facts, fact) if known else (fact,)
                reading = Reading(fact.figure, "source", "fact", decided[0].name, decided)
                self._readings[fact.figure.text, fact.figure.start] = reading

    def add(self, readings: Iterable[Reading]) -> None:
        for reading in readings:
            known = self.get(reading.figure)
            if known is None or _STRENGTH[reading.state] > _STRENGTH[known.state]:
                self._readings[reading.figure.text, reading.figure.start] = reading

    def replace(self, reading: Reading) -> None:
        self._readings[reading.figure.text, reading.figure.start] = reading

    def readings(self, passages: Iterable[Passage]) -> list[Reading]:
        """Numbers in words are listed only where something was made of them: most are just prose."""
        found = []
        for passage in passages:
            text = passage.text
            for group in passage.groups.values():
                for figure in group.figures:
                    reading = self._readings.get((text, figure.start))
                    if reading is None:
                        if not figure.in_words:
                            found.append(self._unjudged(passage, group.at, figure))
                    elif reading.state == "disagrees" and self._is_overruled(reading):
                        found.append(_historical(figure, "its register row has since been ruled otherwise"))
                    else:
                        found.append(reading)
        return found

    def _unjudged(self, passage: Passage, at: int, figure: Figure) -> Reading:
        if passage.text in self._entries:
            return Reading(figure, "source", "entry", note="it is part of its entry's definition")
        reason = self._history.reason(passage, at)
        return _historical(figure, reason) if reason else Reading(figure, "unread")

    def _is_overruled(self, reading: Reading) -> bool:
        """A row keeps its first proposal. That is history once the row says so, or gives the new value."""
        row = reading.figure.text.row
        if row is None or row not in self._history.register_rows or reading.method == "arithmetic":
            return False
        if self._history.rows.is_overruled(row):
            return True
        if reading.method in ("citation", "restatement"):
            return self._history.rows.is_settled(row)
        later = (
            self._readings.get((cell, figure.start))
            for cell in row.cells[reading.figure.text.column :]
            for group in self._passage_index.passage(cell).groups.values()
            for figure in group.figures
            # The other steps of its own ladder are no later statement.
            if cell is not reading.figure.text or group.first.start > reading.figure.start
        )
        restated = any(other and other.state == "agrees" and other.name == reading.name for other in later)
        return restated and self._history.rows.is_settled(row)


def _historical(figure: Figure, reason: str) -> Reading:
    return Reading(figure, "historical", "history", note=reason)
