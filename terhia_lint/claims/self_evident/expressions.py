"""An expression as written: where it starts, its terms and what it comes to."""

import re
from fractions import Fraction
from itertools import dropwhile
from typing import NamedTuple

from terhia_lint.language.tokens import NUMBER
from terhia_lint.language.words import stems
from terhia_lint.model.figures import Figure
from terhia_lint.model.passages import Group, Passage

MAX_TERMS = 60
_OPERATORS = {"+": "+", "-": "-", "×": "×", "*": "×", "/": "/", "÷": "/"}
# Words after which a number is an amount, and not a part of the expression before it.
_JOINING_WORDS = frozenset(("and", "or", "vs", "to", "for", "at", "of", "in", "on", "by", "is", "per"))
_SCALES = frozenset(stems("dozen score hundred thousand million billion trillion k m bn"))
_POWERS = frozenset(("^", "²", "³", "squared", "cubed"))
# Before an expression, these show that it is only the end of a longer one.
_MATHEMATICS = (
    _POWERS
    | (_SCALES - {"score"})  # more often a verb
    | {NUMBER, *"√∛%±⌊⌈⌋⌉]}{|∙⋅\\"}
    | {
        *stems("""times plus minus less over divided multiplied twice double triple root sqrt cbrt log ln
    exp mod modulo sin cos tan abs floor ceil ceiling max min round avg pi π x""")
    }
)
# What follows a result that is not all of one: a clock's minutes, a fraction, a group of thousands.
_MORE_DIGITS = re.compile(r"[:'] ?\d|,\d| \d{3}\b| ?[½⅓⅔¼¾]| \d+/\d|\.\.\.|…")
Term = Figure | str


class Worked(NamedTuple):
    value: Fraction
    # What it could be if its inputs were themselves rounded.
    low: Fraction
    high: Fraction


def terms_before(passage: Passage, end: int) -> list[Term]:
    """The expression that ends at a token, or nothing if part of it cannot be read."""
    tokens, start, depth = passage.tokens, end, 0
    while start > 0 and end - start < MAX_TERMS and _belongs(passage, start - 1):
        depth += (tokens[start - 1] == ")") - (tokens[start - 1] == "(")
        if depth < 0:
            break
        start -= 1
    return read_terms(passage, start, end) if start < end and _opens_cleanly(passage, start) else []


def _opens_cleanly(passage: Passage, start: int) -> bool:
    """Not `sqrt(8 × 50)`, `2^3 + 1`, `4:58 + 5` or `1 1/2 + 2`."""
    tokens, folded = passage.tokens, passage.text.folded
    first = next((passage.groups[at] for at in range(start, start + 9) if at in passage.groups), None)
    if first is None or "\\" in folded[max(0, first.first.start - 40) : first.first.start]:
        return False
    before = folded[max(0, first.first.start - 12) : first.first.start]
    if re.search(r"\d[:,']$", before) or (tokens[start] == "(" and re.search(r"\w\(+ ?$", before)):
        return False
    # "Wits 3 + Grit 4 + 1" names its terms, and "Wits +4 +1" starts with one.
    earlier = [*dropwhile(str.isalpha, reversed(tokens[max(0, start - 4) : start])), ""]
    follows_word = start > 0 and tokens[start - 1].isalpha()
    if follows_word and earlier[0] in _OPERATORS:
        return False
    if follows_word and first.shape == "+#" and first.at == start:
        return False
    last = ["", "", "", *tokens[max(0, start - 3) : start]][-3:]
    if last[1:] == [NUMBER, "·"]:
        return last[0] == "="
    if last[2] in ("of", "by") or (last[2] in _MATHEMATICS and last[2] not in ("round", "max", "min")):
        return last[2] == "of" and last[1] not in _MATHEMATICS | {"average", "mean", "square", "power"}
    return not (last[2] in _MATHEMATICS and tokens[start] == "(")


def goes_on(passage: Passage, result: Group) -> bool:
    """Is the number only the start of a result: `2 million`, `5:03`, `15 + 3`, `2 ½`?"""
    following = passage.tokens[result.at + 1] if result.at + 1 < len(passage.tokens) else ""
    if following in _OPERATORS or following in _POWERS or following in _SCALES - {"m", "score"}:
        return True
    return bool(_MORE_DIGITS.match(passage.text.folded, result.first.end))


def _belongs(passage: Passage, at: int) -> bool:
    tokens = passage.tokens
    if tokens[at] == NUMBER:
        return at + 1 == len(tokens) or tokens[at + 1] not in (NUMBER, "(") or _is_signed(passage, at + 1)
    if tokens[at] in _OPERATORS or tokens[at] in "()":
        return True
    # A unit: "13 levels × 5".
    return is_unit(tokens, at) and at + 1 < len(tokens) and tokens[at + 1] in _OPERATORS


def is_unit(tokens: list[str], at: int) -> bool:
    return (
        at > 0
        and tokens[at - 1] == NUMBER
        and tokens[at].isalpha()
        and not (tokens[at] in _JOINING_WORDS or tokens[at] in _POWERS or tokens[at] in _SCALES - {"m"})
    )


def _is_signed(passage: Passage, at: int) -> bool:
    return at in passage.groups and passage.groups[at].shape in ("+#", "×#")


def read_terms(passage: Passage, start: int, end: int) -> list[Term]:
    """The numbers, operators and brackets between two tokens, or nothing if anything else is there."""
    terms: list[Term] = []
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
        elif is_unit(passage.tokens, at):
            units.add(token)
        else:
            return []
    # "1 Grain + 1 Stone" and "3 dice + 4" add unlike things.
    unlike = len(units) > 1 or (units and passage.tokens[end - 1] not in units)
    return [] if unlike and "×" not in terms and "/" not in terms else terms


def work(terms: list[Term], rounded_wholes: bool) -> Worked | None:
    stack = terms[::-1]

    def atom() -> Worked:
        term = stack.pop()
        if isinstance(term, Figure):
            is_rounded = (0 < term.places < 6 and term.form != "times") or (rounded_wholes and not term.dice)
            slack = Fraction(1, 2 * 10**term.places) if is_rounded else 0
            return Worked(term.value, term.value - slack, term.value + slack)
        inner = chain("+-") if term == "(" else None
        if inner is None or stack.pop() != ")":
            raise IndexError
        return inner

    def chain(operators: str) -> Worked:
        left = chain("×/") if operators == "+-" else atom()
        while stack and isinstance(stack[-1], str) and stack[-1] in operators:
            operator = str(stack.pop())
            right = chain("×/") if operators == "+-" else atom()
            ends = [_apply(operator, a, b) for a in left[1:] for b in right[1:]]
            left = Worked(_apply(operator, left.value, right.value), min(ends), max(ends))
        return left

    try:
        worked = chain("+-")
    except (IndexError, ZeroDivisionError):
        return None
    return None if stack or abs(worked.value) > 10**30 else worked


def _apply(operator: str, a: Fraction, b: Fraction) -> Fraction:
    return a + b if operator == "+" else a - b if operator == "-" else a * b if operator == "×" else a / b
