"""The words that go with a number: what follows it, and how firmly a label before it is tied to it."""

import re
from collections.abc import Container, Sequence
from typing import Literal, NamedTuple

from terhia_lint.language.tokens import CLAUSE_ENDS, NUMBER
from terhia_lint.language.word_classes import (
    ADVERBS,
    AUXILIARIES,
    CHANGE_VERBS,
    FUNCTION_WORDS,
    PLAIN_ADJECTIVES,
    VALUE_VERBS,
    VERBS,
)
from terhia_lint.language.words import stem

Relation = Literal["is", "change", "at most", "beyond", "term"]
# How firmly a label is tied to its number: "Hull 40", "the Hull of a Skiff is 40", or only by their clause.
UNTIED, LOOSE, LINKED, ADJACENT = range(4)
PER = "per"

OCCASIONS = frozenset(("time", "use", "casting", "piece", "year"))  # "3 pence a time" is still 3 pence

_FOLLOWING = re.compile(r"(?:[ -][A-Za-z]+(?:'s)?\b){1,6}")
_JOINED_TO = re.compile(r" (?:to|and) [-+×]?\d[\d,.]*")
_RATES = frozenset(("a", "an", "each", "every", "per"))
_ARTICLES = frozenset(("the", "its", "your", "their", "his", "her"))
_COMPARATIVES = frozenset(
    ("more", "extra", "additional", "further", "less", "fewer", "higher", "lower", "larger", "smaller")
)
_OPERATORS = frozenset(("×", "+", "÷", "-", "plus", "minus", "time"))
_IDLE = ADVERBS | PLAIN_ADJECTIVES
_PARTICLES = frozenset(
    (
        "of",
        "at",
        "to",
        "for",
        "with",
        "as",
        "out",
        "from",
        "between",
        "in",
        "on",
        "up",
        "by",
        "against",
        "vs",
        "past",
    )
)
_LINKS = _IDLE | _PARTICLES | VALUE_VERBS | AUXILIARIES | CHANGE_VERBS | {":", "=", "(", "—", "than", "no"}
_BEYOND = frozenset(("than", "least", "above", "below", "under", "over", "past", "beyond", "≥", ">", "<"))
_PERIODS = frozenset(("day", "encounter", "fight", "round", "turn", "rest", "session", "scene"))
_LONGEST_STRETCH = 24
_LONGEST_GAP = 11


class Frame(NamedTuple):
    start: int  # the token after the number before it, or the first of its clause
    after: tuple[str, ...]  # the words that follow; "a", "each" and "every" are PER
    relation: Relation
    end: str = ""  # "low" or "high", in "from 60 to 150"

    @property
    def is_bare(self) -> bool:
        """Does no noun follow it?"""
        return not self.after or (self.after[0] in FUNCTION_WORDS and self.after[:1] != (PER,))


ALONE = Frame(0, (), "is")  # of a number with no words about it


def read_frame(tokens: Sequence[str], at: int, text: str, end: int, naming: Container[int]) -> Frame:
    """The number is `tokens[at]` and ends at `text[end]`. Those in `naming` are names, as "level 9" is."""
    start, limit = at, max(0, at - _LONGEST_STRETCH)
    while start > limit:
        token = tokens[start - 1]
        if token in CLAUSE_ENDS or (token == NUMBER and start - 1 not in naming):
            break
        start -= 1
    side = ""
    if at > 1 and tokens[at - 2] == NUMBER and _opens_range(tokens, at - 2):
        side = "high"
    elif _opens_range(tokens, at) and (joined := _JOINED_TO.match(text, end)):
        side, end = "low", joined.end()
    after, is_change = _following(text, end)
    return Frame(start, after, _relation(tokens, start, at, after, is_change), side)


def _opens_range(tokens: Sequence[str], at: int) -> bool:
    return (
        at + 2 < len(tokens)
        and tokens[at + 2] == NUMBER
        and (tokens[at + 1] == "to" or (tokens[at + 1] == "and" and tokens[at - 1] == "between"))
    )


def _following(text: str, end: int) -> tuple[tuple[str, ...], bool]:
    found = _FOLLOWING.match(text, end)
    if found is None:
        return (), False
    words = found[0].lower().replace("'s", "").replace("-", " ").split()
    if words[0] in _ARTICLES:
        return (), False
    is_change = not _COMPARATIVES.isdisjoint(words[:2]) and words[0] != "or"
    if words[0] in ("point", "points") and words[1:2] == ["of"]:
        words = words[2:]
    after = [
        PER if word in _RATES else stem(word)
        for word in words
        if word not in _ARTICLES and not (is_change and word in _COMPARATIVES)
    ]
    return () if after == [PER] else tuple(after), is_change


def _relation(
    tokens: Sequence[str], start: int, at: int, after: tuple[str, ...], is_change: bool
) -> Relation:
    if (at and tokens[at - 1] in _OPERATORS) or (at + 1 < len(tokens) and tokens[at + 1] in _OPERATORS):
        return "term"
    if at + 2 < len(tokens) and tokens[at + 1] == "/" and tokens[at + 2] in _PERIODS:
        return "term"
    last = at - 1
    while last >= start and tokens[last] in _IDLE:
        last -= 1
    near = tokens[max(start, last - 3) : last + 1]
    word = near[-1] if near else ""
    if word in ("most", "≤") or near[-2:] in (["up", "to"], ["much", "as"], ["far", "as"], ["many", "as"]):
        return "at most"
    if word in _BEYOND and not (word == "over" and at - last > 1):
        is_denied = not {"no", "not", "cannot", "never"}.isdisjoint(tokens[start:at])
        return "at most" if is_denied and word not in ("least", "below", "under") else "beyond"
    if "or" in after[:2] and not {"more", "less", "fewer", "higher", "lower"}.isdisjoint(after[:3]):
        return "beyond"
    is_taken = "off" in after[:2] or (word == "take" and after[:1] == ("from",) and after[1:2] != ("it",))
    if is_change or is_taken or word in CHANGE_VERBS or word in ("by", "further", "extra", "another"):
        return "change"
    return "is"


def tie(tokens: Sequence[str], label_end: int, at: int, names: Container[int]) -> int:
    """How firmly the label that stops before `label_end` holds the number at `at`."""
    gap = [tokens[index] for index in range(label_end, at) if index not in names]
    if not gap or gap == [":"]:
        return ADJACENT if at - label_end < 2 else LINKED
    if _LINKS.issuperset(gap) or gap == [",", "at"]:
        return LINKED
    # "The toll for anyone who crosses at night is 3", but not "the toll keeper has 3".
    is_head = gap[0] in FUNCTION_WORDS or gap[0] in VERBS or gap[0] == ","
    is_led = not _LINKS.isdisjoint(gap[-1:]) and not VERBS.isdisjoint(gap[-4:])
    return LOOSE if is_head and is_led and len(gap) <= _LONGEST_GAP else UNTIED
