"""A number at its place in a book, and the values that it may stand for."""

from fractions import Fraction
from typing import NamedTuple

from terhia_lint.document.text import Text
from terhia_lint.language.numbers import FRACTIONS, Form, decimal, in_words
from terhia_lint.spans import Span

ABOUT = Fraction(1, 10)  # "about" widens a figure's interval by this share of it
_HALF_UNITS = [Fraction(1, 2 * 10**places) for places in range(7)]


class Figure(NamedTuple):
    """A number as printed at `text.plain[start:end]`, with its sign or its `%`."""

    text: Text
    start: int
    end: int
    value: Fraction  # of dice, their average; of 55%, 55
    form: Form = "plain"
    places: int = 0  # digits after the point, which set its rounding interval
    about: bool = False
    in_words: bool = False
    dice: tuple[int, int] | None = None  # count and sides

    @property
    def written(self) -> str:
        return self.text.plain[self.start : self.end]

    @property
    def span(self) -> Span:
        return self.text.span(self.start, self.end)


def stands_for(figure: Figure, low: Fraction, high: Fraction | None = None) -> bool:
    """Does the figure's rounding interval reach `low`, or the values from `low` to `high`?"""
    if figure.value == low:
        return True
    # A multiplier is exact: ×1 is not a rounding of ×1.25.
    slack = _HALF_UNITS[figure.places] if figure.form != "times" else 0
    if figure.about:
        slack += abs(figure.value) * ABOUT
    if high is None or high is low:
        return abs(figure.value - low) <= slack
    return min(low, high) - slack <= figure.value <= max(low, high) + slack


def written_like(figure: Figure, value: Fraction) -> str:
    """`value` in the figure's own style, ready to take its place."""
    written = figure.written
    if figure.places == 6:
        style = (
            word for word, part in FRACTIONS.items() if part == value and word.isalpha() == figure.in_words
        )
        return next(style, str(value))
    if figure.in_words and value.denominator == 1 and 0 <= value < 100:
        word = in_words(int(value))
        return word.capitalize() if written[0].isupper() else word
    text = decimal(value, None if figure.form == "times" else figure.places)
    if "," in written and value.denominator == 1:
        text = f"{value.numerator:,}"
    if written[0] in "×÷±" or (written[0] in "+-−–" and value >= 0):
        text = (written[0] if written[0] in "×÷±" else "+") + text
    elif written[0] == "x":
        text = "x" + text
    elif written[0] in "-–":
        text = text.replace("−", written[0])
    return text + "%" * written.endswith("%")
