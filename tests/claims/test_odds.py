from fractions import Fraction
from itertools import product

import pytest

from terhia_lint.language.dice import chance_of


@pytest.mark.parametrize(("count", "sides", "modifier"), [(2, 6, 0), (3, 4, 2), (2, 10, -1)])
def test_the_chance_on_several_dice_is_that_of_counting_every_roll(count, sides, modifier):
    totals = [sum(roll) + modifier for roll in product(range(1, sides + 1), repeat=count)]
    average = Fraction(sum(totals), len(totals))
    for needed in range(-2, count * sides + 6):
        expected = Fraction(sum(total >= needed for total in totals), len(totals))
        assert chance_of((count, sides), average, Fraction(needed)) == expected


def test_too_many_dice_have_no_chance_worked_out():
    assert chance_of((500, 6), Fraction(1750), Fraction(1700)) is None
