"""Roll tables and runs of ranges: each must begin where the one before it ended."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from terhia_lint.claims.records import Reading
from terhia_lint.document.structure import Table
from terhia_lint.document.text import Text
from terhia_lint.language.dice import read_dice
from terhia_lint.language.sentences import SENTENCE_ENDS
from terhia_lint.model.figures import Figure
from terhia_lint.model.passage_index import PassageIndex
from terhia_lint.model.passages import Group, Passage

_BAND = re.compile(r"(?:[≤<] ?)?-?[\d,]+(?: ?- ?[\d,]+| to [\d,]+|\+| or (?:more|less|higher|lower))?")
_DIE_HEADER = re.compile(r"(?:roll )?\(?([^\s()]+)\)?(?: roll| result)?", re.IGNORECASE)
_SEPARATORS = ("·", ";", ",")


class Band(NamedTuple):
    first: Figure
    last: Figure
    low: Fraction
    high: Fraction


class Die(NamedTuple):
    figure: Figure | None
    low: int
    high: int


def check_range_table(table: Table, passage_index: PassageIndex) -> Iterator[Reading]:
    die = _die(table.header[0], passage_index) if table.header else None
    for cells, own_die in (([row.cells[0] for row in table.rows], die), (table.header[1:], None)):
        if len(cells) < 2 or not all(_BAND.fullmatch(cell.folded) for cell in cells):
            continue
        passages = [passage_index.passage(cell) for cell in cells]
        if all(passage.groups for passage in passages):
            figures = [[figure for group in p.groups.values() for figure in group.figures] for p in passages]
            yield from _check([_band(own[0], own[-1]) for own in figures], own_die)


def check_inline_ranges(passage: Passage) -> Iterator[Reading]:
    """`0–3 → calm · 4–7 → rough`, and `Roll d6: 1 a parish; 2 a licence; …`"""
    tokens = passage.tokens
    runs: dict[tuple[int, str], list[Group]] = {}
    for at, group in passage.groups.items():
        if at and tokens[at - 1] in _SEPARATORS and _opens_outcome(passage, group):
            runs.setdefault((passage.bounds(at, SENTENCE_ENDS)[0], tokens[at - 1]), []).append(group)
    for (start, separator), later in runs.items():
        if len(later) < 2:
            continue
        earlier = [passage.groups[at] for at in range(start, later[0].at) if at in passage.groups]
        first = next((g for g in reversed(earlier) if g.at == start or tokens[g.at - 1] == ":"), None)
        if first is None or not _opens_outcome(passage, first):
            continue
        # Every part of the run must open with a number.
        if tokens[first.at : later[-1].at].count(separator) == len(later):
            dice = [g.first for g in earlier if g.at < first.at and g.first.dice and g.first.dice[0] == 1]
            die = (
                Die(dice[0], 1, dice[0].dice[1]) if dice and dice[0].dice and first.first.value == 1 else None
            )
            bands = [_band(group.first, group.steps[0][-1]) for group in (first, *later)]
            if die or _is_table_of_outcomes(passage, [first, *later]):
                yield from _check(bands, die, certain=False)


def _opens_outcome(passage: Passage, group: Group) -> bool:
    return (
        group.shape == "#" and len(group.steps) == 1 and not group.first.in_words and not group.first.places
    )


def _is_table_of_outcomes(passage: Passage, groups: list[Group]) -> bool:
    """Ranges that are followed by a unit are amounts ("2–3 coins"), not bands."""
    after = [passage.tokens[group.at + 1 : group.at + 2] for group in groups if len(group.steps[0]) == 2]
    return (
        all(token in (["→"], [":"], ["="], ["-"], ["—"], ["("]) for token in after)
        or len({*map(tuple, after)}) > 1
    )


def _die(header: Text, passage_index: PassageIndex) -> Die | None:
    match = _DIE_HEADER.fullmatch(header.folded)
    dice = read_dice(match[1]) if match else None
    if dice is None or dice.modifier or dice.sides in (66, 666):  # digits side by side, with gaps by design
        return None
    groups = list(passage_index.passage(header).groups.values())
    return Die(groups[0].first if groups else None, dice.number, dice.number * dice.sides)


def _band(first: Figure, last: Figure) -> Band:
    # On percentile dice, 00 is 100.
    low, high = (
        Fraction(100)
        if figure.written == "00"
        else abs(figure.value)
        if figure is not first
        else figure.value
        for figure in (first, last)
    )
    return Band(first, last, low, high)


def _check(bands: list[Band], die: Die | None, certain: bool = True) -> Iterator[Reading]:
    if bands[0].first.written == "00" and bands[-1].last.written != "00":
        bands[0] = bands[0]._replace(low=Fraction(0), high=bands[0].high % 100)
        die = Die(die.figure, 0, die.high - 1) if die else None
    if bands[0].low > bands[-1].low and all(a.low > b.low for a, b in pairwise(bands)):
        bands.reverse()
    joints = [after.low == before.high + 1 for before, after in pairwise(bands)]
    # With no die, single numbers are thresholds, and ranges that seldom meet are not meant to.
    if die is None and (
        2 * sum(band.first is not band.last for band in bands) < len(bands) or 3 * sum(joints) < len(joints)
    ):
        return
    faults = list(_faults(bands, die, certain))
    yield from faults
    if not faults:
        figures = [f for band in bands for f in (band.first, band.last)] + (
            [die.figure] if die and die.figure else []
        )
        yield from (
            Reading(f, "agrees", "range", note="its ranges meet with no gap or overlap") for f in figures
        )


def _faults(bands: list[Band], die: Die | None, certain: bool) -> Iterator[Reading]:
    def fault(figure: Figure, note: str, expected: Fraction | None, *peers: Figure | None) -> Reading:
        right = None if expected is None else str(expected)
        return Reading(figure, "disagrees", "range", "", (), note, right, certain, tuple(filter(None, peers)))

    is_closed = [
        not band.first.text.folded[band.last.end : band.last.end + 3].startswith(("+", " or"))
        for band in bands
    ]
    if die and bands[0].low > die.low and is_closed[0] and bands[0].first.text.folded[0] not in "≤<":
        yield fault(
            bands[0].first,
            f"nothing covers {_span(die.low, bands[0].low - 1)}",
            Fraction(die.low),
            die.figure,
        )
    reached = bands[0].high
    for index, (before, band) in enumerate(pairwise(bands), 1):
        if band.low > reached + 1:
            yield fault(
                band.first, f"nothing covers {_span(reached + 1, band.low - 1)}", reached + 1, before.last
            )
        elif band.low <= reached:
            overlap = _span(band.low, max(band.low, min(reached, band.high)))
            yield fault(band.first, f"{overlap} is covered twice", reached + 1, before.last)
        # One wrong number is one fault, so go on from where the next band expects this one to end.
        misprinted = (
            band.first is band.last and index + 1 < len(bands) and bands[index + 1].low == reached + 2
        )
        reached = reached + 1 if misprinted else band.high
    if die and reached < die.high and is_closed[-1]:
        yield fault(
            bands[-1].last, f"nothing covers {_span(reached + 1, die.high)} on the die", None, die.figure
        )
    elif die and reached > die.high:
        # Modifiers can carry a roll past the die's highest face.
        yield fault(bands[-1].last, f"the die goes no higher than {die.high}", None, die.figure)._replace(
            certain=False
        )


def _span(low: Fraction | int, high: Fraction | int) -> str:
    return str(low) if low == high else f"{low}–{high}"
