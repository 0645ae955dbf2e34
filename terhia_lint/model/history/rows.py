"""What has become of each register row: its status, its rulings, and what has superseded it."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from terhia_lint.document.structure import Row
from terhia_lint.document.text import Text
from terhia_lint.model.history.cues import Cues
from terhia_lint.references.records import Reference, Target
from terhia_lint.references.targets import Targets

_RULING_ID = re.compile(r"\b[A-Z]+\d+\b")
_REACH = 60  # characters between a verb and the id that it governs


class Supersession(NamedTuple):
    older: Target
    newer: Target | None  # None where prose says it, and names no successor
    said_at: Reference
    whole: bool = True  # False where only a part of the older row may be meant


class RowHistory:
    def __init__(self, cues: Cues, targets: Targets, references: Sequence[Reference]) -> None:
        self._cues = cues
        self._references = references
        self.by_row = {target.row: target for target in targets.rows if target.row}

    def status(self, row: Row) -> str:
        """What the row itself says: one of the profile's statuses, `open`, `partly ruled` or `other`."""
        cues = self._cues
        if cell := row.cell("Status"):
            words = map(str.lower, cues.status_word.findall(cell.folded))
            found = list(dict.fromkeys(cues.statuses.get(word, "open") for word in words))
            if len(found) > 1 and "open" in found:
                return "partly ruled"
            return found[-1] if found else "open" if len(cell.plain) < 2 else "other"
        notes = [word for cell in row.cells[1:] for word in cues.status_note.findall(cell.folded)]
        return cues.statuses.get(notes[-1].lower(), "other") if notes else "open"

    def rulings(self, row: Row) -> list[str]:
        brackets = (inside for cell in row.cells for inside in self._cues.ruled_by.findall(cell.folded))
        return list(dict.fromkeys(ruling for inside in brackets for ruling in _RULING_ID.findall(inside)))

    def is_ruled(self, row: Row) -> bool:
        """It has been decided as it stands, so all its words are the ruling's."""
        return self.status(row) not in ("open", "other") or any(
            self._cues.on_ruling.search(cell.folded) for cell in row.cells
        )

    def is_settled(self, row: Row) -> bool:
        return _says(row, self._cues.words.settled)

    def is_overruled(self, row: Row) -> bool:
        """Its first proposal has been set aside."""
        return _says(row, self._cues.words.overruled)

    def is_marked(self, row: Row) -> bool:
        """It says that it no longer holds. `G4 is superseded`, in another row, marks neither."""
        marks = sum(len(self._cues.retired.findall(cell.folded)) for cell in row.cells)
        return marks > 0 and marks > len(self._about_others.get(row, ()))

    def mark_in(self, cell: Text) -> re.Match[str] | None:
        """Where a cell says that its own row is superseded, with any `successor` that it names."""
        return self._cues.superseded_mark.search(cell.folded)

    def is_superseded(self, row: Row) -> bool:
        """Stricter than `is_marked`, since a rule may well be about a retired hero."""
        return (
            row in self._superseded
            or any(self._cues.retired_mark.search(cell.folded) for cell in row.cells)
            or self.status(row) in ("superseded", "withdrawn", "rejected")
            or (self.is_overruled(row) and row not in self._about_others)
        )

    @cached_property
    def supersessions(self) -> list[Supersession]:
        return [found for found in self._read() if found.older is not found.newer]

    @cached_property
    def _superseded(self) -> set[Row | None]:
        return {found.older.row for found in self.supersessions}

    @cached_property
    def _about_others(self) -> dict[Row | None, set[tuple[int, int]]]:
        """Where each row says that another is superseded."""
        places: dict[Row | None, set[tuple[int, int]]] = {}
        for older, _, reference, _ in self.supersessions:
            text, end = reference.citation.text, reference.citation.end
            if older.row is not text.row and (said := self._cues.is_superseded.match(text.folded, end)):
                places.setdefault(text.row, set()).add((text.column, said.end()))
        return places

    def _read(self) -> Iterator[Supersession]:
        cues = self._cues
        verbs = [verb.lower() for verb in (*cues.words.supersedes, *cues.words.superseded)]
        by_text: dict[Text, list[Reference]] = {}
        for reference in self._references:
            if reference.target and reference.target.kind == "row":
                by_text.setdefault(reference.citation.text, []).append(reference)
        for text, references in by_text.items():
            lower = text.folded.lower()
            if any(verb in lower for verb in verbs):
                yield from self._in_text(text, references)

    def _in_text(self, text: Text, references: list[Reference]) -> Iterator[Supersession]:
        home = self.by_row.get(text.row) if text.row else None
        successors: dict[int, Target] = {}  # by where `is superseded` ends
        subjects: list[tuple[Reference, list[Target], re.Match[str]]] = []
        for reference in references:
            start, end = reference.citation.start, reference.citation.end
            cited = [target for target in (*reference.between, reference.target) if target]
            before = self._cues.supersedes.search(text.folded, max(0, start - _REACH), start)
            if after := self._cues.is_superseded.match(text.folded, end):
                subjects.append((reference, cited, after))
            elif before and not before["by"]:
                yield from (Supersession(row, home, reference, bool(before["whole"])) for row in cited)
            elif before and subjects and before.start() < subjects[-1][2].end():
                successors.setdefault(subjects[-1][2].end(), cited[-1])
            elif before and home:
                yield from (Supersession(home, row, reference) for row in cited)
        for reference, cited, after in subjects:
            yield from (Supersession(row, successors.get(after.end(), home), reference) for row in cited)


def _says(row: Row, cues: Sequence[str]) -> bool:
    words = " ".join(cell.plain.lower() for cell in row.cells)
    return any(cue in words for cue in cues)
