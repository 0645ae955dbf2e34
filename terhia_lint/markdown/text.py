"""A run of text: a heading, a paragraph, a list item, a table cell or a line of a fenced block."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from terhia_lint.markdown.inline import Mark, read_inline
from terhia_lint.spans import Span

if TYPE_CHECKING:
    from terhia_lint.markdown.document import Row, Section

TextKind = Literal["heading", "paragraph", "item", "cell", "header", "code"]
# (line, 0-based column, the source from there)
Piece = tuple[int, int, str]

_LETTER_TIMES = re.compile(r"x(?:(?<![^\W\d]x)(?=\d)|(?<= x)(?= )|(?<=\dx)\b)")
_SENTENCE_END = re.compile(r"[.!?](?<!\bvs\.)(?<!e\.g\.)(?<!i\.e\.)[\"')]* (?![a-z])")


class Text:
    """`plain` has no markup, single spaces and straight quotes. `span` maps any part of it to the source.

    `folded` has the same length and is what patterns match: every minus and en dash is `-`, and an `x`
    that means times is `×`.
    """

    __slots__ = (
        "_pieces",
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

    def __init__(self, path: str, kind: TextKind, pieces: Sequence[Piece]) -> None:
        self.path = path
        self.kind = kind
        self.line = pieces[0][0]
        self.row: Row | None = None
        self.column = 0  # of a cell: its index in the row
        self._pieces = pieces
        self.raw = plain = pieces[0][2] if len(pieces) == 1 else "\n".join(piece[2] for piece in pieces)
        self.marks: Sequence[Mark] = ()
        self._shifts: Sequence[tuple[int, int]] = ((0, 0),)
        if kind != "code" and (inline := read_inline(plain)):
            plain, self._shifts, self.marks = inline
        folded = plain
        if not plain.isascii():
            plain = plain.replace("’", "'").replace("‘", "'").replace("“", '"').replace("”", '"')
            plain = plain.replace("\u00a0", " ")
            folded = plain.replace("–", "-").replace("−", "-").replace("\u2011", "-")
        self.plain = plain
        self.folded = _LETTER_TIMES.sub("×", folded) if "x" in folded else folded

    def __repr__(self) -> str:
        return f"Text({self.path}:{self.line} {self.plain[:40]!r})"

    def span(self, start: int = 0, end: int | None = None) -> Span:
        """Where `plain[start:end]` stands in the file."""
        end = len(self.plain) if end is None else end
        first = self._raw_index(start)
        return self.raw_span(first, self._raw_index(end - 1) + 1 if end > start else first)

    def raw_span(self, start: int, end: int) -> Span:
        return Span(self.path, *self._position(start), *self._position(end))

    def marked(self, kind: str) -> list[Mark]:
        return [mark for mark in self.marks if mark.kind == kind]

    @property
    def lead(self) -> str:
        """The bold or italic words that open the text, as in `**Speed.** Six squares`."""
        if self.marks and self.marks[0].start == 0 and self.marks[0].kind in ("bold", "italic"):
            return self.plain[: self.marks[0].end].rstrip(".: ")
        return ""

    def sentence(self, index: int) -> tuple[int, int]:
        """The bounds of the sentence that holds `plain[index]`."""
        start = 0
        for match in _SENTENCE_END.finditer(self.folded, max(0, index - 2000)):
            if match.end() > index:
                return start, match.end() - 1
            start = match.end()
        return start, len(self.plain)

    def _raw_index(self, index: int) -> int:
        plain_at, raw_at = self._shifts[bisect_left(self._shifts, (index + 1, 0)) - 1]
        return raw_at + index - plain_at

    def _position(self, raw_index: int) -> tuple[int, int]:
        if len(self._pieces) == 1:
            return self.line, self._pieces[0][1] + raw_index + 1
        line, column, _ = self._pieces[self.raw.count("\n", 0, raw_index)]
        return line, column + raw_index - self.raw.rfind("\n", 0, raw_index)
