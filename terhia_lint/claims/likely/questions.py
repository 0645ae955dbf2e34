"""The numbers in running prose that no rule has settled."""

from collections.abc import Container, Iterator, Sequence
from itertools import chain, filterfalse
from typing import NamedTuple

from terhia_lint.claims.likely.ordinals import ordinals_in
from terhia_lint.claims.records import HELD_BACK, Reading
from terhia_lint.claims.verdicts import Verdicts
from terhia_lint.document.book import Book
from terhia_lint.document.text import Text
from terhia_lint.language.cues import running_prose
from terhia_lint.model.building import Model
from terhia_lint.model.lexicon.naming import Spoken


class Question(NamedTuple):
    spoken: Spoken
    extent: tuple[int, int]  # of its sentence


class Earlier:
    """What the earlier edition said, without reading its numbers."""

    def __init__(self, books: Sequence[Book], current: Container[Book]) -> None:
        self.unchanged = {book.path for book in books if book in current}
        texts = [text for book in books if book not in current for text in book.document.texts]
        self._wording = "\n".join(text.folded for text in texts)
        self._texts = set(map(_key, texts))

    def has_text(self, text: Text) -> bool:
        return text.path in self.unchanged or _key(text) in self._texts

    def has_sentence(self, text: Text, extent: tuple[int, int]) -> bool:
        return text.folded[slice(*extent)] in self._wording


def _key(text: Text) -> tuple[object, ...]:
    """A cell's few characters stand in many other cells too."""
    return (text.folded, text.row.cells[0].folded, text.column) if text.row else (text.folded,)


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
            if extent and (is_disputed or not earlier.has_sentence(text, extent)):
                yield Question(spoken, extent)


def _is_open(known: Reading | None) -> bool:
    if known is None:
        return True
    if known.state in ("disagrees", "source"):
        return known.method in ("fact", "formula") and bool(known.facts)
    return known.state == "unread" and known.method != HELD_BACK


def _was_disputed(known: Reading | None, earlier: Earlier) -> bool:
    """A finding that this edit has caused needs no second opinion."""
    if known is None or known.state != "disagrees":
        return False
    sources = (source.figure for fact in known.facts for source in fact.sources())
    return all(earlier.has_text(figure.text) for figure in sources if figure)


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
