"""A stated range against the figures that it sums up: the shares before it, or a table's column."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import groupby
from typing import NamedTuple

from terhia_lint.claims.patterns.fields import PATTERN, Label, label_of
from terhia_lint.claims.records import Reading
from terhia_lint.document.structure import Table
from terhia_lint.language.sentences import SENTENCE_ENDS
from terhia_lint.model.figures import ABOUT, Figure, stands_for, written_like
from terhia_lint.model.passage_index import PassageIndex
from terhia_lint.model.passages import Passage

_FEWEST_FIGURES = 3
_SPANNING = frozenset(label_of("range ranges run runs vary varies span spans go goes"))
_LINKING = _SPANNING | frozenset(label_of("is are from between"))
_WHOLE = frozenset(("all", "every"))
_BOUNDING = (("from", "to"), ("between", "and"))


class _Summed(NamedTuple):
    """One of the figures, with the least and the most that it may stand for."""

    value: Fraction
    least: Fraction
    most: Fraction
    figure: Figure


def check_summaries(passages: Iterable[Passage], index: PassageIndex) -> Iterator[Reading]:
    for section, own in groupby(passages, key=lambda passage: passage.text.section):
        read = cache(partial(_figures, _columns(section.tables), index))
        for passage in own:
            yield from _check_ranges(passage, index, read)


def _columns(tables: list[Table]) -> dict[Label, tuple[Table, int]]:
    """By title. A title that stands twice does not say which column is meant."""
    titled = [(label_of(cell.plain), table, cell.column) for table in tables for cell in table.header[1:]]
    counts = Counter(title for title, _, _ in titled)
    return {title: (table, column) for title, table, column in titled if title and counts[title] == 1}


def _check_ranges(
    passage: Passage, index: PassageIndex, column: Callable[[Label], list[Figure]]
) -> Iterator[Reading]:
    tokens, text = passage.tokens, passage.text
    for at, group in passage.groups.items():
        if len(group.figures) == 2 and len(group.steps) == 1 and group.shape != "#×#":
            ends, after = group.figures, at + 1
        elif at + 2 in passage.groups and (tokens[at - 1], tokens[at + 1]) in _BOUNDING:
            ends, after = (group.first, passage.groups[at + 2].first), at + 3
        else:
            continue
        if ends[0].value >= ends[1].value or ends[0].dice or ends[1].dice:
            continue
        if ends[1].form == "percent" and tokens[after : after + 1] == ["of"]:
            yield from _judge(ends, _shares(passage, at, index))
        elif not text.row and at and tokens[at - 1] in _LINKING:
            yield from _judge(ends, _summed_column(ends, column(_subject(passage, at))))


def _shares(passage: Passage, at: int, index: PassageIndex) -> list[_Summed]:
    """`12 of 40; 20 of 50; 33 of 60`, in the sentences just before the range or the cell before its own."""
    text = passage.text
    start = passage.bounds(at, SENTENCE_ENDS)[0]
    shares = _listed_shares(passage, passage.bounds(max(0, start - 2), SENTENCE_ENDS)[0], at)
    if not shares and not start and text.row and text.column:
        before = index.passage(text.row.cells[text.column - 1])
        return _listed_shares(before, 0, len(before.tokens))
    return shares


def _listed_shares(passage: Passage, start: int, end: int) -> list[_Summed]:
    shares = []
    for at in range(start, end):
        part = passage.groups.get(at)
        if part and part.is_single and part.shape == "#" and passage.tokens[at + 1 : at + 2] == ["of"]:
            rough = passage.groups.get(at + 3)
            whole = passage.groups.get(at + 2) or (rough if rough and rough.first.about else None)
            if whole and whole.is_single and 0 < part.first.value <= whole.first.value:
                share = 100 * part.first.value / whole.first.value
                slack = share * ABOUT * (part.first.about or whole.first.about)
                shares.append(_Summed(share, share - slack, share + slack, part.first))
    return shares


def _subject(passage: Passage, at: int) -> Label:
    """Of `Tolls run from 2 to 9`, "toll". Any other word may narrow it, and then it names no column."""
    start = passage.bounds(at, SENTENCE_ENDS)[0]
    return tuple(word for word in passage.tokens[start:at] if word not in _LINKING and word not in _WHOLE)


def _summed_column(ends: Sequence[Figure], rising: list[Figure]) -> list[_Summed]:
    # With neither end in the column, the range is about something else.
    if not rising or (rising[0].value != ends[0].value and rising[-1].value != ends[1].value):
        return []
    return [_Summed(f.value, f.value, f.value, f) for f in rising[:2] + rising[2:][-1:]]


def _figures(columns: dict[Label, tuple[Table, int]], index: PassageIndex, title: Label) -> list[Figure]:
    if title not in columns:
        return []
    table, column = columns[title]
    cells = [index.passage(row.cells[column]) for row in table.rows if column < len(row.cells)]
    groups = [list(cell.groups.values()) for cell in cells if cell.groups]
    if any(len(own) > 1 or own[0].first.dice or len(own[0].steps) > 1 for own in groups):
        return []
    if len({tuple(cell.tokens) for cell in cells if cell.groups}) > 1:
        return []  # the units differ
    return sorted((figure for own in groups for figure in own[0].figures), key=lambda figure: figure.value)


def _judge(ends: Sequence[Figure], figures: list[_Summed]) -> Iterator[Reading]:
    if len(figures) < _FEWEST_FIGURES:
        return
    extremes = min(figures, key=lambda each: each.value), max(figures, key=lambda each: each.value)
    if extremes[0].value > ends[1].value or extremes[1].value < ends[0].value:
        return
    shown = [written_like(end, extreme.value) for end, extreme in zip(ends, extremes, strict=True)]
    unit = "%" * (ends[1].form == "percent")
    stated = "–".join(end.written for end in ends)
    note = f"the figures that {stated} sums up run from {shown[0].rstrip('%') + unit} to {shown[1]}"
    peers = tuple(extreme.figure for extreme in extremes)
    reached = [stands_for(end, e.least, e.most) for end, e in zip(ends, extremes, strict=True)]
    outside = extremes[0].value < ends[0].value, extremes[1].value > ends[1].value
    for end, extreme, right, is_outside in zip(ends, extremes, shown, outside, strict=True):
        # A range may be generous. It is wrong when it leaves a figure out by more than roughness explains.
        if stands_for(end, extreme.value):
            continue
        if is_outside and not all(reached):
            yield Reading(end, "disagrees", PATTERN, "", (), note, right, False, peers)
            return
