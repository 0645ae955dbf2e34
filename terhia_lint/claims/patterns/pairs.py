"""A number and the one in brackets after it, where the book's own majority shows that one gives the other."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from terhia_lint.claims.patterns.fields import PATTERN, label_of
from terhia_lint.claims.records import Reading
from terhia_lint.model.figures import Figure, written_like
from terhia_lint.model.passage_index import column_header
from terhia_lint.model.passages import Passage

_FEWEST_WITNESSES = 3  # places that give one score the same partner
_FEWEST_SCORES = 3
_SHARE_IN_LINE = Fraction(9, 10)
_CLOSED = re.compile(r"(?: ([A-Za-z]+))?\)")


class Pair(NamedTuple):
    family: Hashable  # the pairs of one family follow one rule, if any
    label: str
    score: Figure
    partner: Figure


def read_pairs(passages: Iterable[Passage]) -> list[Pair]:
    """`14 (+2)` alone in a cell, or after a label."""
    pairs = []
    for passage in passages:
        text, tokens = passage.text, passage.tokens
        for at, group in passage.groups.items() if len(passage.groups) > 1 and "(" in tokens else ():
            following = passage.groups.get(at + 2)
            if not (following and tokens[at + 1] == "(" and group.is_single and following.is_single):
                continue
            score, partner = group.first, following.first
            closed = _CLOSED.match(text.folded, partner.end)
            if not closed or score.form != "plain" or score.in_words or partner.dice or partner.in_words:
                continue
            header = column_header(text) if at == 0 else None
            word = tokens[at - 1 - (tokens[at - 1] == ":")] if at > 1 else tokens[0]
            label = header.plain if header else word
            if partner.form == "signed" and not closed[1] and label != "#":
                # The columns of a table share their rule, and so do the labels of a line.
                family: Hashable = (
                    tuple(c.plain for c in text.row.table.header) if header and text.row else ""
                )
                pairs.append(Pair(family, label, score, partner))
            elif closed[1] and label.isalpha():
                pairs.append(Pair(((label,), label_of(closed[1])), label, score, partner))
    return pairs


def check_pairs(pairs: Iterable[Pair]) -> Iterator[Reading]:
    families: dict[Hashable, list[Pair]] = defaultdict(list)
    for pair in pairs:
        families[pair.family].append(pair)
    for family in families.values():
        if len(family) > _FEWEST_WITNESSES * 2:
            yield from _check_family(family)


def _check_family(family: list[Pair]) -> Iterator[Reading]:
    seen: dict[Fraction, dict[Fraction, list[Pair]]] = defaultdict(lambda: defaultdict(list))
    for pair in family:
        seen[pair.score.value][pair.partner.value].append(pair)
    usual = {score: max(partners.values(), key=len) for score, partners in seen.items()}
    repeated = sorted(score for score, witnesses in usual.items() if len(witnesses) > 1)
    in_line: Counter[str] = Counter(pair.label for score in repeated for pair in usual[score])
    judged = Counter(pair.label for score in repeated for own in seen[score].values() for pair in own)
    steps = {(b > a) - (b < a) for a, b in pairwise(usual[score][0].partner.value for score in repeated)} - {
        0
    }
    if len(repeated) < _FEWEST_SCORES or len(steps) != 1 or in_line.total() < _SHARE_IN_LINE * judged.total():
        return
    for pair in family:
        # One label may follow a rule of its own.
        if 3 * in_line[pair.label] < 2 * judged[pair.label] or not in_line[pair.label]:
            continue
        witnesses = usual[pair.score.value]
        others = sum(map(len, seen[pair.score.value].values())) - len(witnesses)
        agrees = pair.partner.value == witnesses[0].partner.value
        # A pair that agrees is vouched for only if, changed, it would be reported.
        if len(witnesses) - agrees >= _FEWEST_WITNESSES * (others + agrees):
            yield from _against(pair, witnesses[witnesses[0] is pair], agrees)
        elif len(witnesses) == 1:
            at = bisect_left(repeated, pair.score.value)
            if 0 < at < len(repeated):
                yield from _between(pair, usual[repeated[at - 1]], usual[repeated[at]])


def _against(pair: Pair, witness: Pair, agrees: bool) -> Iterator[Reading]:
    note = f"elsewhere {witness.score.written} goes with {witness.partner.written}"
    if agrees:
        yield Reading(pair.partner, "agrees", PATTERN, note=note, peers=(witness.partner,))
    else:
        # The score may be the slip, so this is never certain.
        expected = written_like(pair.partner, witness.partner.value)
        yield Reading(pair.partner, "disagrees", PATTERN, "", (), note, expected, False, (witness.partner,))


def _between(pair: Pair, below: list[Pair], above: list[Pair]) -> Iterator[Reading]:
    """A score that stands only here has its partner between those of its neighbours."""
    low, high = sorted((below[0].partner.value, above[0].partner.value))
    if min(len(below), len(above)) >= _FEWEST_WITNESSES and not low <= pair.partner.value <= high:
        said = [f"{each.score.written} goes with {each.partner.written}" for each in (below[0], above[0])]
        note = f"it follows {pair.score.written}, and elsewhere {' and '.join(said)}"
        peers = below[0].partner, above[0].partner
        yield Reading(pair.partner, "disagrees", PATTERN, "", (), note, None, False, peers)
