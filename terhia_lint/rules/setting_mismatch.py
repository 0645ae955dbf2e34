"""The rules restate the setting book, and say something else.

## Why it matters

The setting decides the world. Three kinds of restatement are compared with it: a sequence written with arrows
(or laid along a table row), a grid cell named as `Row × Column — effect`, and a name followed by its
attributes in brackets.

## Example

    Canon: Fatigue → tremor → fever → collapse
    Rules: Fatigue → tremor → chills → collapse
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from terhia_lint.books import Book
from terhia_lint.diagnostics import Diagnostic, Related
from terhia_lint.markdown.document import Row
from terhia_lint.markdown.text import Text
from terhia_lint.references.conventions import conventions_of
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules._restating import differs, row_key, wording

_STEP = r"[^\W\d][\w' -]{1,50}"
_FIRST_STEP = re.compile(r"(?:^|[:.(] ?|\b(?:in|cycle) )([^\W\d][\w' -]{1,50}) → $")
_NEXT_STEP = re.compile(rf"→ ({_STEP}\w)")
_GRID_CELL = re.compile(r"× ([A-Z]\w+)(?: [—-]|:) ([^.·()]{3,80})")
_ATTRIBUTES = re.compile(r" \((?:both )?([A-Z][^()]{2,60})\)")
_NAME_BEFORE = re.compile(r"[A-Z][\w-]*(?: [A-Z][\w-]*)?$")


class _Step(NamedTuple):
    text: Text
    start: int
    end: int

    @property
    def written(self) -> str:
        return self.text.plain[self.start : self.end]


class _Setting(NamedTuple):
    name: str
    sequences: list[list[_Step]]
    rows: dict[str, list[Row]]


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    for name in conventions_of(rulebook.profile).setting:
        if source := rulebook.by_name.get(name):
            setting = source.document.remember("setting", partial(_read_setting, source))
            for book in rulebook.books:
                if book is not source:
                    yield from book.document.remember(
                        ("against", source.document), partial(_compare, book, setting)
                    )


def _read_setting(book: Book) -> _Setting:
    rows: dict[str, list[Row]] = {}
    for row in (
        row for table in book.document.tables for row in table.rows if len(row.cells) == len(table.header)
    ):
        rows.setdefault(row_key(row), []).append(row)
    return _Setting(book.name, [steps for text in book.document.texts if (steps := _sequence(text))], rows)


def _compare(book: Book, setting: _Setting) -> list[Diagnostic]:
    found: list[Diagnostic] = []
    for text in book.document.texts:
        if steps := _sequence(text):
            found += _compare_sequence(steps, setting)
        if " × " in text.folded:
            found += _compare_grid_cells(text, setting)
        if " (" in text.folded:
            found += _compare_attributes(text, setting)
    for row in (row for table in book.document.tables for row in table.rows if len(row.cells) > 4):
        found += _compare_row(row, setting)
    return found


def _sequence(text: Text) -> list[_Step]:
    if text.folded.count("→") < 3:
        return []
    arrow = text.folded.index("→")
    first = _FIRST_STEP.search(text.folded, max(0, arrow - 60), arrow + 2)
    steps = [_Step(text, *first.span(1))] if first else []
    while steps and (following := _NEXT_STEP.match(text.folded, steps[-1].end + 1)):
        steps.append(_Step(text, *following.span(1)))
    return steps if len(steps) > 3 else []


def _compare_sequence(steps: list[_Step], setting: _Setting) -> Iterator[Diagnostic]:
    mine = [wording(step.written) for step in steps]
    overlap = [sum(wording(step.written) in mine for step in sequence) for sequence in setting.sequences]
    if overlap and 2 * max(overlap) >= len(steps):
        for step, original in zip(steps, setting.sequences[overlap.index(max(overlap))], strict=False):
            if differs(original.written, step.written):
                yield _finding(setting, step, original)


def _compare_row(row: Row, setting: _Setting) -> Iterator[Diagnostic]:
    """A row that holds all but one of a sequence's steps, and has a cell where the last should be."""
    joined = " | ".join(cell.folded for cell in row.cells).lower().replace("-", " ")
    for sequence in setting.sequences if "→" not in joined else ():
        phrases = [step.written.lower().replace("-", " ") for step in sequence]
        absent = [at for at, phrase in enumerate(phrases) if phrase not in joined]
        if len(absent) == 1:
            places = [
                joined.count("|", 0, joined.rindex(phrase)) if phrase in joined else None
                for phrase in phrases
            ]
            before = places[absent[0] - 1] if absent[0] else None
            column = before + 1 if before is not None else (places[1] or 0) - 1
            if len(set(places)) > 3 and 0 < column < len(row.cells):
                cell = row.cells[column]
                yield _finding(setting, _Step(cell, 0, len(cell.plain)), sequence[absent[0]])


def _compare_grid_cells(text: Text, setting: _Setting) -> Iterator[Diagnostic]:
    for match in _GRID_CELL.finditer(text.folded):
        name = _NAME_BEFORE.search(text.folded, max(0, match.start() - 40), match.start() - 1)
        cells = [
            cell
            for row in setting.rows.get(name[0].lower() if name else "", ())
            if (cell := row.cell(match[1]))
        ]
        if cells and all(differs(cell.folded, match[2]) for cell in cells):
            yield _finding(
                setting,
                _Step(text, match.start(2), match.start(2) + len(match[2].rstrip())),
                _whole(cells[0]),
            )


def _compare_attributes(text: Text, setting: _Setting) -> Iterator[Diagnostic]:
    """`Isavík (Gold Crown)`, where a column of the setting's table sorts the names into a few kinds."""
    for match in _ATTRIBUTES.finditer(text.folded):
        name = _NAME_BEFORE.search(text.folded, max(0, match.start() - 40), match.start())
        rows = (
            (setting.rows.get(name[0].lower()) or setting.rows.get(name[0].lower().split()[-1], ()))
            if name
            else ()
        )
        for value in re.finditer(r"[^·;, ][^·;,]*(?<! )", match[1]) if rows else ():
            if not any(value[0] in cell.folded for row in rows for cell in row.cells):
                sorted_by = [
                    cell for row in rows for cell in row.cells[1:] if _kinds(row, cell.column)[value[0]] > 1
                ]
                if sorted_by:
                    step = _Step(text, match.start(1) + value.start(), match.start(1) + value.end())
                    yield _finding(setting, step, _whole(sorted_by[0]))


def _kinds(row: Row, column: int) -> Counter[str]:
    return Counter(other.cells[column].folded for other in row.table.rows if column < len(other.cells))


def _whole(cell: Text) -> _Step:
    return _Step(cell, 0, len(cell.plain.rstrip(" †")))


def _finding(setting: _Setting, step: _Step, original: _Step) -> Diagnostic:
    return Diagnostic(
        "warning",
        step.text.span(step.start, step.end),
        f'This says "{step.written}", but {setting.name} has "{original.written}"',
        found=step.written,
        expected=original.written,
        related=(Related(original.text.span(original.start, original.end), f"{setting.name}'s wording"),),
    )
