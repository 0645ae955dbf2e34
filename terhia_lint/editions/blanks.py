"""Deciding numbers that the edit has put out of reach. The earlier edition shows what rested on them."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from terhia_lint.claims.guarded import guard_test
from terhia_lint.document.structure import UNREAD_FORMS, Damage
from terhia_lint.document.text import Excerpt, Text
from terhia_lint.editions.alignment import Alignment
from terhia_lint.language.placeholders import PLACEHOLDER
from terhia_lint.model.figures import Figure
from terhia_lint.rulebook import Rulebook

_PIECE = re.compile(r"\w+(?:\.\d\w*)?|\?+|\.{3}|\S")
_LONGEST_TEXT = 5_000  # characters; comparing is quadratic


class Blank(NamedTuple):
    place: Excerpt
    was: Figure


def blanks(earlier: Rulebook, alignment: Alignment) -> Iterator[Blank]:
    replaced = [pair for old, new in alignment.edited for pair in _replaced(old, new)]
    if not replaced:  # as nearly always, which spares reading the earlier edition's numbers
        return
    sources = earlier.remember(_relied_on)
    for old, new in replaced:
        lost = (each for each in sources.get(old.text, ()) if each.start < old.end and old.start < each.end)
        if figure := next(lost, None):
            yield Blank(new, figure)


def recast_tables(earlier: Rulebook, alignment: Alignment) -> Iterator[Damage]:
    """Tables that other numbers were checked against, and that are now in a form that is not read."""
    for book in alignment.new_books:
        for damage in (each for each in book.document.damage if each.kind in UNREAD_FORMS):
            old = alignment.earlier_section(book.document.section_at(damage.span.line))
            gone = [text for text in old.texts if text.row and not alignment.text(text)] if old else []
            if gone and not earlier.remember(_relied_on).keys().isdisjoint(gone):
                yield damage


def _relied_on(rulebook: Rulebook) -> dict[Text, list[Figure]]:
    readings = rulebook.claims.readings
    is_guarded = guard_test(readings)
    sources: dict[Text, list[Figure]] = {}
    for reading in readings:
        if reading.state == "source" and is_guarded(reading):
            sources.setdefault(reading.figure.text, []).append(reading.figure)
    return sources


def _replaced(old: Text, new: Text) -> Iterator[tuple[Excerpt, Excerpt]]:
    """Each part that has given way to a placeholder, or to an empty cell."""
    if not new.plain and new.row:
        yield Excerpt(old, 0, len(old.plain)), Excerpt(new, 0, 0)
    if PLACEHOLDER.findall(old.folded) == PLACEHOLDER.findall(new.folded) or len(new.plain) > _LONGEST_TEXT:
        return
    before, after = (list(_PIECE.finditer(text.folded)) for text in (old, new))
    matcher = SequenceMatcher(None, [each[0] for each in before], [each[0] for each in after], autojunk=False)
    for change, first, last, start, end in matcher.get_opcodes():
        if change == "replace":
            written = Excerpt(new, after[start].start(), after[end - 1].end())
            # A word such as "later" is a placeholder only in a cell; in a sentence it is a rewording.
            is_word = written.written.islower() and written.written.isalpha() and not new.row
            if PLACEHOLDER.fullmatch(written.written) and not is_word:
                yield Excerpt(old, before[first].start(), before[last - 1].end()), written
