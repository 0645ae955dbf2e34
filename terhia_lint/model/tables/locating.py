"""Finding a game's tables by their column names and row labels, whatever their order."""

from collections.abc import Iterator, Sequence
from functools import partial

from terhia_lint.document.book import Book
from terhia_lint.document.structure import UNREAD_FORMS, Damage, Table
from terhia_lint.document.text import Text
from terhia_lint.language.words import has_words, stems
from terhia_lint.model.game_code import game_attribute
from terhia_lint.model.tables.records import (
    OTHER_ROWS,
    FoundTable,
    NamedRow,
    TableShape,
    header_parts,
    member_name,
)
from terhia_lint.profile import Profile

_LONGEST_NAME = 10  # words
# The share of its columns and rows by which a table is recognised.
_UNDER_ITS_HEADING, _WITHOUT_FACTS, _ELSEWHERE = 0.3, 0.5, 0.75


def shapes_of(profile: Profile) -> dict[str, TableShape]:
    def combine() -> dict[str, TableShape]:
        for_entries: dict[str, TableShape] = game_attribute(profile, "entry_tables", "TABLES", {})
        named = {
            key: for_entries.get(key, TableShape())._replace(spec=spec)
            for key, spec in profile.game.tables.items()
        }
        return named | {key: shape for key, shape in for_entries.items() if key not in named}

    return profile.remember("table shapes", combine)


def locate_tables(book: Book, profile: Profile) -> list[FoundTable]:
    """Each table that may be in this book. One that it lacks has no `table`."""

    def locate() -> list[FoundTable]:
        return [
            found
            for key, shape in shapes_of(profile).items()
            if shape.spec.book in ("", book.name)
            for found in _locate(key, shape, book)
        ]

    return book.document.remember(("located tables", book.name, profile), locate)


def columns_for(table: Table, name: str) -> list[tuple[int, int | None]] | None:
    """Where each `/` part of a column's name is: its column and, in a shared one, its step."""
    parts = header_parts(name)
    if len(parts) < 2:
        return None if (column := table.column(name)) is None else [(column, None)]
    places: list[tuple[int, int | None]] = []
    for order, part in enumerate(parts):
        column = table.column(name) if table.column(name) is not None else table.column(part)
        if column is None:
            return None
        steps = header_parts(table.header[column].plain)
        step = next((at for at, title in enumerate(steps) if has_words(title, part)), order)
        places.append((column, step if len(steps) > 1 or table.column(name) is not None else None))
    return places


def _locate(key: str, shape: TableShape, book: Book) -> Iterator[FoundTable]:
    spec = shape.spec
    columns = [*spec.columns, *spec.links.values(), *spec.has]
    rows = [label for label in spec.rows if label != OTHER_ROWS]
    score = partial(_score, shape, columns, rows)
    scored = [(fit, table) for table, words in _header_words(book) if (fit := score(table, words))]
    if not scored:
        damage = _in_another_form([*columns, *rows] or shape.known_by, book)
        yield FoundTable(key, shape, book.name, None, (*columns, *rows), in_another_form=damage)
        return
    best = max(scored, key=lambda pair: pair[0])[1]
    for table in [table for _, table in scored] if shape.in_parts else [best]:
        label = _label_column(shape, table)
        missing = [name for name in columns if columns_for(table, name) is None]
        missing += [name for name in rows if not _has_row(table, label, name)]
        named = [
            NamedRow(row, cell, member_name(cell))
            for row in table.rows
            for cell in [row.cells[label if label < len(row.cells) else 0]]
        ]
        damage = _in_another_form(missing or shape.known_by, book) if shape.in_parts else None
        renamed = _renamed(shape, table)
        yield FoundTable(key, shape, book.name, table, tuple(missing), renamed, label, named, damage)


def _in_another_form(names: Sequence[str], book: Book) -> Damage | None:
    for damage in book.document.damage:
        if damage.kind in UNREAD_FORMS and names:
            text = " ".join(book.document.lines[damage.lines.start - 1 : damage.lines.stop - 1])
            if all(has_words(text, name) for name in names):
                return damage
    return None


def _header_words(book: Book) -> list[tuple[Table, frozenset[str]]]:
    def read() -> list[tuple[Table, frozenset[str]]]:
        return [
            (table, frozenset(stems(" ".join(cell.plain for cell in table.header))))
            for table in book.document.tables
        ]

    return book.document.remember("header words", read)


def _score(
    shape: TableShape, columns: list[str], rows: list[str], table: Table, words: frozenset[str]
) -> float:
    """Nothing, where the table is not the one meant."""

    def has(name: str) -> bool:
        return words.issuperset(stems(name)) and columns_for(table, name) is not None

    under_heading = bool(shape.spec.heading) and has_words(table.section.title, shape.spec.heading)
    wanted = columns if columns or rows else [*shape.known_by, *shape.reads]
    present = sum(map(has, wanted)) + sum(_has_row(table, _label_column(shape, table), name) for name in rows)
    share = present / len(wanted + rows) if wanted or rows else float(under_heading)
    identified = (
        bool(shape.known_by)
        and all(map(has, shape.known_by))
        and (under_heading or stems(table.header[0].plain)[:1] == stems(shape.known_by[0]))
    )
    if columns or rows or not shape.known_by:
        recognised = identified or share >= (_UNDER_ITS_HEADING if under_heading else _ELSEWHERE)
    else:
        recognised = identified or (under_heading and share >= _WITHOUT_FACTS)
    return share + under_heading / 2 if recognised else 0


def _has_row(table: Table, label: int, name: str) -> bool:
    return any(has_words(cell.plain, name) for row in table.rows for cell in row.cells[label : label + 1])


def _label_column(shape: TableShape, table: Table) -> int:
    """The column that is called after what the rows are, else the first that holds names and no values."""
    spec = shape.spec
    titles = [stems(cell.plain.partition(" (")[0]) for cell in table.header]
    taken = {at for name in (*spec.columns, *spec.links.values()) for at, _ in columns_for(table, name) or ()}
    for name in (*shape.known_by[:1], spec.members):
        if name and stems(name) in titles and titles.index(stems(name)) not in taken:
            return titles.index(stems(name))
    named = [name for name in spec.rows if name != OTHER_ROWS]
    for at in range(len(table.header)) if named else ():
        if _has_row(table, at, named[0]):
            return at
    firsts = [row.cells[0] for row in table.rows]
    if 0 not in taken and (not spec.members or 2 * sum(map(_is_name, firsts)) >= len(firsts)):
        return 0
    free = (at for at in range(1, len(table.header)) if at not in taken)
    cells = {at: [row.cells[at] for row in table.rows if at < len(row.cells)] for at in free}
    return next((at for at, own in cells.items() if all(map(_is_name, own))), 0)


def _is_name(cell: Text) -> bool:
    name = member_name(cell)
    return name[:1].isalpha() and ". " not in name and len(name.split()) <= _LONGEST_NAME


def _renamed(shape: TableShape, table: Table) -> tuple[str, ...]:
    """An edition may do without a column. One that is gone while a stranger stands there was renamed."""
    spec = shape.spec
    checked = (*spec.columns, *spec.links.values(), *spec.has)
    places = {name: columns_for(table, name) for name in (*shape.known_by, *shape.reads, *checked)}
    known = {at for found in places.values() for at, _ in found or ()}
    gone = [name for name in (*shape.known_by, *shape.reads) if places[name] is None and name not in checked]
    strangers = len(table.header) - len(known) - sum(places[name] is None for name in checked)
    return tuple(name for name in gone if strangers > 0 or name in shape.known_by)
