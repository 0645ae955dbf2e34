"""Reading the labelled numbers of one book's tables and entries."""

import re
from collections.abc import Iterator
from functools import cache

from terhia_lint.document.text import Text
from terhia_lint.language.frames import PER
from terhia_lint.language.word_classes import FUNCTION_WORDS, PLAIN_ADJECTIVES, VERBS
from terhia_lint.model.found.records import ANY_LABEL, Found, Subject, subject_called, without_gloss
from terhia_lint.model.lexicon.naming import Spoken
from terhia_lint.model.lexicon.vocabulary import Label, label_of
from terhia_lint.model.passage_index import column_header
from terhia_lint.model.scope.context import Context

_LONGEST_LABEL = 5  # words
_LONGEST_ENTRY = 400  # characters from a name to its last number, unless that is a field
# A field opens the text or follows a mark: "Hull 40", "· Top speed: 6".
_FIELD = re.compile(r"(?:^|[·;,.:(|—] ?|(?<=[\d)] ))((?:[A-Z][A-Za-z]* ){0,2}[A-Za-z]+):? $")
_IN_PASSING = re.compile(r"\b([A-Za-z]{3,})(?: \(|, | with | of )(?:[A-Z][a-z]+ )?$")
_NEXT_FIELD = re.compile(r"(?:,| /) [A-Z][a-z]+ ")
_WORD_BEFORE = re.compile(r"([A-Za-z]+) $")
_WORD_AFTER = re.compile(r"[ -]([A-Za-z]+)")
_DEFINES = re.compile(r"(?: \([^()]{1,24}\))?(?::| ·| —)")
_RUNS_ON = re.compile(r"\w(?: [a-z\d]|'s|,)")  # "*Snare* lasts …" and "**Hull** 40" define no name
_NO_LABELS = FUNCTION_WORDS | PLAIN_ADJECTIVES | {PER}
_NO_OWNERS = _NO_LABELS | VERBS


class Reader:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._index = context.passage_index
        self._last: Found | None = None
        self._called = cache(subject_called)
        self._entries = cache(defined_in)

    def read(self, spoken: Spoken) -> Iterator[Found]:
        """The 9 of "level 9" is no fact, and what the profile reads of an entry is not read again."""
        passage, at = spoken.passage, spoken.group.at
        if spoken.namings and passage.text in self._context.defined:
            return
        hits = self._context.hits(passage)
        if any(start <= at < end for start, end, _ in hits):
            return
        subjects: dict[Subject, Found] = {}
        first: dict[int, Found] = {}
        for found in self._found(spoken):
            if not found.is_local:
                plainest = first.setdefault(found.group.first.start, found)
                found = found if plainest is found else found._replace(first=plainest)
            yield found
            if not found.is_local and (
                not passage.text.row or found.subject is self._row_subject(passage.text)
            ):
                subjects.setdefault(found.subject, found)
        if spoken.group.first.form in ("signed", "times"):
            for found in subjects.values():
                yield found._replace(label=(ANY_LABEL,))

    def _row_subject(self, text: Text) -> Subject | None:
        labels = self._index.row_labels(text)
        return self._called(labels[-1].plain) if labels else None

    def _found(self, spoken: Spoken) -> Iterator[Found]:
        passage, group, frame, _ = spoken
        text = passage.text
        if frame.relation in ("term", "beyond") or text.kind in ("heading", "header"):
            return
        if group.at and not group.first.in_words:
            yield from self._in_passing(spoken)
        if text.row:
            yield from self._cell(spoken)
        elif not group.first.in_words:
            start = group.first.start
            entries = [(end, subject) for end, subject in self._entries(text) if end <= start]
            field = _FIELD.search(text.folded, max(0, start - 40), start)
            if entries and not (field and len(entries) == 1 and field.start(1) == 0):
                for end, subject in entries[-1:]:
                    if (field and "·" in text.folded) or start - end < _LONGEST_ENTRY:
                        yield from _labelled(spoken, subject, None)
                if field and len(entries) > 1:
                    yield from _labelled(spoken, entries[0][1], None)
            is_stat_line = (
                field
                and field[1][0].isupper()
                and not field[0].endswith("Roll ")  # an order, with no colon
                and (not entries or entries[-1][0] >= field.start(1) or "·" in text.folded)
            )
            if field and is_stat_line and (heading := self._called(text.section.title)):
                yield from _under(spoken, heading, field[1], None)

    def _in_passing(self, spoken: Spoken) -> Iterator[Found]:
        """What the text names as it goes: "a sluice gate (40 Hull)", "the cox, Hull 9, Luck 2"."""
        text, start = spoken.passage.text, spoken.group.first.start
        named = _IN_PASSING.search(text.folded, max(0, start - 48), start)
        subject = self._called(named[1]) if named else None
        if subject is None and (last := self._last) and last.passage is spoken.passage:
            subject = (
                last.subject
                if _NEXT_FIELD.fullmatch(text.folded, last.group.figures[-1].end, start)
                else None
            )
        if subject and subject.names[0][0] not in _NO_OWNERS:
            for found in _labelled(spoken, subject, None):
                if found.label != subject.names[0]:
                    self._last = found
                    yield found._replace(is_local=True)

    def _cell(self, spoken: Spoken) -> Iterator[Found]:
        passage, group = spoken[:2]
        text = passage.text
        header, subject = column_header(text), self._row_subject(text)
        if subject is None or header is None or (group.first.in_words and len(passage.tokens) > 2):
            return
        title = without_gloss(header.plain)
        column = self._called(title)
        if group.at > (passage.tokens[0] in ("about", "~")):
            yield from _labelled(spoken, subject, column)
            return
        parts = title.rpartition(":")[2].split("/")
        if len(parts) == len(group.steps) > 1:
            for step, part in zip(group.steps, parts, strict=True):
                single = spoken._replace(group=type(group)(group.at, group.shape, (step,)))
                heading = title.rpartition(":")[0]
                yield from _under(
                    single, subject, heading or part.strip(), self._called(part.strip()) if heading else None
                )
            return
        yield from _under(spoken, subject, title, None)
        if len(passage.tokens) > 1:
            yield from _labelled(spoken, subject, column)
        elif column:
            # The table may lie on its side, or give one quantity for two things at once.
            yield from _under(spoken, column, subject.title, None)
            yield from _under(spoken, subject, text.section.title, column)


def defined_in(text: Text) -> list[tuple[int, Subject]]:
    """Where each name that the text defines ends: its lead-in, and any "*Snare*: …" within it."""
    found = []
    for kind, start, end, _, _ in text.marks:
        written = text.plain[start:end]
        is_name = kind in ("bold", "italic") and written[:1].isalnum() and not written[0].islower()
        is_lead = not start and not _RUNS_ON.match(text.plain, end - 1)
        defines = is_lead or _DEFINES.match(text.plain, end) or text.plain.endswith("= ", 0, start)
        is_field = start and written.endswith((":", "."))
        if is_name and defines and not is_field and (subject := subject_called(written)):
            found.append((end, subject))
    return found


@cache
def _as_label(name: str) -> Label:
    label = label_of(name)
    is_words = len(label) <= _LONGEST_LABEL and all(map(str.isalpha, label))
    return label if is_words and not _NO_LABELS.issuperset(label) else ()


def _under(spoken: Spoken, subject: Subject, name: str, column: Subject | None) -> Iterator[Found]:
    if label := _as_label(name):
        unit = "" if spoken.frame.is_bare or spoken.frame.after[0] == PER else spoken.frame.after[0]
        yield Found(subject, name, label, spoken.passage, spoken.group, unit, column)


def _labelled(spoken: Spoken, subject: Subject, column: Subject | None) -> Iterator[Found]:
    """By the word on either side of it: "range 12", "3 charges"."""
    passage, group, frame, _ = spoken
    folded, start = passage.text.folded, group.first.start
    before = _WORD_BEFORE.search(folded, max(0, start - 24), start)
    is_labelled = False
    if before and label_of(before[1]) and label_of(before[1])[0] not in VERBS - {"cost", "reach", "move"}:
        for found in _under(spoken, subject, before[1], column):
            is_labelled = True
            yield found
    after = _WORD_AFTER.match(folded, group.figures[-1].end)
    if after and not frame.is_bare and frame.after[0] != PER and (not is_labelled or after[1][0].islower()):
        for found in _under(spoken, subject, after[1], column):
            yield found._replace(unit="", is_unit=True)
