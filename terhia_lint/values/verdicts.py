"""Several readers may speak for one number. Here it ends in one state."""

from collections.abc import Iterable

from terhia_lint.markdown.document import Row
from terhia_lint.markdown.text import Text
from terhia_lint.profiles import Profile
from terhia_lint.values.history import History
from terhia_lint.values.passages import Passage
from terhia_lint.values.records import Fact, Figure, Reading

_STRENGTH = {"unread": 0, "historical": 1, "agrees": 2, "source": 3, "disagrees": 4}


class Verdicts:
    def __init__(self, history: History, profile: Profile) -> None:
        self._history = history
        self._settings = profile.table("history")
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

    def readings(self, passages: Iterable[Passage]) -> list[Reading]:
        """Numbers in words are listed only where something was made of them: most are just prose."""
        found = []
        for passage in passages:
            text = passage.text
            for at, group in passage.groups.items():
                for step in group.steps:
                    for figure in step:
                        reading = self._readings.get((text, figure.start))
                        if reading is None and not figure.in_words:
                            reason = self._history.reason(passage, at)
                            reading = _historical(figure, reason) if reason else Reading(figure, "unread")
                        elif reading and reading.state == "disagrees" and self._is_overruled(reading):
                            reading = _historical(figure, "its register row has since been ruled otherwise")
                        if reading:
                            found.append(reading)
        return found

    def _is_overruled(self, reading: Reading) -> bool:
        """A row keeps its first proposal. That is history once the row says so, or gives the new value."""
        row = reading.figure.text.row
        if row is None or row not in self._history.register_rows or reading.method == "arithmetic":
            return False
        if self._says(row, "overruled"):
            return True
        if reading.method in ("citation", "restatement"):
            return self._says(row, "settled")
        place = reading.figure.text.column, reading.figure.start
        return self._says(row, "settled") and any(
            later.state == "agrees"
            and later.name == reading.name
            and (text.column, start) > place
            and (text.column > place[0] or start > reading.figure.end + 20)
            for (text, start), later in self._readings.items()
            if text.row is row
        )

    def _says(self, row: Row, key: str) -> bool:
        words = " ".join(cell.plain.lower() for cell in row.cells)
        return any(cue in words for cue in self._settings.get(key, ()))


def _historical(figure: Figure, reason: str) -> Reading:
    return Reading(figure, "historical", "history", note=reason)
