"""Inline markup is taken out of a run of text, and every character keeps its way back to the source."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Literal, NamedTuple

from terhia_lint.document.characters import Edit, respell

MarkKind = Literal["bold", "italic", "code", "link", "wikilink", "image", "anchor", "foreign"]
# (line, 0-based column, the source from there)
Piece = tuple[int, int, str]
# The destination of each link definition, by its label in markdown-it's spelling.
Definitions = Mapping[str, Piece]

_MARKUP = re.compile(r"[*_\\`\[<&~{$]")
_UNEVEN = re.compile(r"\s{2,}|[^\S ]")


class Mark(NamedTuple):
    """Markup around `plain[start:end]`. A link or anchor has a `target`, at `target_at` in the raw text."""

    kind: MarkKind
    start: int
    end: int
    target: str = ""
    target_at: int = 0


class Markup(NamedTuple):
    """What was found in a raw text, by its positions there."""

    edits: list[Edit]
    marks: list[Mark]
    verbatim: list[tuple[int, int]]
    # The definitions that its links use. Their positions follow the raw text's, as if on further lines.
    destinations: list[Piece]


class Inline(NamedTuple):
    plain: str
    # (index in plain, index in raw) wherever the distance between the two changes.
    shifts: list[tuple[int, int]]
    # Where a character stands for several in raw, such as `&times;`: its end in plain → its end in raw.
    ends: dict[int, int]
    marks: list[Mark]


def read_inline(raw: str, definitions: Definitions, *, in_table: bool) -> tuple[Inline, list[Piece]] | None:
    """The text of `raw` without its markup, and the definitions that it uses. None where it has no markup."""
    respelled = respell(raw)
    if not _MARKUP.search(raw):
        return (_apply(raw, respelled, []), []) if respelled else None
    edits, marks, verbatim, destinations = _markup_reader()(raw, definitions)
    if verbatim:
        inside = {at for start, end in verbatim for at in range(start, end)} if respelled else ()
        respelled = [edit for edit in respelled if edit[0] not in inside]
        for start, end in verbatim:
            edits += [(*gap.span(), " ") for gap in _UNEVEN.finditer(raw, start, end)]
            if in_table:
                edits += [(at, at + 1, "") for at in range(start, end) if raw.startswith("\\|", at, end)]
    edits += respelled
    return (_apply(raw, edits, marks), destinations) if edits else None


@cache
def _markup_reader() -> Callable[[str, Definitions], Markup]:
    # A run that finds every book in the cache does without markdown-it.
    from terhia_lint.document.markup import read_markup

    return read_markup


def _apply(raw: str, edits: list[Edit], marks: list[Mark]) -> Inline:
    """Make the edits, but for those inside an earlier one, and leave no two spaces side by side."""
    edits.sort(key=lambda edit: (edit[0], -edit[1]))
    parts: list[str] = []
    shifts = [(0, 0)]
    ends: dict[int, int] = {}
    plain_at: dict[int, int] = {}
    position = length = 0
    spaced = True
    for start, end, replacement in (*edits, (len(raw), len(raw), "")):
        if start < position:
            continue
        if spaced and start > position and raw[position] == " ":
            position += 1
            shifts[-1] = (length, position)
        if start > position:
            parts.append(raw[position:start])
            length += start - position
            spaced = raw[start - 1] == " "
        plain_at[start] = length
        if replacement and not (spaced and replacement == " "):
            parts.append(replacement)
            length += len(replacement)
            spaced = replacement == " "
            if not spaced:
                ends[length] = end
        plain_at[end] = length
        if shifts[-1][0] == length:
            shifts.pop()
        shifts.append((length, end))
        position = end
    plain = "".join(parts).rstrip(" ")
    length = len(plain)
    placed = [
        Mark(kind, min(plain_at[start], length), min(plain_at[end], length), target, target_at)
        for kind, start, end, target, target_at in marks
        if start in plain_at and end in plain_at
    ]
    if len(placed) > 1:
        placed.sort(key=lambda mark: (mark.start, -mark.end))
    return Inline(plain, shifts, ends, placed)
