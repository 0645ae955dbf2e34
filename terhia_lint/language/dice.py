"""Dice as books print them, and the exact chance of a roll."""

import re
from fractions import Fraction
from math import ceil, comb
from typing import NamedTuple

# `2d6 + 4`, `d20`. A modifier that goes on as a number or a product of its own is not the dice's.
DICE = r"(?:\d{1,4}d\d{1,4}(?:\s?[-+]\s?\d{1,4}(?![\w.]\d|\w|[×/]))?|d\d{1,4})"
_PARTS = re.compile(r"(\d{0,4})d(\d{1,4}|%)(?:\s?([-+])\s?(\d{1,4}))?", re.IGNORECASE)
_MOST_DICE = 100


class Dice(NamedTuple):
    number: int
    sides: int
    modifier: int = 0

    @property
    def average(self) -> Fraction:
        return Fraction(self.number * (self.sides + 1), 2) + self.modifier


def read_dice(written: str) -> Dice | None:
    """None unless all of `written` is dice. `d%` has a hundred sides."""
    match = _PARTS.fullmatch(written)
    if match is None:
        return None
    modifier = int(match[3] + match[4]) if match[3] else 0
    return Dice(int(match[1] or 1), 100 if match[2] == "%" else int(match[2]), modifier)


def chance_of(dice: tuple[int, int], average: Fraction, needed: Fraction) -> Fraction | None:
    """The chance of `needed` or more. `average` has the modifier in it. None for too many dice."""
    count, sides = dice
    if not (0 < count <= _MOST_DICE and sides > 1):
        return None
    on_the_dice = ceil(needed - average + Fraction(count * (sides + 1), 2))
    if count == 1:
        # A lone die's lowest face always fails, and its highest always succeeds.
        return Fraction(min(max(sides + 1 - on_the_dice, 1), sides - 1), sides)
    # The rolls that fall short, by inclusion and exclusion of the dice that would pass their highest face.
    most = min(on_the_dice - 1, count * sides)
    short = sum(
        (-1) ** over * comb(count, over) * comb(most - over * sides, count)
        for over in range(count + 1)
        if most - over * sides >= count
    )
    return 1 - Fraction(short, sides**count)
