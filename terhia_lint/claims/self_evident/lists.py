"""A count that introduces a list: "Four pressures: a, b, c, d", or "three things:" above three items."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction

from terhia_lint.claims.records import Reading
from terhia_lint.claims.self_evident.list_items import Listed, block_items, inline_items
from terhia_lint.document.text import Text
from terhia_lint.language.sentences import SENTENCE_ENDS
from terhia_lint.language.tokens import NUMBER
from terhia_lint.language.words import STOP_WORDS, stem, stems
from terhia_lint.model.figures import Figure, written_like
from terhia_lint.model.passages import Group, Passage

_COUNTED = re.compile(r"(?: [A-Za-z-]+){0,2} (?P<noun>[A-Za-z][\w-]*s)\b")
_FIRST_COUNTED = re.compile(r"(?: [A-Za-z-]+){0,2}? (?P<noun>[A-Za-z][\w-]*[^\Wsu]s)\b")
_WORDS = re.compile(r"\w+")  # `d20s` is one
_OTHER_LIST = re.compile(r"\b(?:following|these|below|of|from|either|including|such as|like|example)\b")
_MOST_LINKED = 12


def _words(words: str) -> frozenset[str]:
    return frozenset(stems(words))


# Before a count, these make it a bound, an amount or a label.
_NOT_A_COUNT = _words(
    """to least most for any of first last than or other about after within every by at over under per top
    spend cost pay lose deal level tier rank round turn page rule step chapter roll another next only"""
)
# These take so many from a list that may be longer.
_TAKING = _words(
    """choose chooses chosen pick take gain select learn know get receive draw buy add make create use start
    begin mark keep play assign raise increase improve name answer ask proficient proficiency need require"""
)
# What holds under a condition is no count of it: "With 3 wounds: limp, bleed".
_CONDITIONS = _words("if when whenever once unless while until on at with after upon for every each")
# Before a count that has more words after its noun, one of these must say that the things exist.
_EXISTING = _words("are is has have into these all following of in offers")
_UNITS = _words(
    """seconds minutes hours days nights weeks months years rounds turns watches times squares hexes spaces
    inches feet foot yards miles metres meters kilometres kilometers leagues paces degrees pounds ounces tons
    kilograms grams litres liters gallons points coins credits dollars hits successes failures players years
    is has as was less plus minus"""
)


def check_list_counts(passage: Passage) -> Iterator[Reading]:
    text = passage.text
    if ":" not in passage.tokens or text.kind in ("code", "heading"):
        return
    for group in passage.groups.values():
        figure = group.first
        if group.shape != "#" or not group.is_single or figure.places or figure.about:
            continue
        counted = _COUNTED.match(text.folded, figure.end) if 1 < figure.value.numerator < 100 else None
        listed = counted and inline_items(text, counted.end())
        if counted and not listed:
            counted = _FIRST_COUNTED.match(text.folded, figure.end)
            listed = block_items(text) if counted and _leads_in(passage, group, counted) else None
        if counted and listed and _is_count(passage, group, counted):
            yield from _judge(passage, group, counted["noun"], listed)


def _is_count(passage: Passage, group: Group, counted: re.Match[str]) -> bool:
    text, figure, words = passage.text, group.first, list(map(stem, _WORDS.findall(counted[0])))
    # "One of three boats: …" does count them.
    before = passage.tokens[max(0, group.at - 2) : group.at]
    if before and before[-1] in _NOT_A_COUNT and before != ["one", "of"]:
        return False
    if not _UNITS.isdisjoint(words) or not (STOP_WORDS - {"other", "more"}).isdisjoint(words):
        return False
    # In "Threat: 14 Likely Foes: …" the noun opens the next field.
    if (
        any(mark.start > figure.start for mark in text.marks_at(counted.start("noun")))
        and not figure.in_words
    ):
        return False
    # "Size 2 ships" are of a size.
    word = text.folded[max(0, figure.start - 30) : figure.start].rstrip().rpartition(" ")[2]
    is_labelled = word.istitle() and word.isalpha() and word not in ("The", "These", "All", "Its", "Your")
    return figure.in_words or not (is_labelled or (before[-1:] == [":"] and counted[0][1].isupper()))


def _leads_in(passage: Passage, group: Group, counted: re.Match[str]) -> bool:
    """Is it the count of whatever follows the text's closing colon?"""
    tokens = passage.tokens
    start, end = passage.bounds(group.at, SENTENCE_ENDS)
    if end < len(tokens) or tokens[-1] != ":" or end - group.at > 8:
        return False
    earlier = (passage.groups.get(at) for at in range(start, group.at))
    if any(other and other.is_single for other in earlier) or {NUMBER, ","} & {*tokens[group.at + 1 :]}:
        return False
    tail = passage.text.folded[counted.end() : -1].lower()
    if not tail:
        return True
    exists = group.at == start or tokens[group.at - 1] in _EXISTING
    return exists and not _OTHER_LIST.search(tail) and not re.search(r"\b(?:each|with|and|can|may)\b", tail)


def _judge(passage: Passage, group: Group, noun: str, listed: Listed) -> Iterator[Reading]:
    figure, count = group.first, listed.total
    items = tuple(Figure(*item, Fraction(place)) for place, item in enumerate(listed.items[:_MOST_LINKED], 1))
    note = f"the list {'adds up to' if count != len(listed.items) else 'has'} {count}"
    start = passage.bounds(group.at, SENTENCE_ENDS | {",", ";", ":"})[0]
    clause = passage.tokens[start : group.at]
    if clause and clause[0] in _CONDITIONS - {"each", "every"}:
        return
    if figure.value == count:
        yield Reading(figure, "agrees", "count", noun.capitalize(), note=note, peers=items)
        return
    is_choice = (listed.is_choice or not _TAKING.isdisjoint(clause[-4:])) and clause[-2:] != ["one", "of"]
    is_choice = is_choice and figure.value < count and count == len(listed.items)
    # A few of very many are examples, and a very long list is of something else.
    is_far = not count / 3 < figure.value < 3 * count
    if not (is_choice or is_far or figure.value in listed.might_be or _is_one_of_several(figure, noun)):
        right = written_like(figure, Fraction(count))
        yield Reading(figure, "disagrees", "count", noun.capitalize(), (), note, right, False, items)


def _is_one_of_several(figure: Figure, noun: str) -> bool:
    """`2 wounds: …` beside `3 wounds: …` labels a case."""
    own: Text = figure.text
    if figure.start > 0:
        return False
    label = re.compile(rf"\S+ {re.escape(noun[:-1])}s?:", re.IGNORECASE)
    texts = own.section.texts
    at = bisect_left(texts, own.line, key=lambda text: text.line)
    near = (text for text in texts[max(0, at - 12) : at + 13] if text is not own)
    return not figure.in_words or any(label.match(text.folded) for text in near)
