"""Which of the numbers that hold a changed one's old value are about the same thing."""

from collections.abc import Sequence

from terhia_lint.editions.evidence import commonness, signs_of
from terhia_lint.editions.numbers import Number
from terhia_lint.editions.points import START, points
from terhia_lint.editions.subject import Subject


def scored(subject: Subject, holders: Sequence[Number]) -> list[tuple[float, Number]]:
    """The holders that are copies, each with how far it is past doubt."""
    start = START + points(commonness(len(holders)))
    found = ((start + points(signs_of(subject, number)), number) for number in holders)
    return [(score, number) for score, number in found if score > 0]
