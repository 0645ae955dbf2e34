"""A run of bands, such as a roll table's rows: each must begin where the one before it ended."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from terhia_lint.claims.records import Reading
from terhia_lint.language.faces import reach_of
from terhia_lint.model.figures import Figure

_MOST_SLIPS = 2  # or one band in four; a run with more is laid out in some other way


class Band(NamedTuple):
    first: Figure
    last: Figure
    low: int
    high: int
    open_below: bool = False
    open_above: bool = False


class Die(NamedTuple):
    figure: Figure | None
    low: int
    high: int
    # Whether the run has to reach each end of the die, and may pass the upper one.
    starts_here: bool = True
    ends_here: bool = True
    modified: bool = False


class _Faces(NamedTuple):
    """The results in order. Those of a d66 are two dice side by side, so 21 follows 16."""

    sides: tuple[int, ...] = ()

    def step(self, result: int, by: int) -> int:
        digits = list(map(int, str(result))) if self.sides else []
        if not digits:
            return result + by
        for at in range(len(digits) - 1, 0, -1):
            if 1 <= digits[at] + by <= self.sides[at]:
                break
            digits[at] = 1 if by > 0 else self.sides[at]
        else:
            at = 0
        digits[at] += by
        return int("".join(map(str, digits)))


def band_of(first: Figure, last: Figure) -> Band:
    folded = first.text.folded
    before, after = folded[max(0, first.start - 6) : first.start], folded[last.end : last.end + 14]
    low, high = int(first.value), int(last.value if last is first else abs(last.value))
    if low < 0 and last.value < 0 and folded[first.end : last.start].strip():
        high = -high
    return Band(first, last, *reach_of(low, high, before, after))


def check_bands(bands: list[Band], die: Die | None, certain: bool) -> Iterator[Reading]:
    bands, die = _with_noughts(bands, die)
    if all(a.low > b.low for a, b in pairwise(bands)):
        bands.reverse()
    faces = _faces(bands, die)
    if die and faces.sides:
        die = die._replace(low=int("1" * len(faces.sides)), high=int("".join(map(str, faces.sides))))
    joints = sum(after.low == faces.step(before.high, 1) for before, after in pairwise(bands))
    ranges = sum(band.first is not band.last for band in bands)
    # Single numbers that seldom meet are thresholds. With no die, so are those that do.
    if 2 * ranges < len(bands) and (die is None or 2 * joints < len(bands) - 1):
        return
    if die is None and 3 * joints < len(bands) - 1:
        return
    faults = list(_faults(bands, die, faces))
    if len(faults) <= max(_MOST_SLIPS, len(bands) // 4):
        yield from (fault._replace(certain=fault.certain and certain) for fault in faults)
    if not faults:
        figures = [f for band in bands for f in (band.first, band.last)]
        for figure in figures + ([die.figure] if die and die.figure else []):
            yield Reading(figure, "agrees", "range", note="its ranges meet with no gap or overlap")


def _with_noughts(bands: list[Band], die: Die | None) -> tuple[list[Band], Die | None]:
    """A last `00` is 100, and a d10's last `0` is 10. A die that is counted from nought ends one lower."""
    first, last = bands[0], bands[-1]
    if last.last.written in ("0", "00", "000") and bands[-2].high > first.low:
        top = 10 ** len(str(max(last.low, bands[-2].high)))
        return [*bands[:-1], last._replace(low=last.low or top, high=top)], die
    if first.first.written == "00" and bands[1].high > bands[-1].high:
        return [first._replace(low=100, high=100), *bands[1:]], die
    if die and die.low == 1 and first.low == 0 and die.high in (10, 100, 1000) and last.high < die.high:
        die = die._replace(low=0, high=die.high - 1)
    return bands[:], die


def _faces(bands: list[Band], die: Die | None) -> _Faces:
    """Dice are read side by side if no result has a nought, and the run starts at 11 or the die is a d66."""
    results = [str(result) for band in bands for result in (band.low, band.high)]
    width = len(results[0])
    if not 1 < width < 5 or not all(len(r) == width and r.isdecimal() and "0" not in r for r in results):
        return _Faces()
    named = str(die.high) if die else ""
    if len(named) == width and len(set(named)) == 1 and named[0] in "468":
        return _Faces(tuple(map(int, named)))
    sides = tuple(max(int(result[at]) for result in results) for at in range(width))
    by_digits = results[0] == "1" * width and sides[0] > 1 and 2 < sides[-1] < 9
    return _Faces(sides if by_digits else ())


def _faults(bands: list[Band], die: Die | None, faces: _Faces) -> Iterator[Reading]:
    first, last, step = bands[0], bands[-1], faces.step
    if die and die.starts_here and first.low > die.low and not first.open_below and not die.modified:
        yield _fault(first.first, _uncovered(die.low, step(first.low, -1)), die.low, die.figure)
    reached = first.high
    for index, (before, band) in enumerate(pairwise(bands), 1):
        due = step(reached, 1)
        if band.low > due and not (before.open_above or band.open_below):
            yield _gap(before, band, due, step(band.low, -1))
        elif band.low < due and not (band.open_above and before.open_above):
            overlap = _span(band.low, max(band.low, min(reached, band.high)))
            yield _fault(band.first, f"{overlap} is covered twice", due, before.last)
        # One wrong number is one fault, so go on from where the next band expects this one to end.
        following = bands[index + 1].low if index + 1 < len(bands) else die and step(die.high, 1)
        reached = due if band.first is band.last and following == step(due, 1) else band.high
    if die is None or last.open_above:
        return
    if reached < die.high and die.ends_here:
        yield _fault(last.last, _uncovered(step(reached, 1), die.high) + " on the die", None, die.figure)
    elif reached > die.high and not die.modified and first.low >= die.low and not first.open_below:
        # A modifier that is given elsewhere may still carry a roll past the die's highest face.
        past = _fault(last.last, f"the die goes no higher than {die.high}", None, die.figure)
        yield past._replace(certain=False)


def _gap(before: Band, band: Band, low: int, high: int) -> Reading:
    """Where the missing row has run into the one above it, no number is wrong."""
    row, note = before.last.text.row, _uncovered(low, high)
    missing = re.compile(rf"(?<=\S )0*{low}" + (rf" ?- ?0*{high}" if high > low else r"\.?") + r" [A-Z\d]")
    if row and any(missing.search(cell.folded) for cell in row.cells[1:]):
        return _fault(band.first, f"{note}; that row has run into the one above", None, before.last)
    return _fault(band.first, note, low, before.last)


def _fault(figure: Figure, note: str, expected: int | None, peer: Figure | None) -> Reading:
    right = None if expected is None else str(expected)
    return Reading(figure, "disagrees", "range", note=note, expected=right, peers=(peer,) if peer else ())


def _uncovered(low: int, high: int) -> str:
    return f"nothing covers {_span(low, high)}"


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"
