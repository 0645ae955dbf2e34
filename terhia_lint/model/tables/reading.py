"""Every table that the game names, read."""

from collections import Counter, defaultdict
from functools import partial
from typing import NamedTuple

from terhia_lint.document.book import Book
from terhia_lint.model.passage_index import PassageIndex
from terhia_lint.model.tables.cells import read_cells
from terhia_lint.model.tables.labels import Labels
from terhia_lint.model.tables.locating import locate_tables, shapes_of
from terhia_lint.model.tables.records import FoundTable, NamedRow, TableFault
from terhia_lint.profile import Profile


class Tables(NamedTuple):
    found: list[FoundTable]  # a table whose book is absent is left out
    faults: list[TableFault]
    in_doubt: dict[NamedRow, str]  # the rows that are misspelt or given twice, each with the member meant
    # (dimension, member): a row that one table has gained and its fellows lack. Ladders leave it out.
    newcomers: set[tuple[str, str]]


def read_tables(passage_index: PassageIndex, profile: Profile) -> Tables:
    by_key: dict[str, list[list[FoundTable]]] = defaultdict(list)
    cell_faults: dict[FoundTable, list[TableFault]] = {}
    for book in passage_index.books:
        key = ("table faults", book.name, profile)
        own = book.document.remember(key, partial(_read_book, book, profile, passage_index))
        cell_faults |= own
        for name in dict.fromkeys(found.key for found in own):
            by_key[name].append([found for found in own if found.key == name])
    # A table that may be in any book is taken from the one that has most of it.
    found = [
        part
        for name in shapes_of(profile)
        if name in by_key
        for part in min(by_key[name], key=lambda parts: (parts[0].table is None, len(parts[0].missing)))
    ]
    tables = Tables(found, [fault for each in found for fault in cell_faults[each]], {}, set())
    if deciding := [each for each in found if each.rows and (each.spec.members or each.spec.decides)]:
        _read_labels(deciding, Labels(passage_index.books), tables)
    return tables


def _read_book(
    book: Book, profile: Profile, passage_index: PassageIndex
) -> dict[FoundTable, list[TableFault]]:
    return {found: read_cells(found, passage_index) for found in locate_tables(book, profile)}


def _read_labels(deciding: list[FoundTable], labels: Labels, tables: Tables) -> None:
    for found in deciding:
        for fault, row, member in labels.faults(found):
            tables.faults.append(fault)
            tables.in_doubt[row] = member
    listed = Counter((found.spec.members, row.member) for found in deciding for row in found.rows)
    for found in (found for found in deciding if found.spec.members):
        dimension = found.spec.members
        alone = [
            row for row in found.rows if listed[dimension, row.member] == 1 and row not in tables.in_doubt
        ]
        if 2 * len(alone) < len(found.rows):
            new = (row.member for row in alone if labels.is_unknown(row.member, found.table))
            tables.newcomers.update((dimension, member) for member in new)
