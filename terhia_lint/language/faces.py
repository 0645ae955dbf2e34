"""The rolls that the rows of a roll table stand for: `3`, `4–6`, `1 or less`, `5+`."""

import re
from collections.abc import Sequence

from terhia_lint.language.dice import Dice

_FACES = re.compile(
    r"(?P<below>≤|<=|up to )? ?(?P<above>≥|>=)? ?(?P<first>-?\d{1,4})(?: ?(?:-|to|or|,) ?(?P<last>\d{1,4}))?"
    r"(?:(?P<down> ?-| (?:or|and) (?:less|lower|fewer|under|below))|"
    r"(?P<up> ?\+| (?:or|and) (?:more|higher|greater|over|above|up)))?",
    re.IGNORECASE,
)


def read_faces(cells: Sequence[str], die: Dice) -> list[tuple[int, int] | None]:
    """Each cell's lowest and highest roll, or None. An open end runs to the end of what the die can roll."""
    return [_faces(cell.replace("–", "-").replace("−", "-").strip(), die) for cell in cells]


def _faces(cell: str, die: Dice) -> tuple[int, int] | None:
    if not (match := _FACES.fullmatch(cell)):
        return None
    ends = [100 if end == "00" else int(end) for end in (match["first"], match["last"]) if end]
    if re.search(r"\d ?(?:or|,) ?\d", cell) and max(ends) - min(ends) != 1:
        return None  # `2 or 12` is no range
    if match["below"] or match["down"]:
        return min(die.number + die.modifier, *ends), max(ends)
    if match["above"] or match["up"]:
        return min(ends), max(die.number * die.sides + die.modifier, *ends)
    return min(ends), max(ends)
