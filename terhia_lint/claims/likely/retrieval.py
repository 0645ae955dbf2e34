"""The few printed numbers that are worth a close look, by a rough count of the words that they share."""

from collections import defaultdict
from itertools import chain
from operator import itemgetter

from terhia_lint.claims.likely.asking import Asking
from terhia_lint.claims.likely.links import FACTORS, WHOLE
from terhia_lint.claims.likely.measures import Measures
from terhia_lint.claims.likely.precedents import Precedents
from terhia_lint.claims.likely.words import Worded

_MOST = 8
_MOST_FAR = 4  # of those whose value is far off, and can only be what a step starts from
_COMMON = 0.3  # the rarity of a word that is not worth looking up
SAME_PARAGRAPH = 1.1  # the worth of standing there
_LEAST_WORTH = 1.2
_MOST_HERE = 6


def likeliest(asking: Asking, precedents: Precedents, measures: Measures) -> list[tuple[Worded, float]]:
    """Each with its worth, the best first."""
    shape = asking.spoken.group.shape
    shapes, left = WHOLE if shape in WHOLE else frozenset((shape,)), {True: _MOST, False: _MOST_FAR}
    worths = _worth(asking, precedents, measures)
    worthy = [each for each in worths.items() if each[1] > _LEAST_WORTH]
    found = []
    for worded, worth in sorted(worthy, key=itemgetter(1), reverse=True):
        is_near = any(map(asking.is_near, worded.values))
        is_own = worded in asking.in_sentence
        if left[is_near] and worded.spoken.group.shape in shapes and not is_own:
            found.append((worded, worth))
            left[is_near] -= 1
            if not left[True]:
                break
    known = {worded for worded, _ in found}
    here = (each for each in _in_paragraph(asking, precedents) if each not in known)
    return found + [(each, worths[each]) for each in here if each.spoken.group.shape in shapes | FACTORS]


def _in_paragraph(asking: Asking, precedents: Precedents) -> list[Worded]:
    """The numbers that it follows most closely. A sentence often goes on from them in other words."""
    around = precedents.in_section(asking.text.section)
    here = (each for each in around if each.spoken.passage.text is asking.text)
    return [each for each in here if each.spoken.group.first.start < asking.extent[0]][-_MOST_HERE:]


def _worth(asking: Asking, precedents: Precedents, measures: Measures) -> dict[Worded, float]:
    worth: dict[Worded, float] = defaultdict(float)
    for worded in chain.from_iterable(map(precedents.in_section, asking.cited)):
        worth[worded] = 0.7
    for worded in precedents.in_section(asking.text.section):
        worth[worded] = SAME_PARAGRAPH if worded.spoken.passage.text is asking.text else 0.5
    for word in sorted(asking.sentence | asking.worded.owner):
        if (rarity := precedents.rarity[word]) > _COMMON:
            weight = rarity * rarity * (1.6 if word in asking.sentence else 0.8)
            for worded in precedents.near(word):
                worth[worded] += weight
    kindred = measures.with_kindred(asking.measure | asking.verb) | asking.sentence
    measured: set[Worded] = set()
    for words, weight in ((asking.measure, 1), (kindred - asking.measure, 0.5)):
        own = (worth.keys() & chain.from_iterable(map(precedents.measuring, words))) - measured
        for worded in own:
            worth[worded] += weight
        measured |= own
    return worth
