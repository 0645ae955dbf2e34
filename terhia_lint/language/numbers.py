"""Numbers as books print them: digits, words, fractions, signs, percentages and dice."""

from fractions import Fraction
from functools import cache
from math import floor
from typing import Literal, NamedTuple

from terhia_lint.language.dice import DICE, read_dice

Form = Literal["plain", "signed", "times", "percent", "dice"]

# Longer runs of digits are identifiers, and larger dice are misprints; both are left unread.
MAX_DIGITS = 15
MAX_DICE = 9999

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_UNITS = _SMALL.split()
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
WORD_VALUES = {word: value for value, word in enumerate(_UNITS)} | {
    word: 10 * tens for tens, word in enumerate(_TENS, 2)
}
ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth""".split()  # noqa: SIM905
FRACTIONS = {
    **{word: Fraction(1, part) for word, part in (("half", 2), ("third", 3), ("quarter", 4), ("fifth", 5))},
    **{
        sign: Fraction(*parts)
        for sign, *parts in (("½", 1, 2), ("⅓", 1, 3), ("⅔", 2, 3), ("¼", 1, 4), ("¾", 3, 4))
    },
}

DIGITS = rf"(?:\d{{1,3}}(?:,\d{{3}}){{1,4}}(?!\d)|\d{{1,{MAX_DIGITS}}})(?:\.\d{{1,6}})?"
NUMERAL = rf"(?:[-+±×÷](?<![\w%)][-+±×÷]))?(?:{DICE}|{DIGITS}%?|[½⅓⅔¼¾])"
_FORMS: dict[str, Form] = {"+": "signed", "-": "signed", "±": "signed", "×": "times", "÷": "times"}


class Printed(NamedTuple):
    """What a token says, wherever it stands. `shape` is how a phrase asks for this kind of number."""

    shape: str
    value: Fraction
    form: Form = "plain"
    places: int = 0
    in_words: bool = False
    dice: tuple[int, int] | None = None


@cache
def read_number(token: str) -> Printed:
    lower = token.lower()
    if lower in FRACTIONS:
        return Printed("1/#", FRACTIONS[lower], places=6, in_words=lower.isalpha())
    if lower[:3].isalpha():
        return Printed("#", Fraction(sum(WORD_VALUES[word] for word in lower.split("-"))), in_words=True)
    sign = token[0] if token[0] in _FORMS else ""
    body = token[len(sign) :]
    if body in FRACTIONS:
        return Printed("1/#", FRACTIONS[body], places=6)
    if dice := read_dice(body):
        return Printed("d#", dice.average, "dice", dice=(dice.number, dice.sides))
    digits = body.rstrip("%").replace(",", "")
    whole, _, decimals = digits.partition(".")
    value = Fraction(int(whole + decimals) * (-1 if sign == "-" else 1), 10 ** len(decimals))
    shape = {"-": "+", "±": "+"}.get(sign, sign) + "#"
    if body.endswith("%"):
        return Printed("+#%" if shape == "+#" else "#%", value, "percent", len(decimals))
    return Printed(shape, value, _FORMS.get(sign, "plain"), len(decimals))


def plain_number(written: str) -> int | float:
    """`DIGITS` with or without a sign, as JSON holds it."""
    printed = read_number(written)
    return float(printed.value) if printed.places else int(printed.value)


def round_to(value: Fraction, step: Fraction) -> Fraction:
    return floor(value / step + Fraction(1, 2)) * step


def decimal(value: Fraction, places: int | None = None) -> str:
    """`value` to `places` places, or to as many as it needs, up to two."""
    if value.denominator == 1 and not places:
        text = str(value.numerator)
    elif places is None:
        text = f"{float(value):.2f}".rstrip("0").rstrip(".")
    else:
        text = f"{float(round_to(value, Fraction(1, 10**places))):.{places}f}"
    return text.replace("-", "−")


def in_words(value: int) -> str:
    """A whole number below a hundred."""
    tens, unit = divmod(value, 10)
    return _UNITS[value] if tens < 2 else _TENS[tens - 2] + (f"-{_UNITS[unit]}" if unit else "")


def ordinal_in_digits(value: int) -> str:
    return f"{value}{'th' if 10 < value % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(value % 10, 'th')}"
