"""The rolls that a row of a roll table stands for: `3`, `4–6`, `1 or less`, `5+`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from terhia_lint.language.dice import Dice

_DOWN = " (?:or|and) (?:less|lower|fewer|under|below)"
_UP = " (?:or|and) (?:more|higher|greater|over|above|up)"
_WHOLE = r"-?\d{1,15}(?:,\d{3}){0,4}"
# It matches folded text, in which every minus and en dash is `-`.
BAND = re.compile(
    rf"(?P<before>[≤<≥>]=? ?|(?:up to|under|below|over|above) )?(?P<first>{_WHOLE})"
    rf"(?:(?: ?[-—] ?| to )(?P<last>{_WHOLE})|(?P<after> ?[-+]|\.|{_DOWN}|{_UP}))?",
    re.IGNORECASE,
)
_OPEN_BELOW, _OPEN_ABOVE = re.compile(rf" ?-$|{_DOWN}\b"), re.compile(rf"\+| \+$|{_UP}\b")
_PAIR = re.compile(r"(\d{1,4})(?: or |, ?)(\d{1,4})")


class Reach(NamedTuple):
    low: int
    high: int
    open_below: bool
    open_above: bool


def reach_of(low: int, high: int, before: str, after: str) -> Reach:
    """A number or a range, in the light of the signs and words round it: `<5`, `5 or less`, `6-`, `10+`."""
    before, after = before.lower().rstrip(), after.lower()
    if before.endswith(("<", "under", "below")):
        return Reach(high - 1, high - 1, True, False)
    if before.endswith((">", "over", "above")):
        return Reach(low + 1, low + 1, False, True)
    below = before.endswith(("≤", "<=", "up to")) or bool(_OPEN_BELOW.match(after))
    return Reach(low, high, below, before.endswith(("≥", ">=")) or bool(_OPEN_ABOVE.match(after)))


def read_faces(cells: Sequence[str], die: Dice) -> list[tuple[int, int] | None]:
    """Each cell's lowest and highest roll, or None. An open end runs to the end of what the die can roll."""
    return [_faces(cell.replace("–", "-").replace("−", "-").strip(), die) for cell in cells]


def _faces(cell: str, die: Dice) -> tuple[int, int] | None:
    if match := BAND.fullmatch(cell):
        ends = [_face(end) for end in (match["first"], match["last"]) if end]
        low, high, below, above = reach_of(min(ends), max(ends), match["before"] or "", match["after"] or "")
        lowest, highest = die.number + die.modifier, die.number * die.sides + die.modifier
        return min(lowest, low) if below else low, max(highest, high) if above else high
    pair = _PAIR.fullmatch(cell)
    # `2 or 12` is no range.
    return (_face(pair[1]), _face(pair[2])) if pair and _face(pair[2]) - _face(pair[1]) == 1 else None


def _face(written: str) -> int:
    return 100 if written == "00" else int(written.replace(",", ""))
