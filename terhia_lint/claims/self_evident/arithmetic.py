"""Arithmetic as written: sums, products, quotients, dice averages and percentages."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil, floor

from terhia_lint.claims.records import Reading
from terhia_lint.claims.self_evident.excuses import is_excused
from terhia_lint.claims.self_evident.expressions import (
    MAX_TERMS,
    Term,
    goes_on,
    is_unit,
    read_terms,
    terms_before,
    work,
)
from terhia_lint.language.numbers import MAX_DICE, decimal
from terhia_lint.language.sentences import SENTENCE_ENDS
from terhia_lint.language.tokens import NUMBER
from terhia_lint.language.words import stems
from terhia_lint.model.figures import Figure, stands_for, written_like
from terhia_lint.model.passage_index import column_header
from terhia_lint.model.passages import Group, Passage
from terhia_lint.model.scope.context import Context

_EQUALS = ("=", "≈")
_ROLLED = frozenset(stems("roll rolled rolling maximum max minimum maximized maximised"))
# Beside `7 (2d6)`, these make the 7 an average. The rest make it a roll, a level or a name.
_AVERAGED = frozenset(stems("hit hp health hits damage dmg average avg healing heals regains wounds stamina"))
_NOT_A_TOTAL = frozenset(
    stems("roll rolled result recharge or on level tier rank room area hex page table hd dice dc step figure")
)
# Every form that is read has one of these. "Average" and "Half" may open a sentence.
_SIGNS = ("=", "≈", "(", "%", " each", "verage", "alf of ", "quarter of ")


def may_have_arithmetic(passage: Passage) -> bool:
    return len(passage.groups) > 1 and any(sign in passage.text.folded for sign in _SIGNS)


def check_arithmetic(passage: Passage, context: Context) -> Iterator[Reading]:
    tokens = passage.tokens
    for at, group in passage.groups.items():
        if not group.is_single or group.first.in_words:
            continue
        before = tokens[at - 1] if at else ""
        if before in (*_EQUALS, "is", "average") and goes_on(passage, group):
            continue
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
    if result.shape == "d#" or goes_on(passage, result) or not (terms := terms_before(passage, equals)):
        return
    words = tokens[slice(*passage.bounds(result.at, SENTENCE_ENDS))]
    dice = [term for term in terms if isinstance(term, Figure) and term.dice]
    # "d6 = 1" is a result, and "d8 = 2 slots" an equivalence.
    is_bare = len(terms) == 1 and dice and dice[0].written.isalnum() and "average" not in words
    if dice and ((is_bare and dice[0].dice and dice[0].dice[0] == 1) or not _ROLLED.isdisjoint(words)):
        return
    for reading in _judge(terms, result.first):
        may_be_rolled = is_bare and not reading.certain
        if reading.state == "agrees" or not (may_be_rolled or is_excused(passage, result, terms, words)):
            yield reading


def _judge(terms: list[Term], result: Figure, certain: bool = True) -> Iterator[Reading]:
    figures = [term for term in terms if isinstance(term, Figure)]
    dice = [figure.dice for figure in figures if figure.dice]
    if (len(figures) < 2 and not dice) or any(max(die) > MAX_DICE for die in dice):
        return
    worked = work(terms, rounded_wholes=result.places > 0 and "/" in terms)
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
    average_of = tuple(figures) if dice and len(terms) == 1 else ()
    # A quotient of whole things may be rounded either way.
    either_way = "/" in terms and result.places == 0 and abs(result.value - worked.value * scale) < 1
    if either_way or stands_for(result, worked.low * scale, worked.high * scale):
        yield Reading(result, "agrees", "arithmetic", note=note, peers=average_of)
        yield from (Reading(figure, "agrees", "arithmetic", note=note) for figure in figures)
        return
    # Within the dice's own spread, it may be a roll and not an average.
    spread = sum(count * (sides - 1) for count, sides in dice) / 2
    certain = certain and abs(result.value - worked.value) > spread
    right = written_like(result, worked.value * scale)
    yield Reading(result, "disagrees", "arithmetic", "", (), note, right, certain, average_of)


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
    before, between = tokens[max(0, total.at - 3) : total.at], tokens[total.at + 1 : start - 1]
    if (
        before[-2:] == ["roll", "of"]
        or before[-2:] == [NUMBER, "and"]
        or not _NOT_A_TOTAL.isdisjoint(before[-1:])
    ):
        return
    labels = stems(header.folded) if (header := column_header(passage.text)) else []
    is_average = not _AVERAGED.isdisjoint((*before, *between, *tokens[end + 1 : end + 4], *labels))
    if len(inside) == 1 and start == total.at + 2 and inside[0].at == start and end - start <= 2:
        # A lone die may be a label, as in "Challenge 3 (d6)".
        dice = inside[0].first
        if inside[0].shape == "d#" and dice.written[0] != "d" and (is_average or not dice.written.isalnum()):
            is_near = dice.value / 2 <= total.first.value <= dice.value * 2
            yield from _judge([dice], total.first) if is_near or is_average else ()
        return
    if len(inside) < 2 or not all(group.is_single for group in inside):
        return
    # "4 claws (d6 + d6)" counts the claws.
    if between and _AVERAGED.isdisjoint(between) and any(group.first.dice for group in inside):
        return
    if (
        len(inside) > 2
        and all(g.at - 1 in context.members(passage) and g.shape == "#" for g in inside)
        and end - start == 3 * len(inside) - 1
    ):
        terms: list[Term] = [term for group in inside for term in ("+", group.first)][1:]
    else:
        terms = read_terms(passage, start, end - is_unit(tokens, end - 1))
    worked = work(terms, rounded_wholes=False) if terms else None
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
        worked = work([pair[0].first, "/", pair[1].first], rounded_wholes=False)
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
