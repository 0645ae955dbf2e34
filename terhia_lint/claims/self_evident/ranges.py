"""Finding runs of bands: down a table's columns and along its header."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise

from terhia_lint.claims.records import Reading
from terhia_lint.claims.self_evident.bands import Band, Die, band_of, check_bands
from terhia_lint.claims.self_evident.inline_ranges import check_inline_ranges
from terhia_lint.claims.self_evident.table_dice import (
    Named,
    against_header,
    die_in_header,
    die_in_lead_in,
    is_bare_header,
    is_modified,
)
from terhia_lint.document.structure import Row, Table
from terhia_lint.document.text import Text
from terhia_lint.language.faces import BAND
from terhia_lint.model.passage_index import PassageIndex

__all__ = ["check_inline_ranges", "check_range_table"]

_FILLERS = ("", "-", "—")


def check_range_table(table: Table, passage_index: PassageIndex) -> Iterator[Reading]:
    if across := _bands(table.header[1:], passage_index):
        yield from check_bands(across, None, certain=False) if len(across) > 1 else ()
    for header, rows in _parts(table):
        if first := _bands([row.cells[0] for row in rows], passage_index):
            yield from _check_part(table, header, rows, first, passage_index)


def _parts(table: Table) -> Iterator[tuple[Sequence[Text], list[Row]]]:
    """A row that names a die is the header of the rows below it, unless it is one of a column of dice."""
    rows = table.rows
    starts = [
        at
        for at, (row, below) in enumerate(pairwise(rows))
        if below.cells[0].folded[:1].isdigit() and die_in_header(row.cells[0])
    ]
    for start, end in pairwise([-1, *starts, len(rows)]):
        yield rows[start].cells if start >= 0 else table.header, rows[start + 1 : end]


def _bands(cells: Sequence[Text], passage_index: PassageIndex) -> list[Band]:
    """Nothing, unless every cell is a band. A column may end short."""
    end = len(cells)
    while end and cells[end - 1].folded in _FILLERS:
        end -= 1
    if not all(BAND.fullmatch(cell.folded) for cell in cells[:end]):
        return []
    groups = [list(passage_index.passage(cell).groups.values()) for cell in cells[:end]]
    return [band_of(own[0].first, own[-1].figures[-1]) for own in groups] if all(groups) else []


def _check_part(
    table: Table, header: Sequence[Text], rows: list[Row], first: list[Band], passage_index: PassageIndex
) -> Iterator[Reading]:
    title = header[0] if header else None
    named = die_in_header(title) if title else None
    told = die_in_lead_in(table) if rows[0].line <= table.rows[:2][-1].line else None
    columns, others = [first], []
    for at in range(1, max(len(row.cells) for row in rows)):
        own = header[at] if at < len(header) else None
        own_die = die_in_header(own) if own else None
        is_twin = bool(own and title and own.folded and own.folded == title.folded)
        if own_die or is_twin or is_bare_header(own):
            bands = _bands([row.cells[at] for row in rows if at < len(row.cells)], passage_index)
            if bands and _goes_on(columns[-1], bands, is_twin):
                columns.append(bands)
            elif own_die and len(bands) > 1 and bands[0].low == own_die.dice.number:
                others.append((bands, own_die))
    run = _in_order(columns)
    if len(run) < 2:
        return
    if told and named and not others and (fault := against_header(told, named)):
        # Where the rows bear the sentence out, it is the header that is wrong, which the run's end will say.
        yield from [fault] * (run[-1].high != told.die.high)
    elif told and not named and is_bare_header(title):
        yield from check_bands(run, _placed(told, table, run), certain=False)
        return
    for bands, die in ((run, named), *others):
        yield from check_bands(bands, die and _placed(die, table, bands), certain=die is not None)


def _goes_on(before: list[Band], column: list[Band], is_twin: bool) -> bool:
    """Is it the next of several side by side? Under a blank header, it must take up where the last ended."""
    if is_twin:
        return column[0].low > before[0].low or column[0].first.written == "00"
    return column[0].low in (before[-1].high + 1, before[-1].high // 10 * 10 + 11) or (
        all(a.high + 1 == b.low for a, b in zip(before, column, strict=False))
        and len(before) > 1
        and before[1].low > column[0].high
    )


def _in_order(columns: list[list[Band]]) -> list[Band]:
    """Down each column in turn, or along each row."""
    first = columns[0]
    if len(columns) > 1 and len(first) > 1 and columns[1][0].low < first[1].low:
        return [column[at] for at in range(len(first)) for column in columns if at < len(column)]
    return [band for column in columns for band in column]


def _placed(named: Named, table: Table, run: list[Band]) -> Die:
    """A long table may be printed in parts, each of which covers some of the die."""
    die = named.die
    low, high = min(band.low for band in run), max(band.high for band in run)
    if (low, high) == (die.low, die.high):
        return die
    before, after = (_opening(other) for other in _neighbours(table))
    return die._replace(
        starts_here=before is None or before >= low or low - die.low < 2,
        ends_here=after is None or not high < after <= die.high,
        modified=is_modified(table),
    )


def _neighbours(table: Table) -> tuple[Table | None, Table | None]:
    """The tables before and after it, in its own section or the one on either side."""
    section = table.section
    siblings = section.parent.children if section.parent else [section]
    own = bisect_left(siblings, section.line, key=lambda each: each.line)
    at = bisect_left(section.blocks, table.line, key=lambda block: block.line)
    earlier = [*(siblings[own - 1].blocks[-3:] if own else ()), *section.blocks[max(0, at - 3) : at]]
    later = section.blocks[at + 1 : at + 4] + [b for s in siblings[own + 1 : own + 2] for b in s.blocks[:3]]
    before, after = (
        next((block for block in blocks if isinstance(block, Table)), None)
        for blocks in (earlier[::-1], later)
    )
    return before, after


def _opening(table: Table | None) -> int | None:
    """The first number in its first column."""
    for row in table.rows[:2] if table else ():
        if BAND.fullmatch(row.cells[0].folded) and (digits := re.search(r"\d+", row.cells[0].folded)):
            return int(digits[0])
    return None
