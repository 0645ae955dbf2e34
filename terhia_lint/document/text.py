"""A run of text: a heading, a paragraph, a list item, a table cell or a line of a fenced block."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, Literal, NamedTuple

from terhia_lint.document.inline import Definitions, Mark, Piece, read_inline
from terhia_lint.language.sentences import sentence_starts
from terhia_lint.spans import Span

if TYPE_CHECKING:
    from terhia_lint.document.structure import Row, Section

TextKind = Literal["heading", "paragraph", "item", "cell", "header", "code"]

_LETTER_TIMES = re.compile(r"x(?:(?<![^\W\d]x)(?=\d)|(?<= x)(?= )|(?<=\dx)\b)")
_LONGEST_SENTENCE = 2000  # on either side of a place in it
_NO_MARKUP: tuple[Sequence[tuple[int, int]], Mapping[int, int], Sequence[Mark]] = (((0, 0),), {}, ())


class Text:
    """`plain` has no markup or struck text, single spaces and straight quotes.

    `span` maps any part of it to the source.
    `folded` has the same length and is what patterns match: every minus and en dash is `-`, and an `x`
    that means times is `×`. LaTeX, template tags and script are `_` there, so that they claim nothing.
    """

    __slots__ = (
        "_ends",
        "_offsets",
        "_pieces",
        "_sentence_ends",
        "_shifts",
        "column",
        "folded",
        "kind",
        "line",
        "marks",
        "path",
        "plain",
        "raw",
        "row",
        "section",
    )

    section: Section
    marks: Sequence[Mark]
    _shifts: Sequence[tuple[int, int]]
    _ends: Mapping[int, int]

    def __init__(
        self, path: str, kind: TextKind, pieces: Sequence[Piece], definitions: Definitions | None = None
    ) -> None:
        self.path = path
        self.kind = kind
        self.line = pieces[0][0]
        self.row: Row | None = None
        self.column = 0  # of a cell: its index in the row
        self._sentence_ends: list[int] | None = None
        self.raw = plain = pieces[0][2] if len(pieces) == 1 else "\n".join(piece[2] for piece in pieces)
        self._shifts, self._ends, self.marks = _NO_MARKUP
        if kind != "code" and not (plain.isascii() and plain.isalnum()):
            inline = read_inline(plain, definitions or {}, in_table=kind in ("cell", "header"))
            if inline:
                (plain, self._shifts, self._ends, self.marks), destinations = inline
                pieces = [*pieces, *destinations] if destinations else pieces
        self._pieces = pieces
        if len(pieces) > 1:
            self._offsets = [0, *accumulate(len(piece[2]) + 1 for piece in pieces[:-1])]
        folded = plain
        if not plain.isascii():
            plain = plain.replace("’", "'").replace("‘", "'").replace("“", '"').replace("”", '"')
            plain = plain.replace("\u00a0", " ")
            folded = plain.replace("–", "-").replace("−", "-").replace("\u2011", "-").replace("\u2010", "-")
        self.plain = plain
        self.folded = _LETTER_TIMES.sub("×", folded) if "x" in folded else folded
        if self.marks and ("{" in plain or "$" in plain or "\\" in plain):
            self.mask([(mark.start, mark.end) for mark in self.marked("foreign")])

    def mask(self, runs: Sequence[tuple[int, int]]) -> None:
        letters = list(self.folded)
        for start, end in runs:
            letters[start:end] = "_" * (end - start)
        self.folded = "".join(letters)

    def __repr__(self) -> str:
        return f"Text({self.path}:{self.line} {self.plain[:40]!r})"

    def span(self, start: int = 0, end: int | None = None) -> Span:
        """Where `plain[start:end]` stands in the file."""
        end = len(self.plain) if end is None else end
        first = self._raw_index(start)
        last = self._ends.get(end) or self._raw_index(end - 1) + 1 if end > start else first
        return self.raw_span(first, last)

    def raw_span(self, start: int, end: int) -> Span:
        return Span(self.path, *self._position(start), *self._position(end))

    def marked(self, kind: str) -> list[Mark]:
        return [mark for mark in self.marks if mark.kind == kind]

    def marks_at(self, index: int) -> list[Mark]:
        """The markup that opens at `plain[index]`, or shortly before it and is still open."""
        last = bisect_right(self.marks, index, key=lambda mark: mark.start)
        return [
            mark for mark in self.marks[max(0, last - 8) : last] if index < mark.end or index == mark.start
        ]

    @property
    def lead(self) -> str:
        """The bold or italic words that open the text, as in `**Speed.** Six squares`."""
        if self.marks and self.marks[0].start == 0 and self.marks[0].kind in ("bold", "italic"):
            return self.plain[: self.marks[0].end].rstrip(".: ")
        return ""

    def sentence(self, index: int) -> tuple[int, int]:
        """The bounds of the sentence that holds `plain[index]`."""
        if self._sentence_ends is None:
            self._sentence_ends = sentence_starts(self.folded)
        ends = self._sentence_ends
        at = bisect_right(ends, index)
        start, end = ends[at - 1] if at else 0, ends[at] - 1 if at < len(ends) else len(self.plain)
        return max(start, index - _LONGEST_SENTENCE), min(end, index + _LONGEST_SENTENCE)

    def _raw_index(self, index: int) -> int:
        plain_at, raw_at = self._shifts[bisect_left(self._shifts, (index + 1, 0)) - 1]
        return raw_at + index - plain_at

    def _position(self, raw_index: int) -> tuple[int, int]:
        if len(self._pieces) == 1:
            return self.line, self._pieces[0][1] + raw_index + 1
        at = bisect_right(self._offsets, raw_index) - 1
        line, column, _ = self._pieces[at]
        return line, column + raw_index - self._offsets[at] + 1


class Excerpt(NamedTuple):
    """`text.plain[start:end]`"""

    text: Text
    start: int
    end: int

    @property
    def written(self) -> str:
        return self.text.plain[self.start : self.end]

    @property
    def span(self) -> Span:
        return self.text.span(self.start, self.end)
