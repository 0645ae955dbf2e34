"""Fair readings under which a sum that does not come out is still right."""

import re

from terhia_lint.claims.self_evident.expressions import Term, work
from terhia_lint.language.words import stems
from terhia_lint.model.passages import Group, Passage

_SLASHED = re.compile(r"\d/\d+ ?= ?$")
_LIMITED = frozenset(stems("maximum max minimum min cap capped limit limited least most"))
_ROUNDED = frozenset(stems("round rounded rounding fractions nearest"))
# A result in one of these units may have been converted from a smaller one.
_CONVERSIONS = {
    unit: sizes
    for units, sizes in (
        ("minute min", (10, 60)),
        ("hour hr", (6, 60, 3600)),
        ("day", (24,)),
        ("week", (7,)),
        ("year", (12, 52, 365)),
        ("feet foot ft", (12,)),
        ("yard", (3,)),
        ("mile", (1760, 5280)),
        ("m metre meter gp gold sp silver", (10, 100)),
        ("km kg ton tonne kilometre kilometer kilogram litre liter", (1000, 2000)),
    )
    for unit in units.split()
}


def is_excused(passage: Passage, result: Group, terms: list[Term], words: list[str]) -> bool:
    """Is there a fair way of reading it that makes it right?"""
    worked, printed = work(terms, rounded_wholes=False), result.first.value
    if worked is None or (
        worked.value < 0 <= printed
    ):  # a floor at nought, or the range of "1 - 3 = 2 wolves"
        return True
    # "Rank 1/2 = 100 marks" and "5/6 = 2 hits" say what a rank or a roll is worth.
    is_slashed = _SLASHED.search(passage.text.folded[max(0, result.first.start - 12) : result.first.start])
    if (
        is_slashed
        and len(terms) == 3
        and worked.value < 1
        and not result.first.places
        and result.shape == "#"
    ):
        return True
    after = passage.tokens[result.at + 1 : result.at + 6]
    if after and any(printed * size == worked.value for size in _CONVERSIONS.get(after[0], ())):
        return True
    if not _LIMITED.isdisjoint(after) or not _ROUNDED.isdisjoint(after[1:]) or after[:1] == ["rounded"]:
        return True
    if (result.first.about or not _ROUNDED.isdisjoint(words)) and abs(printed - worked.value) < 1:
        return True
    # Worked from left to right, as a player would say it.
    in_turn = terms[:1] + [term for at in range(1, len(terms), 2) for term in (*terms[at : at + 2], ")")]
    loose = "(" not in terms and work(["("] * (len(terms) // 2) + in_turn, rounded_wholes=False)
    return bool(loose and loose.value == printed)
