"""Marking a register row as superseded, the way that its register marks others."""

from collections.abc import Iterator
from typing import NamedTuple

from terhia_lint.diagnostics import Fix
from terhia_lint.document.structure import Row
from terhia_lint.document.text import Text
from terhia_lint.references.records import Target
from terhia_lint.rulebook import Rulebook

_PLACEHOLDERS = ("", "—", "–", "-", "open")
_EMPHASIS = {"bold": "**", "italic": "*"}


class _Style(NamedTuple):
    column: int
    word: str = "Superseded"
    link: str = " by "  # between the word and the successor
    emphasis: str = ""
    stop: str = ""
    leads: bool = False  # it stands before the cell's other words


def marking(rulebook: Rulebook, row: Row, successor: Target | None, said_in: Text) -> Fix | None:
    style = next(_styles(rulebook, row), None) or _likely_style(row, said_in)
    if not 0 < style.column < len(row.cells):
        return None
    cell = row.cells[style.column]
    mark = style.word + (style.link + successor.key + ")" * ("(" in style.link) if successor else "")
    mark = style.emphasis + mark + style.emphasis
    end = len(cell.raw)
    if cell.raw.lower() in _PLACEHOLDERS:
        return Fix(cell.raw_span(0, end), mark + style.stop, safe=False)
    joint = "; " if style.word.islower() else ". "
    if style.leads:
        return Fix(cell.raw_span(0, 0), mark + joint, safe=False)
    joint = " " if cell.plain.endswith((".", ";", "!", "?")) else joint
    return Fix(cell.raw_span(end, end), joint + mark + style.stop, safe=False)


def _styles(rulebook: Rulebook, row: Row) -> Iterator[_Style]:
    """Of the marked rows in its table, the latest first."""
    for other in reversed(row.table.rows):
        for cell in other.cells[1:]:
            if mark := rulebook.model.history.rows.mark_in(cell):
                rest = cell.folded[mark.end() :].removeprefix(")")
                link = cell.plain[slice(*mark.span("link"))] if mark["link"] else " by "
                leads = mark.start() == 0 and len(rest) > 1
                emphasis = _emphasis(cell, mark.start())
                yield _Style(cell.column, mark["word"], link, emphasis, "." * (rest == "."), leads)


def _likely_style(row: Row, said_in: Text) -> _Style:
    """With no mark to copy: the Status column in its own case, else the last, stressed as "Supersedes" is."""
    column = row.table.column("Status")
    if column is None:
        at = said_in.folded.lower().find("supersed")
        return _Style(len(row.cells) - 1, emphasis=_emphasis(said_in, at) if at >= 0 else "")
    initials = [cell.plain[:1] for other in row.table.rows if (cell := other.cell("Status"))]
    is_lower = sum(map(str.islower, initials)) > sum(map(str.isupper, initials))
    return _Style(column, "superseded" if is_lower else "Superseded")


def _emphasis(text: Text, index: int) -> str:
    return "".join(_EMPHASIS.get(mark.kind, "") for mark in text.marks_at(index))
