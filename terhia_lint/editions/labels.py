"""The labels that tell a number from its neighbours: its row, column, ladder step and lead-in."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from terhia_lint.document.book import Book
from terhia_lint.document.structure import Document, Row
from terhia_lint.document.text import Text
from terhia_lint.editions.numbers import Number
from terhia_lint.editions.words import roots
from terhia_lint.model.passage_index import column_header

_BRACKETS = re.compile(r" ?\([^()]*\)")
_SLASHED = re.compile(r"[^/:,;.(—]+(?:/[^/:,;.(—]+)+")
_STARRED = re.compile(r"\W*\*\*+([^*]+)\*\*")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)")
_LONGEST_LABEL = 60  # characters
_FAMILY_SIZES = range(3, 9)
_LEAST_TABLES = 3
_FIELD = 16  # characters from a field's label to its number
_LARGEST_GROUP = 20  # rows

Family = tuple[str, ...]


class Steps(NamedTuple):
    """`Toll: Skiff / Barge / Galley`, above or before a ladder of three."""

    labels: list[str]
    text: Text


def bare(label: str) -> str:
    return _BRACKETS.sub("", label).strip(" .:") or label


def row_label(row: Row, besides: Text | None = None) -> Text | None:
    """The first of its opening cells that has words. A cell is not its own label, unless no other is.

    In a table by level, the level is the label, and the words say what it brings.
    """
    worded = [cell for cell in row.cells[:3] if roots(cell.folded[:_LONGEST_LABEL])]
    if row.cells and _ORDINAL.fullmatch(row.cells[0].folded):
        return next(iter(worded), None) if besides is row.cells[0] else row.cells[0]
    if besides in worded[:1]:
        return besides
    return next((cell for cell in worded if besides is None or cell.column < max(besides.column, 2)), None)


def group_label(row: Row) -> Text | None:
    """The nearest row above that has only a label, and so heads those below it."""
    rows = row.table.rows
    at = rows.index(row)
    for other in rows[max(0, at - _LARGEST_GROUP) : at][::-1]:
        if len(other.cells) > 1 and other.cells[0].plain and not any(c.plain for c in other.cells[1:]):
            return other.cells[0]
    return None


def lead_of(text: Text) -> str:
    """A line of code has no marks, though it may be written with them."""
    if text.kind == "code":
        return match[1] if (match := _STARRED.match(text.plain)) else ""
    return text.lead[: 2 * _LONGEST_LABEL]


def field_of(number: Number) -> str:
    """The bold label that it follows directly, in a paragraph that may have several."""
    text, start = number.text, number.bounds[0]
    for mark in reversed(text.marks):
        if mark.kind == "bold" and mark.end <= start:
            is_label = mark.start == 0 or ":" in text.plain[mark.end - 1 : mark.end + 1]
            return bare(text.plain[mark.start : mark.end]) if is_label and start - mark.end < _FIELD else ""
    return ""


def step_labels(number: Number) -> Steps | None:
    """The nearest list with slashes that has a word for each step of the number's ladder."""
    text, count = number.text, len(number.steps)
    if count < 2:
        return None
    label = row_label(text.row, text) if text.row else None
    beside = text.row.cells[text.column + 1 : text.column + 2] if text.row and text.column == 0 else ()
    for source in (column_header(text), label, text, *beside):
        if source is None:
            continue
        bounds = text.sentence(number.figure.start) if source is text else (0, len(source.plain))
        for match in _SLASHED.finditer(bare(source.plain[slice(*bounds)])):
            parts = [part.split() for part in match[0].split("/")]
            if len(parts) == count and all(parts):
                # The first and the last run on into the sentence.
                width = max(map(len, parts[1:-1]), default=1)
                parts[0], parts[-1] = parts[0][-width:], parts[-1][:width]
                labels = [" ".join(part) for part in parts]
                if all(map(roots, labels)):
                    return Steps(labels, source)
    return None


def families_of(books: Sequence[Book]) -> list[Family]:
    """The sets of words that head the rows or columns of table after table, the commonest first."""
    found = [
        pair
        for book in books
        for pair in book.document.remember("families", partial(_families, book.document))
    ]
    # Words that only ever head columns are what is measured, and not kinds of the thing.
    in_rows = {family for family, heads_rows in found if heads_rows}
    counts = Counter(family for family, _ in found if family in in_rows)
    families: list[Family] = []
    for family, count in counts.most_common():
        if count >= _LEAST_TABLES and all(set(family).isdisjoint(known) for known in families):
            families.append(family)
    return families


def _families(document: Document) -> list[tuple[Family, bool]]:
    found = []
    for table in document.tables:
        for cells in ([row.cells[0] for row in table.rows if row.cells], table.header[1:]):
            if len(cells) in _FAMILY_SIZES:
                family = tuple(word for cell in cells for word in roots(cell.folded[:20])[:1])
                if len(set(family)) == len(cells):
                    found.append((family, cells[0].kind == "cell"))
    return found
