"""Tables that two books share, and the cells in which they differ."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from terhia_lint.claims.patterns.fields import PATTERN
from terhia_lint.document.book import Book
from terhia_lint.document.structure import Row, Table
from terhia_lint.document.text import Text
from terhia_lint.language.words import keywords
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules._restating import differs, row_key

_FEWEST_ROWS = 3
_COMMONPLACE = 40  # tables; a cell that stands in more is compared with the first of them only
_Keyed = dict[str, Row]
_Cell = tuple[str, str]  # its row's label, and its words


class _Indexed(NamedTuple):
    rows: _Keyed
    cells: frozenset[_Cell]


def differing_cells(rulebook: Rulebook) -> Iterator[tuple[Book, Text, Text]]:
    """The earlier book, its cell, and the cell that differs from it."""
    earlier: list[tuple[Book, _Indexed]] = []
    holders: dict[_Cell, list[int]] = defaultdict(list)  # indexes in `earlier`
    for book in rulebook.books:
        tables = book.document.remember("indexed tables", partial(_indexed_tables, book))
        for table in tables:
            alike = Counter(at for cell in table.cells for at in holders.get(cell, ())[:_COMMONPLACE])
            sources = [(*earlier[at], count) for at, count in sorted(alike.items()) if count > 1]
            for cell, (source, original) in _against(table, sources).items():
                if not _is_disputed(rulebook, original, cell):
                    yield source, original, cell
        for table in tables:
            for held in table.cells:
                holders[held].append(len(earlier))
            earlier.append((book, table))


def _against(copy: _Indexed, sources: list[tuple[Book, _Indexed, int]]) -> dict[Text, tuple[Book, Text]]:
    """`sources` are the earlier tables, each with how many cells it has in common with the copy."""
    found: dict[Text, tuple[Book, Text]] = {}
    for book, source, count in sources:
        pairs = [(source.rows[key], row) for key, row in copy.rows.items() if key in source.rows]
        # Of two like tables in one book, the copy's twin is the one that it is most like.
        twins = [other for own, other, more in sources if own is book and more > count]
        for original, cell in _differences(pairs) if len(pairs) >= _FEWEST_ROWS else ():
            if not (cell.row and any((row_key(cell.row), _words(cell)) in twin.cells for twin in twins)):
                found.setdefault(cell, (book, original))
    return found


def _is_disputed(rulebook: Rulebook, *cells: Text) -> bool:
    """A number that the rules on numbers have traced to its source is theirs to report."""
    return any(r.figure.text in cells and r.method != PATTERN for r in rulebook.claims.disagreements)


def _indexed_tables(book: Book) -> list[_Indexed]:
    keyed = (_by_key(table) for table in book.document.tables if len(table.header) > 1)
    return [_Indexed(rows, frozenset(_cells(rows))) for rows in keyed if len(rows) >= _FEWEST_ROWS]


def _cells(rows: _Keyed) -> Iterator[_Cell]:
    return ((key, _words(cell)) for key, row in rows.items() for cell in row.cells[1:] if len(cell.plain) > 1)


def _by_key(table: Table) -> _Keyed:
    return {row_key(row): row for row in reversed(table.rows) if len(row.cells) == len(table.header)}


def _differences(pairs: list[tuple[Row, Row]]) -> Iterator[tuple[Text, Text]]:
    same: Counter[tuple[int, int]] = Counter()
    for source, copy in pairs:
        originals = [_words(cell) for cell in source.cells[1:]]
        for cell in copy.cells[1:]:
            if (words := _words(cell)) in originals and len(cell.plain) > 1:
                same.update((column, cell.column) for column, own in enumerate(originals, 1) if own == words)
    compared: set[int] = set()
    for (left, right), count in same.most_common():
        if count < 2:
            break
        headers = pairs[0][0].table.header[left], pairs[0][1].table.header[right]
        filled = [(s.cells[left], c.cells[right]) for s, c in pairs if len(s.cells[left].plain) > 1]
        own, other = (keywords(header.plain) for header in headers)
        # Two different bonuses may climb by the same steps.
        is_bare = not any(keywords(original.plain) for original, _ in filled)
        named_alike = not own.isdisjoint(other) and (not is_bare or own <= other or other <= own)
        wrong = [(original, cell) for original, cell in filled if differs(original.folded, cell.folded)]
        plain = (
            count >= (2 if named_alike else 5)
            and 2 * count >= len(filled)
            and len(wrong) <= max(1, len(filled) // 5)
        )
        if right not in compared and plain:
            compared.add(right)
            yield from wrong


def _words(cell: Text) -> str:
    return cell.folded.lower().rstrip(" †*")
