"""Spans count code points from 1; the protocol counts UTF-16 units from 0."""

import re
from collections.abc import Sequence

from lsprotocol import types

from terhia_lint.document.source import split_lines
from terhia_lint.spans import Span

# The protocol's line ends. str.splitlines, which pygls uses, also breaks at form feeds and U+2028.
_LINE_END = re.compile(r"\r\n|\r|\n")


def to_position(lines: Sequence[str], line: int, column: int) -> types.Position:
    line = max(1, min(line, len(lines)))
    before = lines[line - 1][: column - 1]
    return types.Position(line - 1, len(before.encode("utf-16-le", "surrogatepass")) // 2)


def to_range(lines: Sequence[str], span: Span) -> types.Range:
    return types.Range(
        to_position(lines, span.line, span.column), to_position(lines, span.end_line, span.end_column)
    )


def from_position(lines: Sequence[str], position: types.Position) -> tuple[int, int]:
    """The line and column of a position, which may lie past the end of its line or of the file."""
    if position.line >= len(lines):
        return len(lines), len(lines[-1]) + 1
    return position.line + 1, _code_points(lines[position.line], position.character) + 1


def apply_change(text: str, change: types.TextDocumentContentChangeEvent) -> str:
    if isinstance(change, types.TextDocumentContentChangeWholeDocument):
        return change.text
    lines = split_lines(text)
    starts = [0, *(match.end() for match in _LINE_END.finditer(text))]
    start, end = (
        starts[line - 1] + column - 1
        for line, column in (from_position(lines, at) for at in (change.range.start, change.range.end))
    )
    return text[:start] + change.text + text[end:]


def _code_points(line: str, units: int) -> int:
    for index, character in enumerate(line):
        units -= 2 if character > "\uffff" else 1
        if units < 0:
            return index
    return len(line)
