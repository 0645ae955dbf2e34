"""The numbers in running prose that no rule has settled."""

from collections.abc import Iterator
from itertools import chain, filterfalse
from typing import NamedTuple

from terhia_lint.claims.earlier import Earlier
from terhia_lint.claims.likely.ordinals import ordinals_in
from terhia_lint.claims.records import HELD_BACK, Reading
from terhia_lint.claims.verdicts import Verdicts
from terhia_lint.language.cues import is_bare, running_prose
from terhia_lint.model.building import Model
from terhia_lint.model.lexicon.naming import Spoken


class Question(NamedTuple):
    spoken: Spoken
    extent: tuple[int, int]  # of its sentence


def questions(model: Model, verdicts: Verdicts, earlier: Earlier) -> Iterator[Question]:
    """A sentence that the earlier edition had is asked about only to clear it of what the grammar found.

    It has been through a check, so a guess against it is likelier to be wrong than it is.
    """
    for book in model.books:
        new = () if book.path in earlier.unchanged else filterfalse(earlier.has_text, book.document.texts)
        ordinals = (each for text in new if not text.row for each in ordinals_in(text, model))
        for spoken in chain(model.numbers(book).spoken, ordinals):
            text, known = spoken.passage.text, verdicts.get(spoken.group.first)
            if text.kind not in ("paragraph", "item") or not _is_open(known):
                continue
            is_disputed = _was_disputed(known, earlier)
            extent = _sentence_of(spoken) if is_disputed or not earlier.has_text(text) else None
            if extent is None or _is_beyond_doubt(known, text.folded[slice(*extent)]):
                continue
            if is_disputed or not earlier.has_sentence(text, extent):
                yield Question(spoken, extent)


def _is_open(known: Reading | None) -> bool:
    if known is None:
        return True
    if known.state in ("disagrees", "source"):
        return known.method in ("fact", "formula") and bool(known.facts)
    return known.state == "unread" and known.method != HELD_BACK


def _is_beyond_doubt(known: Reading | None, sentence: str) -> bool:
    return known is not None and known.state == "disagrees" and known.certain and is_bare(sentence)


def _was_disputed(known: Reading | None, earlier: Earlier) -> bool:
    """A finding that this edit has caused needs no second opinion."""
    return known is not None and known.state == "disagrees" and earlier.had_sources(known)


def _sentence_of(spoken: Spoken) -> tuple[int, int] | None:
    passage, group, frame, _ = spoken
    figure = group.first
    is_year = len(figure.written) == 4 and figure.written.isdecimal()
    is_later_term = frame.relation == "term" and {"+", "plus", "time"}.isdisjoint(
        passage.tokens[group.at + 1 : group.at + 2]
    )
    if is_year or is_later_term or group.shape == "1/#":
        return None
    text = passage.text
    first, last = text.sentence(figure.start)
    is_definition = first <= len(text.lead) + 2 and (bool(text.lead) or text.kind == "item")
    return running_prose(text.folded, first, last, figure.start, is_definition)
