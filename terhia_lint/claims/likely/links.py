"""A number that another might restate, with the signs for and against it."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from terhia_lint.claims.likely.words import NO_WORDS, Worded, Words
from terhia_lint.model.facts.records import Fact

Signs = dict[str, float]
WHOLE = frozenset(("#", "+#"))
FACTORS = frozenset(("×#", "1/#", "#%"))  # the shapes of numbers that another is multiplied by


class Step(NamedTuple):
    """One operation, on the linked value and a number that the sentence gives."""

    working: str  # with {} for the linked value
    apply: Callable[[Fraction], Fraction]
    inputs: tuple[Fact, ...] = ()


class Link(NamedTuple):
    signs: Signs
    values: tuple[Fraction, ...]  # any of which it may have, without their signs
    kinds: Words = NO_WORDS  # what it measures: a quantity's key, or the words beside it
    is_range: bool = False
    facts: tuple[Fact, ...] = ()  # of a declared quantity
    printed: Worded | None = None  # any other number
    step: Step | None = None

    def fits(self, value: Fraction) -> bool:
        """A worked value may be rounded either way."""
        if self.is_range:
            return self.values[0] <= value <= self.values[-1]
        return value in self.values or any(
            own.denominator > 1 and abs(value - own) < 1 for own in self.values
        )
