"""Reading the cells that decide quantities. A cell in mid-edit is a fault, and gives no value."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from terhia_lint.document.text import Excerpt, Text
from terhia_lint.language.placeholders import PLACEHOLDER
from terhia_lint.language.words import has_words
from terhia_lint.model.passage_index import PassageIndex
from terhia_lint.model.passages import Group, Passage
from terhia_lint.model.tables.locating import columns_for
from terhia_lint.model.tables.records import OTHER_ROWS, DecidingCell, FoundTable, NamedRow, TableFault

_MOST_WORDS = 3  # a cell with more is prose, whose question marks are its own
_NEAR = 9  # cells on each side that show what a column or a row holds


class _Slot(NamedTuple):
    """A cell, with each quantity it decides and that one's step in it; None is the whole ladder."""

    row: NamedRow
    cell: Text
    quantities: list[tuple[str, int | None]]


def read_cells(found: FoundTable, passage_index: PassageIndex) -> list[TableFault]:
    """Fill in each row's `deciding`."""
    faults = []
    for line in _lines(found):
        passages = [passage_index.passage(slot.cell) for slot in line]
        groups = list(map(_leading_group, passages))
        sizes = [len(group.steps) if group else 0 for group in groups]
        for index, (slot, group) in enumerate(zip(line, groups, strict=True)):
            others = sizes[max(0, index - _NEAR) : index] + sizes[index + 1 : index + 1 + _NEAR]
            if fault := _fault(slot, group, others):
                faults.append(fault)
                slot.row.deciding += [DecidingCell(key, slot.cell, 0, ()) for key, _ in slot.quantities]
            elif group:
                for key, step in slot.quantities:
                    steps = group.steps if step is None else group.steps[step : step + 1]
                    slot.row.deciding.append(DecidingCell(key, slot.cell, group.at, steps))
    return faults


def _lines(found: FoundTable) -> Iterator[list[_Slot]]:
    """The deciding cells, a column or a row at a time."""
    spec, table = found.spec, found.table
    if table is None:
        return
    # A row that has lost or gained a cell would put values under the wrong columns; table-shape reports it.
    whole = []
    for row in found.rows:
        if table.header and len(row.row.cells) != len(table.header):
            row.deciding += [DecidingCell(key, row.label, 0, ()) for key in _row_quantities(found, row)]
        else:
            whole.append(row)
    for name in spec.columns:
        keys, places = spec.quantities(name), columns_for(table, name) or []
        if len(places) != len(keys):
            places = [
                (at, step if len(keys) > 1 else None) for at, _ in places[:1] for step in range(len(keys))
            ]
        for column in dict.fromkeys(at for at, _ in places):
            own = [(key, step) for key, (at, step) in zip(keys, places, strict=True) if at == column]
            yield [_Slot(row, row.row.cells[column], own) for row in whole]
    for row in whole:
        keys = spec.quantities(_row_name(found, row)) if spec.rows else ()
        if own := [(key, step if len(keys) > 1 else None) for step, key in enumerate(keys)]:
            yield [_Slot(row, cell, own) for cell in row.row.cells if cell is not row.label]


def _row_name(found: FoundTable, row: NamedRow) -> str:
    names = (name for name in found.spec.rows if name != OTHER_ROWS)
    return next((name for name in names if has_words(row.label.plain, name)), OTHER_ROWS)


def _row_quantities(found: FoundTable, row: NamedRow) -> list[str]:
    return [
        key for name in (*found.spec.columns, _row_name(found, row)) for key in found.spec.quantities(name)
    ]


def _leading_group(passage: Passage) -> Group | None:
    group = next(iter(passage.groups.values()), None)
    if group is None or "(" in passage.tokens[: group.at]:
        return None
    return None if group.first.in_words and len(passage.tokens) > 1 else group


def _fault(slot: _Slot, group: Group | None, other_sizes: list[int]) -> TableFault | None:
    """Words, or a dash, say that the row has no number of its own, and are no fault."""
    cell = slot.cell
    outside_brackets = re.sub(r"\([^()]*\)", lambda aside: " " * len(aside[0]), cell.folded)
    mark = PLACEHOLDER.search(outside_brackets)
    if mark and sum(map(str.isalpha, outside_brackets.split())) <= _MOST_WORDS:
        return TableFault(Excerpt(cell, *mark.span()), f'"{mark[0]}" is not a number')
    whole = Excerpt(cell, 0, len(cell.plain))
    filled = [size for size in other_sizes if size]
    if group is None:
        is_gap = not cell.plain and 2 * len(filled) > len(other_sizes)
        return TableFault(whole, "This cell is empty") if is_gap else None
    usual = filled[0] if len(filled) > 1 and len(set(filled)) == 1 else 0
    shared = sum(step is not None for _, step in slot.quantities)
    wanted = shared if shared > 1 else usual if usual > 1 else len(group.steps)
    if len(group.steps) != wanted:
        return TableFault(whole, f'"{cell.plain}" should be {wanted} numbers with / between them')
    return None
