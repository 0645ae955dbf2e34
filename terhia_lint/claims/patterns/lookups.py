"""A labelled number against the table that gives it.

Matching labels only suggest that a table decides a field. It takes the other fields of the same kind, and
how many of them the table gets right, to show that it does.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import Literal, NamedTuple

from terhia_lint.claims.patterns.fields import PATTERN, Field, Label, Record, label_of
from terhia_lint.claims.records import Reading
from terhia_lint.document.structure import Table
from terhia_lint.document.text import Text
from terhia_lint.model.figures import Figure, stands_for, written_like
from terhia_lint.model.passages import Group

# How a record finds its row: by its name, by another of its fields, or by its first word.
# A "copy" is a row of another table.
Way = Literal["name", "field", "kind", "copy"]

_COMMONPLACE = 12  # tables; a row that stands in more is looked up in none
_OVERWHELMING = 8  # fields that bear a table out


class _Match(NamedTuple):
    way: Way
    field: Field
    cell: Field
    row: Record
    origin: Hashable  # the fields of one origin rise or fall together
    wrong: tuple[tuple[Figure, Figure], ...]
    on_one_line: bool = False

    @property
    def link(self) -> Hashable:
        return self.way, self.origin, self.row.holder

    @property
    def column(self) -> Hashable:
        return self.link, self.cell.label, self.field.label


class _Tally(NamedTuple):
    right: int
    wrong: int


def check_lookups(records: Sequence[Record]) -> Iterator[Reading]:
    matches = list(_matches(records))
    counts = Counter((key, bool(m.wrong)) for m in matches for key in (m.link, m.column))
    by_field: dict[Group, list[_Match]] = defaultdict(list)
    for match in matches:
        by_field[match.field.group].append(match)

    def tally(key: Hashable, spoilt: int) -> _Tally:
        return _Tally(counts[key, False] - spoilt, counts[key, True] + spoilt)

    for own in by_field.values():
        right = [match for match in own if not match.wrong]
        # A field that agrees is vouched for only if, changed, it would be reported.
        spoilt = int(bool(right))
        trusted = (m for m in right or own if _decides(m, tally(m.column, spoilt), tally(m.link, spoilt)))
        best = max(trusted, key=lambda match: counts[match.column, False], default=None)
        if best:
            yield from _readings(best, tally(best.column, 0))


def _decides(match: _Match, column: _Tally, table: _Tally) -> bool:
    if match.way == "kind":
        return column.right >= max(_OVERWHELMING, 10 * column.wrong)
    if match.way == "copy":
        # Tables in parallel share their rows and columns, and differ on purpose.
        if match.row.name[0].isdigit():
            return column.right >= _OVERWHELMING and table.wrong == 1
        return column.right >= max(2, 4 * (column.wrong - 1)) and table.right >= 5 * table.wrong
    if column.wrong > 1:
        return column.right >= 4 * column.wrong
    if match.way == "field":
        return match.on_one_line or column.right >= 2
    return table.right >= 2 * table.wrong - 1


def _matches(records: Sequence[Record]) -> Iterator[_Match]:
    rows: dict[tuple[Label, str], list[Record]] = defaultdict(list)  # by their column's label, and their own
    for record in records:
        if isinstance(record.holder, Table) and record.name:
            key = _row_key(record)
            if len(rows[key]) <= _COMMONPLACE:
                for row in rows[key]:
                    if row.holder is not record.holder:
                        yield from _compare("copy", record, row)
            rows[key].append(record)
    # Rows that a table repeats are told apart by something else.
    usable = {
        key: own for key, own in rows.items() if len({row.holder for row in own}) == len(own) <= _COMMONPLACE
    }
    keyed: dict[tuple[Label, str], list[Record]] = defaultdict(list)
    for (label, name), own in usable.items():
        # "Threat" is short for "Threat Rating".
        for short in {label, label[:1]} if label else ():
            keyed[short, name] += own
    for record in records:
        if isinstance(record.holder, Table):
            continue
        for row in usable.get(((), record.name.lower()), ()):
            yield from _compare("name", record, row)
        for row in usable.get(((), record.kind.lower()), ()):
            yield from _compare_dice(record, row)
        for field in record.fields.values():
            for row in keyed.get((field.label, _written(field)), ()):
                yield from _compare("field", record, row, field)


def tabled(records: Sequence[Record]) -> set[tuple[Label, Label]]:
    """The first word of each table's key, with each column that is looked up by it."""
    rows = (record for record in records if isinstance(record.holder, Table))
    return {(label_of(row.kind)[:1], label) for row in rows for label in row.fields}


def _row_key(row: Record) -> tuple[Label, str]:
    """A name means the same under any column's title, and a number does not."""
    if row.name[0].isdigit():
        return label_of(row.kind) or (row.kind,), row.name
    return (), row.name.lower()


def _written(field: Field) -> str:
    return field.passage.text.folded[field.group.first.start : field.figures[-1].end]


def _compare(way: Way, record: Record, row: Record, key: Field | None = None) -> Iterator[_Match]:
    for label, field in record.fields.items():
        cell = row.fields.get(label)
        if cell is None or field is key or not _is_comparable(field, cell):
            continue
        on_one_line = key is not None and key.passage is field.passage
        # A line's own fields are a record too, and are compared as that.
        if on_one_line and not isinstance(record.holder, Text):
            continue
        pairs = zip(field.figures, cell.figures, strict=True)
        wrong = tuple(pair for pair in pairs if not _is_same(*pair))
        yield _Match(way, field, cell, row, record.holder if way == "copy" else None, wrong, on_one_line)


def _compare_dice(record: Record, row: Record) -> Iterator[_Match]:
    """A table gives a kind its die, and a field rolls some number of them."""
    for cell in row.fields.values():
        die = cell.group.first
        for field in record.fields.values() if die.written[0] == "d" and len(cell.figures) == 1 else ():
            groups = field.passage.groups
            rolls = (groups.get(field.group.at + step) for step in (0, 2, 3))
            roll = next((group for group in rolls if group and group.first.dice), None)
            if roll and roll.first.dice and die.dice:
                wrong = ((roll.first, die),) * (roll.first.dice[1] != die.dice[1])
                yield _Match("kind", field._replace(group=roll, figures=roll.figures), cell, row, None, wrong)


def _is_comparable(field: Field, cell: Field) -> bool:
    one, other = field.group, cell.group
    return (
        len(field.figures) == len(cell.figures)
        and bool(one.first.dice) == bool(other.first.dice)
        and (one.first.form == "percent") == (other.first.form == "percent")
        and (field.unit == cell.unit or not cell.unit or (not field.unit and not field.passage.text.row))
    )


def _is_same(figure: Figure, other: Figure) -> bool:
    if figure.dice or other.dice:
        return (figure.dice, figure.value) == (other.dice, other.value)
    rough, fine = (figure, other) if figure.about or figure.places < other.places else (other, figure)
    return stands_for(rough, fine.value) if rough.about or fine.places else figure.value == other.value


def _readings(match: _Match, column: _Tally) -> Iterator[Reading]:
    row, field, cell = match.row, match.field, match.cell
    key = f"{row.kind} {row.name}" if row.name[0].isdigit() else row.name
    name = f"{cell.title if match.way == 'kind' else field.title} for {key}"
    table = "another table" if match.way == "copy" else "the table"
    if not match.wrong:
        note = f"{table} gives the same {name}"
        for figure, other in zip(field.figures, cell.figures, strict=True):
            yield Reading(figure, "agrees", PATTERN, name, note=note, peers=(other,))
        return
    figure, other = match.wrong[0]
    note = f"{table} says {_written(cell)}"
    if len(field.figures) > 1:
        name, note = "", f"that makes {name} {_written(field)}, and {note}"
    expected = None
    if match.way != "kind" and len(match.wrong) == 1:
        expected = other.written if other.dice else written_like(figure, other.value)
    # Where the row is found by a field or a kind, that may be what is wrong. Either copy may be stale.
    certain = match.way == "name" and column.right >= _OVERWHELMING
    yield Reading(figure, "disagrees", PATTERN, name, (), note, expected, certain, (other,))
