"""Telling a new name from other new words."""

from collections.abc import Sequence, Set
from functools import lru_cache
from typing import NamedTuple

from terhia_lint.language.words import keywords, stems
from terhia_lint.pack.diff.matching import Pair
from terhia_lint.pack.diff.records import Swap
from terhia_lint.pack.diff.wording import swaps, terms
from terhia_lint.pack.records import Record

_MOST_COMPARISONS = 10_000


def pair_by_mentions(pairs: list[Pair], rewritten: Sequence[tuple[str, str]]) -> list[Pair]:
    """An entry that was rewritten as it was renamed is known by a passage that changed only its name."""
    gone = [old for old, new in pairs if old and not new]
    come = [new for old, new in pairs if new and not old]
    origin: dict[str, Record] = {}
    for old in gone if len(gone) * len(come) <= _MOST_COMPARISONS else ():
        naming = [pair for pair in rewritten if old["name"] in pair[0] and old["name"] not in pair[1]]
        for new in (new for new in come if new["id"] not in origin and new["section"] == old["section"]):
            if any(before.replace(old["name"], new["name"]) == after for before, after in naming):
                origin[new["id"]] = old
                break
    taken = {id(old) for old in origin.values()}
    left = [(old, new) for old, new in pairs if id(old) not in taken]
    return [(origin.get(new["id"], old) if new else old, new) for old, new in left]


class Renaming(NamedTuple):
    """Two names, in any case or number."""

    whole: Swap
    parts: frozenset[Swap]  # the words in which they differ
    words: frozenset[str]  # of the new one

    @classmethod
    def of(cls, old: str, new: str) -> "Renaming":
        return cls(_stemmed((old, new)), frozenset(map(_stemmed, swaps(old, new))), frozenset(keywords(new)))

    def explains(self, swap: Swap, around: Set[str]) -> bool:
        """Fire Bolt's becoming Ice Bolt explains no other fire that turned to ice."""
        stemmed = _stemmed(swap)
        return stemmed == self.whole or (stemmed in self.parts and self.words <= around)

    def is_within(self, old: str, new: str) -> bool:
        """Did this longer name change only where it holds the other?"""
        return all(self.explains(swap, keywords(new)) for swap in swaps(old, new) or [(old, new)])


@lru_cache(maxsize=64)
def _stemmed(swap: Swap) -> Swap:
    lost, gained = (terms(side.lower()) for side in swap)
    if {*lost[:1], *gained[:1]} == {"a", "an"}:
        lost, gained = lost[1:], gained[1:]
    before, after = (" ".join(stems(" ".join(side)) or side) for side in (lost, gained))
    return before, after
