"""From a span to the source that it covers, and to the run of text that it stands in."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

from terhia_lint.diagnostics import Fix
from terhia_lint.document.book import Book
from terhia_lint.document.text import Excerpt
from terhia_lint.spans import Span

_LINE_END = re.compile(r"\r\n|\r|\n")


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


def excerpt_at(book: Book, span: Span) -> Excerpt | None:
    """The visible words that a span covers. None in markup, such as a link's address."""
    texts, place = book.document.texts, (span.line, span.column)
    found = bisect_right(texts, place, key=lambda text: text.raw_span(0, 0)[1:3])
    if not found:
        return None
    text = texts[found - 1]
    start, end = (
        bisect_left(range(len(text.plain)), edge, key=lambda index: text.span(index, index)[1:3])
        for edge in (place, (span.end_line, span.end_column))
    )
    return Excerpt(text, start, end) if start < end else None
