"""Tables in a form that is read as prose: laid out with spaces or tabs, or written in HTML."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from terhia_lint.document.markers import margin_of
from terhia_lint.document.structure import Damage, DamageKind
from terhia_lint.document.visible import Line
from terhia_lint.spans import Span

# Two spaces after a sentence are a typist's habit.
_GAP = re.compile(r"(?<=\S)(?: *+\t\s*+| {3,}+|(?<![.!?:])  )(?=\S)")
_CODE_OR_TAG = re.compile(r"`[^`]*+`|<(/?)table(?=[\s>]|$)", re.IGNORECASE)


def unread_tables(path: str, lines: list[Line]) -> Iterator[Damage]:
    """`lines` are those outside pipe tables and fences."""
    yield from _html(path, lines)
    gaps = [
        (number, line, count)
        for number, line in lines
        if ("  " in line or "\t" in line) and (count := len(_GAP.findall(line, len(margin_of(line)))))
    ]
    # A rule or a blank line may stand under the header.
    runs = [0]
    for (above, *_), (number, *_) in pairwise(gaps):
        runs.append(runs[-1] + (number - above > 2))
    for _, group in groupby(zip(runs, gaps, strict=False), key=lambda pair: pair[0]):
        rows = [row for _, row in group]
        adjacent = rows[-1][0] - rows[0][0] <= len(rows)
        if adjacent and len(rows) >= (2 if min(count for _, _, count in rows) > 1 else 3):
            yield _damage("aligned-table", path, rows[0][:2], rows[-1][0])


def _html(path: str, lines: list[Line]) -> Iterator[Damage]:
    opened: list[Line] = []
    for number, line in lines:
        for tag in _CODE_OR_TAG.finditer(line) if "<" in line else ():
            if tag[1] == "":
                opened.append((number, line))
            elif tag[1] and opened:
                first = opened.pop()
                if not opened:
                    yield _damage("html-table", path, first, number)
    if opened:
        yield _damage("html-table", path, opened[0], opened[0][0])


def _damage(kind: DamageKind, path: str, first: Line, last: int) -> Damage:
    number, line = first
    span = Span(path, number, len(line) - len(line.lstrip()) + 1, number, len(line) + 1)
    return Damage(kind, span, range(number, last + 1))
