"""Tables that two books share, and the cells in which they differ."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import combinations

from terhia_lint.claims.patterns.fields import PATTERN
from terhia_lint.document.book import Book
from terhia_lint.document.structure import Row, Table
from terhia_lint.document.text import Text
from terhia_lint.language.words import keywords
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules._restating import differs, row_key

_FEWEST_ROWS = 3
_Keyed = dict[str, Row]


def differing_cells(rulebook: Rulebook) -> Iterator[tuple[Book, Text, Text]]:
    """The earlier book, its cell, and the cell that differs from it."""
    reported: set[Text] = set()
    keyed = {
        book.name: book.document.remember("keyed tables", partial(_keyed_tables, book))
        for book in rulebook.books
    }
    for source, copy in combinations(rulebook.books, 2):
        for source_rows in keyed[source.name]:
            for copy_rows in keyed[copy.name]:
                shared = (
                    [key for key in copy_rows if key in source_rows]
                    if not source_rows.keys().isdisjoint(copy_rows)
                    else []
                )
                if len(shared) >= _FEWEST_ROWS:
                    for original, cell in _differences(
                        [(source_rows[key], copy_rows[key]) for key in shared]
                    ):
                        if cell not in reported and not _is_disputed(rulebook, original, cell):
                            reported.add(cell)
                            yield source, original, cell


def _is_disputed(rulebook: Rulebook, *cells: Text) -> bool:
    """A number that the rules on numbers have traced to its source is theirs to report."""
    return any(r.figure.text in cells and r.method != PATTERN for r in rulebook.claims.disagreements)


def _keyed_tables(book: Book) -> list[_Keyed]:
    return [_by_key(table) for table in book.document.tables if len(table.header) > 1]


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
        named_alike = not keywords(headers[0].plain).isdisjoint(keywords(headers[1].plain))
        filled = [(s.cells[left], c.cells[right]) for s, c in pairs if len(s.cells[left].plain) > 1]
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
