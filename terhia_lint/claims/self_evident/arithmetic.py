"""Arithmetic as written: sums, products, quotients, dice averages and percentages."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from terhia_lint.claims.records import Reading
from terhia_lint.language.numbers import MAX_DICE, decimal
from terhia_lint.language.sentences import SENTENCE_ENDS
from terhia_lint.language.tokens import NUMBER
from terhia_lint.model.figures import Figure, stands_for, written_like
from terhia_lint.model.passages import Group, Passage
from terhia_lint.model.scope.context import Context

MAX_TERMS = 60
_OPERATORS = {"+": "+", "-": "-", "×": "×", "*": "×", "/": "/", "÷": "/"}
_EQUALS = ("=", "≈")
_ROLLED = frozenset(("roll", "rolled", "rolling", "maximum", "max", "minimum", "maximized"))
# Words after which a number is an amount, and not a part of the expression before it.
_JOINING_WORDS = frozenset(("and", "or", "vs", "to", "for", "at", "of", "in", "on", "by", "is", "per"))
# Every form that is read has one of these. "Average" and "Half" may open a sentence.
_SIGNS = ("=", "≈", "(", "%", " each", "verage", "alf of ", "quarter of ")
_Term = Figure | str


class _Worked(NamedTuple):
    value: Fraction
    # What it could be if its inputs were themselves rounded.
    low: Fraction
    high: Fraction


def may_have_arithmetic(passage: Passage) -> bool:
    return len(passage.groups) > 1 and any(sign in passage.text.folded for sign in _SIGNS)


def check_arithmetic(passage: Passage, context: Context) -> Iterator[Reading]:
    tokens = passage.tokens
    for at, group in passage.groups.items():
        if not group.is_single or group.first.in_words:
            continue
        before = tokens[at - 1] if at else ""
        if before in _EQUALS or (before in ("about", "~") and tokens[at - 2 : at - 1] == ["="]):
            yield from _equation(passage, group)
        elif before == "(" and group.first.form == "percent":
            yield from _comparison(passage, group)
        elif (
            before in (",", "(")
            and at > 1
            and tokens[at - 2] == NUMBER
            and passage.groups[at - 2].shape == "d#"
        ):
            yield from _dice_then_average(passage, group)
        elif before == "is" and tokens[max(0, at - 4) : at - 1] == [NUMBER, "of", NUMBER]:
            yield from _share(passage.groups[at - 4], passage.groups[at - 2], group.first)
        elif (before == "average" and at - 2 in passage.groups) or (
            tokens[max(0, at - 4) : at] == ["average", "of", NUMBER, "is"]
        ):
            yield from _average(passage.groups[at - 2], group.first)
        if "(" in tokens[at + 1 : at + 4] and group.shape == "#":
            yield from _bracketed(passage, group, context)


def _equation(passage: Passage, result: Group) -> Iterator[Reading]:
    tokens = passage.tokens
    equals = result.at - 1 if tokens[result.at - 1] in _EQUALS else result.at - 2
    if tokens[max(0, equals - 3) : equals] == [NUMBER, "of", NUMBER]:
        yield from _share(passage.groups[equals - 3], passage.groups[equals - 1], result.first)
    goes_on = result.at + 1 < len(tokens) and tokens[result.at + 1] in _OPERATORS
    if result.shape == "d#" or goes_on:
        return
    start = equals
    depth = 0
    while start > 0 and equals - start < MAX_TERMS and _belongs(passage, start - 1):
        depth += (tokens[start - 1] == ")") - (tokens[start - 1] == "(")
        if depth < 0:
            break
        start -= 1
    # "Skill + 2 + 3 = 9" has a term that is not a number.
    if terms := _terms(passage, start, equals):
        rolled = not _ROLLED.isdisjoint(tokens[slice(*passage.bounds(result.at, SENTENCE_ENDS))])
        if not (rolled and any(isinstance(term, Figure) and term.dice for term in terms)):
            yield from _judge(terms, result.first)


def _belongs(passage: Passage, at: int) -> bool:
    tokens = passage.tokens
    if tokens[at] == NUMBER:
        return at + 1 == len(tokens) or tokens[at + 1] not in (NUMBER, "(") or _is_signed(passage, at + 1)
    if tokens[at] in _OPERATORS or tokens[at] in "()":
        return True
    # A unit: "13 levels × 5".
    return _is_unit(tokens, at) and at + 1 < len(tokens) and tokens[at + 1] in _OPERATORS


def _is_unit(tokens: list[str], at: int) -> bool:
    return at > 0 and tokens[at - 1] == NUMBER and tokens[at].isalpha() and tokens[at] not in _JOINING_WORDS


def _is_signed(passage: Passage, at: int) -> bool:
    return at in passage.groups and passage.groups[at].shape in ("+#", "×#")


def _terms(passage: Passage, start: int, end: int) -> list[_Term]:
    """The numbers, operators and brackets between two tokens, or nothing if anything else is there."""
    terms: list[_Term] = []
    units = set()
    for at in range(start, end):
        token = passage.tokens[at]
        if token == NUMBER:
            group = passage.groups[at]
            if group.first.in_words or group.shape not in ("#", "d#", "#×#", "+#", "×#", "1/#"):
                return []
            if terms and group.shape in ("+#", "×#") and terms[-1] not in _OPERATORS:
                terms.append(group.shape[0])
            joint = "×" if group.shape == "#×#" else "/" if len(group.steps) == 2 else ""
            if not group.is_single and not joint:
                return []
            for index, figure in enumerate(group.figures):
                terms += [joint, figure] if index else [figure]
        elif token in _OPERATORS or token in "()":
            terms.append(_OPERATORS.get(token, token))
        elif _is_unit(passage.tokens, at):
            units.add(token)
        else:
            return []
    # "1 Grain + 1 Stone" and "3 dice + 4" add unlike things.
    unlike = len(units) > 1 or (units and passage.tokens[end - 1] not in units)
    return [] if unlike and "×" not in terms and "/" not in terms else terms


def _judge(terms: list[_Term], result: Figure, certain: bool = True) -> Iterator[Reading]:
    figures = [term for term in terms if isinstance(term, Figure)]
    dice = [figure.dice for figure in figures if figure.dice]
    if (len(figures) < 2 and not dice) or any(max(die) > MAX_DICE for die in dice):
        return
    worked = _work(terms, rounded_wholes=result.places > 0 and "/" in terms)
    if worked is None:
        return
    scale = 100 if result.form == "percent" else 1
    if scale > 1 and "/" not in terms:
        return
    written = result.text.plain[figures[0].start : figures[-1].end]
    written = (
        "(" * (written.count(")") - written.count("("))
        + written
        + ")" * (written.count("(") - written.count(")"))
    )
    note = f"{written} {'averages' if dice else 'is'} {decimal(worked.value * scale)}{'%' * (scale > 1)}"
    # A quotient of whole things may be rounded either way.
    either_way = "/" in terms and result.places == 0 and abs(result.value - worked.value * scale) < 1
    if either_way or stands_for(result, worked.low * scale, worked.high * scale):
        yield from (Reading(figure, "agrees", "arithmetic", note=note) for figure in (result, *figures))
        return
    # Within the dice's own spread, it may be a roll and not an average.
    spread = sum(count * (sides - 1) for count, sides in dice) / 2
    certain = certain and abs(result.value - worked.value) > spread
    yield Reading(
        result, "disagrees", "arithmetic", "", (), note, written_like(result, worked.value * scale), certain
    )


def _work(terms: list[_Term], rounded_wholes: bool) -> _Worked | None:
    stack = terms[::-1]

    def atom() -> _Worked:
        term = stack.pop()
        if isinstance(term, Figure):
            is_rounded = (0 < term.places < 6 and term.form != "times") or (rounded_wholes and not term.dice)
            slack = Fraction(1, 2 * 10**term.places) if is_rounded else 0
            return _Worked(term.value, term.value - slack, term.value + slack)
        inner = chain("+-") if term == "(" else None
        if inner is None or stack.pop() != ")":
            raise IndexError
        return inner

    def chain(operators: str) -> _Worked:
        left = chain("×/") if operators == "+-" else atom()
        while stack and isinstance(stack[-1], str) and stack[-1] in operators:
            operator = str(stack.pop())
            right = chain("×/") if operators == "+-" else atom()
            ends = [_apply(operator, a, b) for a in left[1:] for b in right[1:]]
            left = _Worked(_apply(operator, left.value, right.value), min(ends), max(ends))
        return left

    try:
        worked = chain("+-")
    except (IndexError, ZeroDivisionError):
        return None
    return None if stack or abs(worked.value) > 10**30 else worked


def _apply(operator: str, a: Fraction, b: Fraction) -> Fraction:
    return a + b if operator == "+" else a - b if operator == "-" else a * b if operator == "×" else a / b


def _bracketed(passage: Passage, total: Group, context: Context) -> Iterator[Reading]:
    """`6 (1d8+2)`, `63 dealt (15 + 21 + 27)` and `60 (Skiff 10, Barge 20, Galley 30)`."""
    tokens = passage.tokens
    start = tokens.index("(", total.at) + 1
    if ")" not in tokens[start : start + MAX_TERMS] or not all(
        map(str.isalpha, _between(passage, total.at, start))
    ):
        return
    end = tokens.index(")", start)
    inside = [passage.groups[at] for at in range(start, end) if tokens[at] == NUMBER]
    if len(inside) == 1 and start == total.at + 2 and inside[0].at == start and end - start <= 2:
        # A lone die may be a label, as in "Challenge 3 (d6)".
        if inside[0].shape == "d#" and inside[0].first.written[0] != "d":
            yield from _judge([inside[0].first], total.first)
        return
    if len(inside) < 2 or not all(group.is_single for group in inside):
        return
    if (
        len(inside) > 2
        and all(g.at - 1 in context.members(passage) and g.shape == "#" for g in inside)
        and end - start == 3 * len(inside) - 1
    ):
        terms: list[_Term] = [term for group in inside for term in ("+", group.first)][1:]
    else:
        terms = _terms(passage, start, end - _is_unit(tokens, end - 1))
    worked = _work(terms, rounded_wholes=False) if terms else None
    # Brackets far from the total are about something else.
    if worked and total.first.value / 2 <= worked.value <= total.first.value * 2:
        yield from _judge(terms, total.first, certain=len(inside) > 2)


def _between(passage: Passage, total: int, start: int) -> list[str]:
    words = range(total + 1, start - 1)
    return [
        "word" if at in passage.groups and passage.groups[at].first.in_words else passage.tokens[at]
        for at in words
    ]


def _dice_then_average(passage: Passage, average: Group) -> Iterator[Reading]:
    """`1d8+3, 8 each`"""
    dice = passage.groups[average.at - 2]
    if (
        dice.is_single
        and average.shape == "#"
        and passage.tokens[average.at + 1 : average.at + 2] == ["each"]
    ):
        yield from _judge([dice.first], average.first)


def _comparison(passage: Passage, percent: Group) -> Iterator[Reading]:
    """`7.8 vs 4.9 (+59%)` and `4.6 vs 8.5 (54%)`"""
    at, result = percent.at, percent.first
    if passage.tokens[max(0, at - 4) : at - 1] != [NUMBER, "vs", NUMBER]:
        return
    pair = passage.groups[at - 4], passage.groups[at - 2]
    if all(group.is_single and group.shape == "#" for group in pair):
        worked = _work([pair[0].first, "/", pair[1].first], rounded_wholes=False)
        if worked:
            value, low, high = (100 * ratio - 100 * (percent.shape == "+#%") for ratio in worked)
            note = f"{pair[0].first.written} against {pair[1].first.written} is {written_like(result, value)}"
            yield from _verdict(result, [group.first for group in pair], value, low, high, note)


def _average(dice: Group, result: Figure) -> Iterator[Reading]:
    """`2d8 + 3 averages 12`"""
    if dice.shape == "d#" and dice.is_single and result.form == "plain":
        yield from (reading._replace(certain=True) for reading in _judge([dice.first], result))


def _share(part: Group, whole: Group, result: Figure) -> Iterator[Reading]:
    """`25% of 40 is 10`, `half of 45 is 22`"""
    if part.shape in ("#%", "1/#") and whole.shape == "#" and part.is_single and whole.is_single:
        value = part.first.value * whole.first.value / (100 if part.shape == "#%" else 1)
        note = f"{part.first.written} of {whole.first.written} is {decimal(value)}"
        rounded = Fraction(floor(value)), Fraction(ceil(value))
        yield from _verdict(result, [part.first, whole.first], value, *rounded, note)


def _verdict(
    result: Figure, inputs: list[Figure], value: Fraction, low: Fraction, high: Fraction, note: str
) -> Iterator[Reading]:
    if stands_for(result, low, high):
        yield from (Reading(figure, "agrees", "arithmetic", note=note) for figure in (result, *inputs))
    else:
        yield Reading(result, "disagrees", "arithmetic", note=note, expected=written_like(result, value))
