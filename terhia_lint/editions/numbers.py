"""The numbers of a text that an edit can change or leave behind, and how each is written anew."""

import re
from fractions import Fraction
from typing import Literal, NamedTuple

from terhia_lint.document.text import Text
from terhia_lint.language.dice import read_dice
from terhia_lint.language.numbers import FRACTIONS, ORDINALS, in_words, ordinal_in_digits, read_number
from terhia_lint.model.figures import Figure, written_like
from terhia_lint.model.passages import Passage

_TIMES = ["once", "twice", "thrice"]
_MULTIPLES = ["single", "double", "triple", "quadruple"]
# What the number grammar leaves to prose, since it is a figure only where an edit says so.
_LOOSE_WORDS = "|".join(["(?<!ty-)one", *ORDINALS, *_TIMES, *_MULTIPLES[1:]])
_LOOSE = re.compile(
    rf"\b(?=[\dOoTtFfSsEeNnDdQq])(?<![§#.])(?:(?i:{_LOOSE_WORDS})\b"
    r"|(?P<digits>\d{1,6})(?:(?:st|nd|rd|th)\b|(?=[a-z]{1,4}\b)))"
)
_DISTINCTIVE = 20
_AFTER_FIGURE = re.compile(r"\d $")
_DICE = re.compile(r"\b(?:[1-9]\d?)?d[1-9]\d{0,2}(?=s\b)")  # `two d12s`
# After one of these a number is a name, or dates the book.
_NAMING = re.compile(
    r"(?i:\b(?:version|edition|revision|draft|chapter|section|page|pp?\.|step|appendix|copyright)|©) $"
)
_HEADING_NUMBER = re.compile(r"\d+(?:\.\d+)*[.):] |\d+(?:\.\d+)+ [A-Z]")
_IN_A_NAME = re.compile(r"[A-Z][a-z]+-[A-Z][a-z]")  # `Two-Handed`

Style = Literal["figure", "one", "ordinal", "times", "modifier"]


class Number(NamedTuple):
    figure: Figure
    style: Style  # a modifier is the 4 of `2d6 + 4`, and its figure is all of the dice
    steps: tuple[tuple[Figure, ...], ...]  # of its ladder; a range or a size is one step
    step: int = 0

    @property
    def text(self) -> Text:
        return self.figure.text

    @property
    def place(self) -> tuple[Text, int]:
        return self.figure.text, self.figure.start

    @property
    def bounds(self) -> tuple[int, int]:
        """Of its whole ladder or range."""
        return self.steps[0][0].start, self.steps[-1][-1].end

    @property
    def value(self) -> Fraction:
        return Fraction(modifier_of(self.figure)) if self.style == "modifier" else self.figure.value

    @property
    def amount(self) -> tuple[Fraction, tuple[int, int] | None]:
        """Equal for two numbers that say the same, however they are written."""
        return self.value, None if self.style == "modifier" else self.figure.dice


def read_numbers(passage: Passage) -> list[Number]:
    text = passage.text
    found = {
        figure.start: Number(figure, "figure", group.steps, at)
        for group in passage.groups.values()
        for at, step in enumerate(group.steps)
        for figure in step
    }
    for match in _LOOSE.finditer(text.folded):
        known = found.get(match.start())
        if match[0] in ORDINALS and _AFTER_FIGURE.search(
            text.folded, max(0, match.start() - 2), match.start()
        ):
            continue  # in `3 eighths` or `1 eighth` it is a unit
        # `a third` is a share, and `the third` a place.
        if known is None or text.folded.endswith(("he ", "very ", "ts "), 0, match.start()):
            style, value = _loose(match)
            figure = Figure(text, *match.span(), Fraction(value), in_words=not match["digits"])
            found[match.start()] = Number(figure, style, ((figure,),))
    for match in _DICE.finditer(text.folded):
        die = read_number(match[0])
        figure = Figure(text, *match.span(), die.value, dice=die.dice)
        found.setdefault(match.start(), Number(figure, "figure", ((figure,),)))
    return [found[at] for at in sorted(found) if not _is_a_name(text, at)]


def _is_a_name(text: Text, at: int) -> bool:
    if _HEADING_NUMBER.match(text.folded, at) and any(
        mark.kind == "link" and mark.start == at for mark in text.marks_at(at)
    ):
        return True
    return bool(_NAMING.search(text.folded, max(0, at - 12), at) or _IN_A_NAME.match(text.folded, at))


def _loose(match: re.Match[str]) -> tuple[Style, int]:
    word = match[0].lower()
    if match["digits"]:
        return "figure" if word.isdigit() else "ordinal", int(match["digits"])
    if word in ORDINALS:
        return "ordinal", ORDINALS.index(word) + 1
    if word == "one":
        return "one", 1
    return "times", (_TIMES if word in _TIMES else _MULTIPLES).index(word) + 1


def is_distinctive(number: Number) -> bool:
    """Too large to stand twice in one passage by chance."""
    return abs(number.value) >= _DISTINCTIVE


def modifier_of(figure: Figure) -> int:
    dice = read_dice(figure.text.folded[figure.start : figure.end].lstrip("+-×")) if figure.dice else None
    return dice.modifier if dice else 0


def spellings(value: Fraction) -> list[str]:
    """The ways to write its size, in lower case."""
    size = abs(value)
    if size.denominator != 1:
        return [*(word for word, part in FRACTIONS.items() if part == size), f"{float(size):g}"]
    whole = size.numerator
    words = [each[whole - 1] for each in (ORDINALS, _TIMES, _MULTIPLES) if 0 < whole <= len(each)]
    return [str(whole), *[f"{whole:,}"] * (whole > 999), *([in_words(whole)] if whole < 100 else ()), *words]


def rewritten(number: Number, value: Fraction) -> str | None:
    """What would take the figure's place, if its style has a way to say `value`."""
    figure, whole = number.figure, value.numerator
    if number.style in ("figure", "one"):
        extra_places = 0 if value.denominator == 1 else len(f"{float(value):.2f}".rstrip("0").split(".")[1])
        places = figure.places if figure.places == 6 else max(figure.places, extra_places)
        return written_like(figure._replace(places=places), value)
    if value.denominator != 1:
        return None
    if number.style == "modifier":
        return with_dice(figure, figure.dice or (1, 1), whole)
    if not figure.in_words:
        return ordinal_in_digits(whole)
    words = next(each for each in (ORDINALS, _TIMES, _MULTIPLES) if figure.written.lower() in each)
    if words is _TIMES and 2 < whole < 100:
        word = f"{in_words(whole)} times"
    elif 0 < whole <= len(words):
        word = words[whole - 1]
    else:
        return None
    return word.capitalize() if figure.written[0].isupper() else word


def with_dice(figure: Figure, dice: tuple[int, int], modifier: int) -> str:
    """Other dice, in the figure's own style."""
    written = figure.written
    body = written.lstrip("+-−×")
    count = "" if dice[0] == 1 and not body[0].isdigit() else dice[0]
    gap = " " * (" " in body)
    sign = "+" if modifier > 0 else "−" if "−" in body else "-"
    tail = f"{gap}{sign}{gap}{abs(modifier)}" if modifier else ""
    return f"{written.removesuffix(body)}{count}d{dice[1]}{tail}"
