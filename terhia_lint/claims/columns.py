"""A table may share a deciding table's labels and still be about something else."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from terhia_lint.claims.comparison import withdrawn
from terhia_lint.claims.earlier import Earlier
from terhia_lint.claims.records import Reading
from terhia_lint.document.structure import Table
from terhia_lint.language.words import stems

_VARIANTS = frozenset(stems("variant optional alternative alternate house"))
_OTHER = "its whole column differs, so its table is about something else"


def doubt_strange_tables(readings: list[Reading], earlier: Earlier) -> Iterator[Reading]:
    """Where nothing in a column matches, it is not known to be a copy. Yields the readings that change."""
    tables = {row.table for each in readings if _is_a_stray(each, earlier) and (row := each.figure.text.row)}
    cells: dict[Table, dict[int, list[Reading]]] = defaultdict(lambda: defaultdict(list))
    for reading in readings if tables else ():
        text = reading.figure.text
        if text.row and text.column and text.row.table in tables:
            cells[text.row.table][text.column].append(reading)
    for table, columns in cells.items():
        states = [{each.state for each in column} for column in columns.values()]
        is_a_copy = any("agrees" in each for each in states)
        has_its_own = any(each == {"unread"} for each in states) and not is_a_copy
        for column in columns.values():
            strays = [each for each in column if _is_a_stray(each, earlier)]
            if any(each.state == "agrees" for each in column) or (is_a_copy and _rows(strays) < 2):
                continue
            is_other = _is_a_variant(table) or (has_its_own and _rows(strays) > 1)
            yield from (
                withdrawn(each, _OTHER) if is_other else each._replace(certain=False) for each in strays
            )


def _is_a_stray(reading: Reading, earlier: Earlier) -> bool:
    """Only its table's labels tie it to a printed fact that differs, and that was not just edited."""
    if reading.state != "disagrees" or not reading.facts:
        return False
    has_label = any(map(str.isalpha, reading.figure.text.plain[: reading.figure.start]))
    return not has_label and all(fact.is_copy for fact in reading.facts) and earlier.had_sources(reading)


def _rows(readings: Iterable[Reading]) -> int:
    return len({each.figure.text.row for each in readings})


def _is_a_variant(table: Table) -> bool:
    return not _VARIANTS.isdisjoint(stems(table.rows[0].cells[0].section.title))
