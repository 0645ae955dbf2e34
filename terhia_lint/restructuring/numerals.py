"""The ways that a heading is counted: 4, IV and D."""

import re
from typing import Literal

Style = Literal["arabic", "roman", "letter"]

_ROMAN = ((10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I"))
_LETTERS = 26


def style_of(numerals: list[str]) -> Style | None:
    """None for a mixture. `I` is a letter among letters."""
    if all(numeral.isdigit() for numeral in numerals):
        return "arabic"
    if all(re.fullmatch("[IVX]+", numeral) for numeral in numerals):
        return "roman"
    lettered = all(re.fullmatch("[A-Z]", numeral) for numeral in numerals)
    return "letter" if lettered and len(numerals) <= _LETTERS else None


def value_of(numeral: str, style: Style) -> int:
    if style != "roman":
        return int(numeral) if style == "arabic" else ord(numeral) - ord("A") + 1
    values = [next(value for value, sign in _ROMAN if sign == letter) for letter in numeral]
    return sum(-n if n < after else n for n, after in zip(values, [*values[1:], 0], strict=True))


def numeral_of(value: int, style: Style) -> str:
    if style != "roman":
        return str(value) if style == "arabic" else chr(ord("A") + value - 1)
    written = ""
    for step, sign in _ROMAN:
        count, value = divmod(value, step)
        written += sign * count
    return written
