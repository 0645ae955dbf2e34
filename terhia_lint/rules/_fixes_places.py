"""From a span to the source that it covers, and to the words or the number that stand there."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from terhia_lint.diagnostics import Fix
from terhia_lint.document.text import Excerpt, Text
from terhia_lint.language.tokens import may_have_numbers
from terhia_lint.model.figures import Figure
from terhia_lint.model.passages import Passage
from terhia_lint.references.records import Citation
from terhia_lint.rulebook import Rulebook
from terhia_lint.spans import Span

_LINE_END = re.compile(r"\r\n|\r|\n")
_NUMBERED = ("section", "row", "item")  # citations whose digits are no numbers
_NESTED = 8  # citations, as many as a link's words may hold
_START = attrgetter("start")


class Number(NamedTuple):
    figure: Figure
    part: Excerpt  # all of it or, say, the die of `2d8 + 4`


class Lines:
    """A file's text, addressed by spans."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._starts = [0, *(end.end() for end in _LINE_END.finditer(text))]

    def at(self, span: Span) -> str:
        return self._text[slice(*self._bounds(span))]

    def edited(self, fixes: Iterable[Fix]) -> str:
        """`fixes` are in the order of the file and do not overlap."""
        return self._spliced(fixes, 0, len(self._text))

    def joined(self, fixes: Sequence[Fix]) -> Fix:
        """One fix that does the work of several, and keeps all that stands between them."""
        fixes = sorted(fixes)
        last = fixes[-1].span
        span = fixes[0].span._replace(end_line=last.end_line, end_column=last.end_column)
        return Fix(span, self._spliced(fixes, *self._bounds(span)), safe=False)

    def _spliced(self, fixes: Iterable[Fix], start: int, end: int) -> str:
        pieces: list[str] = []
        for fix in fixes:
            first, last = self._bounds(fix.span)
            pieces += self._text[start:first], fix.replacement
            start = last
        return "".join(pieces) + self._text[start:end]

    def _bounds(self, span: Span) -> tuple[int, int]:
        starts = self._starts
        return starts[span.line - 1] + span.column - 1, starts[span.end_line - 1] + span.end_column - 1


def as_one(rulebook: Rulebook, edits: Sequence[Fix]) -> Fix | None:
    """The fix that makes all of the edits, which lie in one book."""
    if len(edits) < 2:
        return next(iter(edits), None)
    return Lines(rulebook.by_path[edits[0].span.path].document.source.text).joined(edits)


def excerpt_at(rulebook: Rulebook, span: Span) -> Excerpt | None:
    """The visible words that a span covers. None in markup, such as a link's address."""
    book = rulebook.by_path.get(span.path)
    texts, place = book.document.texts if book else [], (span.line, span.column)
    found = bisect_right(texts, place, key=lambda text: text.raw_span(0, 0)[1:3])
    if not found:
        return None
    text = texts[found - 1]
    start, end = (
        bisect_left(range(len(text.plain)), edge, key=lambda index: text.span(index, index)[1:3])
        for edge in (place, (span.end_line, span.end_column))
    )
    return Excerpt(text, start, end) if start < end else None


def number_at(rulebook: Rulebook, span: Span) -> Number | None:
    """The one number that a span covers, or lies within."""
    part = excerpt_at(rulebook, span)
    if part is None or (not may_have_numbers(part.written) and part.written.lower() != "one"):
        return None
    text, start, end = part
    if any(c.start <= start < c.end and c.kind in _NUMBERED for c in citations_near(rulebook, text, start)):
        return None
    if part.written.lower() == "one":  # which a passage takes for a word
        return Number(Figure(text, start, end, Fraction(1), in_words=True), part)
    figures = _in_order(rulebook.model.passage_index.passage(text))
    at = bisect_right(figures, start, key=_START)
    return Number(figures[at - 1], part) if at and end <= figures[at - 1].end else None


def figures_of(passage: Passage) -> list[Figure]:
    return [figure for group in passage.groups.values() for figure in group.figures]


def figures_between(passage: Passage, start: int, end: int) -> list[Figure]:
    figures = _in_order(passage)
    return figures[bisect_left(figures, start, key=_START) : bisect_left(figures, end, key=_START)]


@lru_cache(maxsize=4)  # each finding of a text asks
def _in_order(passage: Passage) -> list[Figure]:
    return sorted(figures_of(passage), key=_START)


def citations_near(rulebook: Rulebook, text: Text, index: int) -> list[Citation]:
    """Those that could hold `text.plain[index]`, or follow it closely."""
    ordered = rulebook.remember(_citations)
    if text not in ordered:
        ordered[text] = sorted((r.citation for r in rulebook.references_in.get(text, ())), key=_START)
    at = bisect_right(ordered[text], index, key=_START)
    return ordered[text][max(0, at - _NESTED) : at + _NESTED]


def _citations(_: Rulebook) -> dict[Text, list[Citation]]:
    return {}
