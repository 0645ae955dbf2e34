"""Finding the tables that a profile says hold facts, by their column names and row labels."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from terhia_lint.document.book import Book
from terhia_lint.document.structure import Table
from terhia_lint.document.text import Text
from terhia_lint.language.words import has_words
from terhia_lint.model.passage_index import PassageIndex
from terhia_lint.profile import Profile, Settings

OTHER_ROWS = "*"
_GLOSS = re.compile(r" ?\(.*| ×\d+$|, .*")


class FactTable(NamedTuple):
    key: str
    spec: Settings
    book: Book
    table: Table | None
    missing: tuple[str, ...]  # the columns and rows that the profile names and the table lacks

    def quantities(self, name: str) -> list[str]:
        named = {**self.spec.get("columns", {}), **self.spec.get("rows", {})}.get(name, [])
        return [named] if isinstance(named, str) else list(named)


def member_name(cell: Text) -> str:
    """A row label without its gloss: `Accessory (each)` names the member Accessory."""
    return _GLOSS.sub("", cell.plain.replace("–", "-")).strip()


def tabled_quantities(profile: Profile) -> set[str]:
    """The quantities that some table decides, whether or not its book was read."""
    specs = profile.table("tables").values()
    named = [keys for spec in specs for side in ("columns", "rows") for keys in spec.get(side, {}).values()]
    return {key for keys in named for key in ([keys] if isinstance(keys, str) else keys)}


def find_fact_tables(passage_index: PassageIndex, profile: Profile) -> list[FactTable]:
    """A table whose book is absent is left out; one that its book lacks has no `table`."""
    found = []
    for key, spec in profile.table("tables").items():
        books = [book for book in passage_index.books if spec.get("book", book.name) == book.name]
        located = [
            book.document.remember(("table", key, profile), partial(_locate, key, spec, book))
            for book in books
        ]
        found += sorted(located, key=lambda table: (table.table is None, len(table.missing)))[:1]
    return found


def _locate(key: str, spec: Settings, book: Book) -> FactTable:
    columns = [*spec.get("columns", ()), *spec.get("links", {}).values(), *spec.get("has", ())]
    rows = [label for label in spec.get("rows", ()) if label != OTHER_ROWS]
    best = FactTable(key, spec, book, None, (*columns, *rows))
    best_score = 0.0
    for table in book.document.tables:
        header = " ".join(cell.plain for cell in table.header)
        missing = [name for name in columns if not has_words(header, name) or table.column(name) is None]
        missing += [
            label for label in rows if not any(has_words(r.cells[0].plain, label) for r in table.rows)
        ]
        under_heading = "heading" in spec and has_words(table.section.title, spec["heading"])
        share = 1 - len(missing) / len(columns + rows) if columns or rows else float(under_heading)
        # Away from its heading, a table is recognised only when nearly all of it is there.
        if share >= (0.3 if under_heading else 0.75) and share + under_heading / 2 > best_score:
            best, best_score = FactTable(key, spec, book, table, tuple(missing)), share + under_heading / 2
    return best


def fact_cells(found: FactTable) -> Iterator[tuple[Text, list[str]]]:
    """Each cell that decides something, with its quantities in the order of its figures."""
    rows = found.spec.get("rows", {})
    for row in found.table.rows if found.table else ():
        # A row that has lost or gained a cell would put values under the wrong columns.
        if row.table.header and len(row.cells) != len(row.table.header):
            continue
        for column in found.spec.get("columns", ()):
            if cell := row.cell(column):
                yield cell, found.quantities(column)
        label = next(
            (name for name in rows if name != OTHER_ROWS and has_words(row.cells[0].plain, name)), OTHER_ROWS
        )
        if label in rows:
            yield from ((cell, found.quantities(label)) for cell in row.cells[1:])
