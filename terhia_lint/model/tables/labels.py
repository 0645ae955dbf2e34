"""Row labels in mid-edit: one that is given twice, one that is misspelt, and one that is new."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from terhia_lint.document.book import Book
from terhia_lint.document.structure import Table
from terhia_lint.document.text import Excerpt, Text
from terhia_lint.language.words import nearest
from terhia_lint.model.tables.records import FoundTable, NamedRow, TableFault, member_name

_ALIKE = 0.75
_FEWEST_SHARED = 2


class _Series(NamedTuple):
    """The names down one table's side, or along its top."""

    table: Table
    names: dict[str, Text]


class RowFault(NamedTuple):
    fault: TableFault
    row: NamedRow
    member: str  # whose values are in doubt


class Labels:
    """Tables that list the same things show what each other's rows are called."""

    def __init__(self, books: Sequence[Book]) -> None:
        self._books = books
        self._with_name: dict[str, list[_Series]] = defaultdict(list)
        for book in books:
            for series in book.document.remember("label series", partial(_series, book)):
                for name in series.names:
                    self._with_name[name].append(series)

    def is_unknown(self, name: str, table: Table | None) -> bool:
        """Does no other table have it as a row or a column?"""
        return all(series.table is table for series in self._with_name.get(name, ()))

    def faults(self, found: FoundTable) -> Iterator[RowFault]:
        seen: dict[str, NamedRow] = {}
        for row in found.rows:
            first = seen.setdefault(row.label.plain, row)
            if first is not row and row.label.plain and _values(first) != _values(row):
                cause = f"{row.label.plain} has a second row, with other values"
                yield RowFault(TableFault(_whole(row.label), cause, None, first.label), row, row.member)
        strays = [row for row in found.rows if self.is_unknown(row.member, found.table)]
        absent = self._absent(found) if strays else {}
        for row in strays if absent else ():
            if (meant := nearest(row.member, absent, _ALIKE)) and self._is_rarer(row.label, absent[meant]):
                cause = f'This row is called "{row.member}", where other tables have "{meant}"'
                yield RowFault(TableFault(_whole(row.label), cause, meant, absent[meant]), row, meant)

    def _is_rarer(self, label: Text, other: Text) -> bool:
        """Of two spellings that one table each has, the books' usual one is right, else the earlier."""

        def standing(cell: Text) -> tuple[int, int]:
            return sum(book.document.source.text.count(member_name(cell)) for book in self._books), -cell.line

        return standing(label) < standing(other)

    def _absent(self, found: FoundTable) -> dict[str, Text]:
        """The names that tables of the same things have, and this one lacks."""
        own = dict.fromkeys(row.member for row in found.rows)
        others = {
            id(s): s for name in own for s in self._with_name.get(name, ()) if s.table is not found.table
        }
        shared = Counter(id(series) for name in own for series in self._with_name.get(name, ()))
        return {
            name: cell
            for key, series in others.items()
            if shared[key] >= max(_FEWEST_SHARED, min(len(own), len(series.names)) // 2)
            for name, cell in series.names.items()
            if name not in own
        }


def _series(book: Book) -> list[_Series]:
    return [
        _Series(table, {member_name(cell): cell for cell in cells})
        for table in book.document.tables
        for cells in ([row.cells[0] for row in table.rows], table.header[1:])
    ]


def _values(row: NamedRow) -> list[object]:
    return [[figure.value for step in cell.steps for figure in step] for cell in row.deciding]


def _whole(cell: Text) -> Excerpt:
    return Excerpt(cell, 0, len(cell.plain))
