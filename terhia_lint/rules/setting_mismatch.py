"""The rules restate the setting book, and say something else.

## Why it matters

The setting book (`setting = true` in the profile) decides the world. Three kinds of restatement are compared
with it: a sequence of four or more steps written with arrows (or laid along a table row), a grid cell named
as `Row × Column — effect`, and a name followed by its attributes in brackets.

## Example

    The marsh sickness: chill → cough → rash → sleep.

The setting book has "chill → cough → fever → sleep", so "rash" is a warning.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from hashlib import sha256
from typing import NamedTuple

from terhia_lint.diagnostics import Diagnostic, Related
from terhia_lint.document.book import Book
from terhia_lint.document.searching import texts_with
from terhia_lint.document.structure import Row
from terhia_lint.document.text import Excerpt, Text
from terhia_lint.references.conventions import conventions_of
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules._restating import differs, row_key, wording

_STEP = r"[^\W\d][\w' -]{1,50}"
_FIRST_STEP = re.compile(r"(?:^|[:.(] ?|\b(?:in|cycle) )([^\W\d][\w' -]{1,50}) → $")
_NEXT_STEP = re.compile(rf"→ ({_STEP}\w)")
_GRID_CELL = re.compile(r"× ([A-Z]\w+)(?: [—-]|:) ([^.·()]{3,80})")
_ATTRIBUTES = re.compile(r" \((?:both )?([A-Z][^()]{2,60})\)")
_NAME_BEFORE = re.compile(r"[A-Z][\w-]*(?: [A-Z][\w-]*)?$")


class _Setting(NamedTuple):
    name: str
    sequences: list[list[Excerpt]]
    rows: dict[str, list[Row]]


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    for name in conventions_of(rulebook.profile).setting:
        if source := rulebook.by_name.get(name):
            edition = source.document.remember("digest", partial(_digest, source))
            for book in rulebook.books:
                if book is not source:
                    key = "against", name, source.path, edition
                    yield from book.document.remember(key, partial(_compare, book, source))


def _digest(book: Book) -> bytes:
    return sha256(book.document.source.text.encode(errors="surrogatepass")).digest()


def _read_setting(book: Book) -> _Setting:
    rows: dict[str, list[Row]] = {}
    for row in (
        row for table in book.document.tables for row in table.rows if len(row.cells) == len(table.header)
    ):
        rows.setdefault(row_key(row), []).append(row)
    return _Setting(book.name, [*filter(None, map(_sequence, texts_with(book.document, "→")))], rows)


def _compare(book: Book, source: Book) -> list[Diagnostic]:
    setting = source.document.remember("setting", partial(_read_setting, source))
    found: list[Diagnostic] = []
    for steps in filter(None, map(_sequence, texts_with(book.document, "→"))):
        found += _compare_sequence(steps, setting)
    for text in texts_with(book.document, _GRID_CELL):
        found += _compare_grid_cells(text, setting)
    for text in texts_with(book.document, " ("):
        found += _compare_attributes(text, setting)
    phrases = [[step.written.lower().replace("-", " ") for step in steps] for steps in setting.sequences]
    for row in (row for table in book.document.tables for row in table.rows if len(row.cells) > 4):
        joined = " | ".join(cell.folded for cell in row.cells).lower().replace("-", " ")
        for sequence, own in zip(setting.sequences, phrases, strict=True) if "→" not in joined else ():
            if own[0] in joined or own[1] in joined:
                found += _compare_row(row, joined, sequence, own, setting)
    return found


def _sequence(text: Text) -> list[Excerpt]:
    if text.folded.count("→") < 3:
        return []
    arrow = text.folded.index("→")
    first = _FIRST_STEP.search(text.folded, max(0, arrow - 60), arrow + 2)
    steps = [Excerpt(text, *first.span(1))] if first else []
    while steps and (following := _NEXT_STEP.match(text.folded, steps[-1].end + 1)):
        steps.append(Excerpt(text, *following.span(1)))
    return steps if len(steps) > 3 else []


def _compare_sequence(steps: list[Excerpt], setting: _Setting) -> Iterator[Diagnostic]:
    mine = [wording(step.written) for step in steps]
    overlap = [sum(wording(step.written) in mine for step in sequence) for sequence in setting.sequences]
    if overlap and 2 * max(overlap) >= len(steps):
        for step, original in zip(steps, setting.sequences[overlap.index(max(overlap))], strict=False):
            if differs(original.written, step.written):
                yield _finding(setting, step, original)


def _compare_row(
    row: Row, joined: str, sequence: list[Excerpt], phrases: list[str], setting: _Setting
) -> Iterator[Diagnostic]:
    """A row that holds all but one of a sequence's steps, and has a cell where that one should be."""
    columns = [
        joined.count("|", 0, joined.rindex(phrase)) if phrase in joined else None for phrase in phrases
    ]
    if columns.count(None) == 1 and len(set(columns)) > 3:
        absent = columns.index(None)
        column = (columns[absent - 1] or 0) + 1 if absent else (columns[1] or 0) - 1
        if 0 < column < len(row.cells):
            yield _finding(setting, _whole(row.cells[column]), sequence[absent])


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
                Excerpt(text, match.start(2), match.start(2) + len(match[2].rstrip())),
                _whole(cells[0]),
            )


def _compare_attributes(text: Text, setting: _Setting) -> Iterator[Diagnostic]:
    """`Eastmere (River League)`, where a column of the setting's table sorts the names into a few kinds."""
    for match in _ATTRIBUTES.finditer(text.folded):
        words = text.folded[max(0, match.start() - 40) : match.start()].lower().split()
        rows = setting.rows.get(" ".join(words[-2:])) or setting.rows.get("".join(words[-1:]), [])
        # "Eastmere" is a name; "forest" is not.
        rows = rows if words and text.folded[match.start() - len(words[-1])].isupper() else []
        for value in re.finditer(r"[^·;, ][^·;,]*(?<! )", match[1]) if rows else ():
            if not any(value[0] in cell.folded for row in rows for cell in row.cells):
                sorted_by = [
                    cell for row in rows for cell in row.cells[1:] if _kinds(row, cell.column)[value[0]] > 1
                ]
                if sorted_by:
                    step = Excerpt(text, match.start(1) + value.start(), match.start(1) + value.end())
                    yield _finding(setting, step, _whole(sorted_by[0]))


def _kinds(row: Row, column: int) -> Counter[str]:
    return Counter(other.cells[column].folded for other in row.table.rows if column < len(other.cells))


def _whole(cell: Text) -> Excerpt:
    return Excerpt(cell, 0, len(cell.plain.rstrip(" †")))


def _finding(setting: _Setting, step: Excerpt, original: Excerpt) -> Diagnostic:
    return Diagnostic(
        "warning",
        step.span,
        f'This says "{step.written}", but {setting.name} has "{original.written}"',
        found=step.written,
        expected=original.written,
        related=(Related(original.span, f"{setting.name}'s wording"),),
    )
