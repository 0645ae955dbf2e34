"""The one test for history: what a book says was so, or might be, as against what it says is so.

`History.kind_at` tells whether a number, a name or a version must keep its words. `History.reason` tells
whether a number is also spared from comparison, which fewer are: a ruling's figure may still be the rule.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache

from terhia_lint.document.structure import Row
from terhia_lint.document.text import Text
from terhia_lint.language.tokens import NUMBER
from terhia_lint.model.history import notes
from terhia_lint.model.history.clauses import Clauses
from terhia_lint.model.history.cues import VERSION, cues_of
from terhia_lint.model.history.kinds import PAST, REASONS, Kind
from terhia_lint.model.history.rows import RowHistory
from terhia_lint.model.passage_index import PassageIndex
from terhia_lint.model.passages import Passage
from terhia_lint.profile import Profile
from terhia_lint.references.records import Reference
from terhia_lint.references.targets import Targets

__all__ = ["PAST", "VERSION", "History", "Kind"]


class History:
    def __init__(
        self,
        passage_index: PassageIndex,
        profile: Profile,
        targets: Targets,
        references: Sequence[Reference],
    ) -> None:
        self._index = passage_index
        self._cues = cues_of(profile)
        self.rows = RowHistory(
            self._cues,
            targets,
            references,
        )
        self.register_rows: set[Row] = set(self.rows.by_row)
        self._clauses = Clauses(passage_index, self._cues.words, self.register_rows)

    def kind_at(self, text: Text, index: int) -> Kind | None:
        """The kind of history that `text.plain[index]` stands in. Of several, the most telling."""
        if text.row and text.row in self.register_rows and self.rows.is_superseded(text.row):
            return "superseded"
        if notes.follows(self._cues.ruling, text, index):
            return "ruling"
        if text.row and text.row in self.register_rows and self.rows.is_ruled(text.row):
            return self._within(text, index) or "ruling"
        return self._within(text, index)

    def keeps_name(self, text: Text, index: int) -> bool:
        """Must the name at `index` stay? Outside a register, rules use the moods too, and cite rulings."""
        if text.row in self.register_rows:
            return self.kind_at(text, index) is not None
        if notes.follows(self._cues.verdict, text, index) or notes.follows(self._cues.note, text, index):
            return True
        passage = self._index.passage(text)
        at = passage.index_at(text.folded.rfind(" ", 0, index) + 1)
        at += passage.tokens[at : at + 1] == ["("]
        is_dated = self._clauses.kinds(passage)[at : at + 1] == ["dated"]
        return is_dated or bool(self._cues.former_name.search(text.folded, *text.sentence(index)))

    def _within(self, text: Text, index: int) -> Kind | None:
        """What the text's own words make of the place."""
        if (version := _version_at(text, index)) is not None:
            # Every version is a cue for the numbers near it, so it takes more to make one history itself.
            if notes.is_old_version(text, version, self._cues):
                return "old version"
            return "dated" if self._clauses.is_log(text.section) else None
        passage = self._index.passage(text)
        number = _number_at(passage, index)
        if number is None and notes.is_former_name(text, index, self._cues):
            return "renamed"
        if notes.follows(self._cues.note, text, index):
            return "dated"
        if number is not None and _is_changed(passage, number):
            return "earlier"
        kinds = self._clauses.kinds(passage)
        at = passage.index_at(text.folded.rfind(" ", 0, index) + 1) if number is None else number
        at += passage.tokens[at : at + 1] == ["("]
        return kinds[min(at, len(kinds) - 1)] if kinds else None

    def reason(self, passage: Passage, at: int) -> str:
        """Why the number at token `at` is not a current claim, or nothing when it is one."""
        if (kinds := self._clauses.kinds(passage)) and kinds[at]:
            return REASONS[kinds[at]]
        return "it is the left side of a change" if _is_changed(passage, at) else ""

    def is_wholly_past(self, passage: Passage) -> bool:
        kinds = self._clauses.kinds(passage)
        return bool(kinds) and all(kinds)

    def is_version_note(self, text: Text) -> bool:
        """Is it a note above the first chapter that tells what each version changed?"""
        return self._clauses.is_version_note(text)


def _version_at(text: Text, index: int) -> int | None:
    near = VERSION.finditer(text.folded, max(0, index - 20), index + 20)
    return next((match.start() for match in near if match.start() <= index < match.end()), None)


def _number_at(passage: Passage, index: int) -> int | None:
    places = _number_places(passage)
    at = bisect_left(places, (index + 1,))
    return places[at - 1][2] if at and index < places[at - 1][1] else None


@lru_cache(maxsize=4)  # each finding of a text asks
def _number_places(passage: Passage) -> list[tuple[int, int, int]]:
    return sorted((f.start, f.end, group.at) for group in passage.groups.values() for f in group.figures)


def _is_changed(passage: Passage, at: int) -> bool:
    """The 22 of `22 → 24`."""
    return (
        passage.tokens[at + 1 : at + 3] == ["→", NUMBER]
        and passage.groups[at].shape == passage.groups[at + 2].shape
        and passage.tokens[at - 1 : at] != ["round"]
    )
