"""The exact chance of a roll."""

from fractions import Fraction
from math import ceil, comb

_MOST_DICE = 100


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
