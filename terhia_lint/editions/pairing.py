"""Pairing the things of one edition with those of the next: by what is equal, then by what is alike."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence, Set
from typing import Generic, TypeVar

_T = TypeVar("_T", bound=Hashable)
_WORD = re.compile(r"[^\W\d_]+")
# Only the things that share one of an old thing's rarest words are compared with it, so the work is linear.
_RAREST = 6
_MOST_RIVALS = 40


def wording(text: str) -> frozenset[str]:
    """Numbers are left out, since they are what an edit changes."""
    return frozenset(_WORD.findall(text.lower()))


def overlap(one: Set[Hashable], other: Set[Hashable]) -> float:
    """From 0 for nothing in common to 1 for the same."""
    return 2 * len(one & other) / (len(one) + len(other)) if one or other else 1.0


class Pairing(Generic[_T]):
    """Each step sees only what the steps before it left, so the surest goes first."""

    def __init__(self, old: Iterable[_T], new: Iterable[_T]) -> None:
        self.old = dict.fromkeys(old)  # still unpaired, in order
        self.new = dict.fromkeys(new)
        self.forward: dict[_T, _T] = {}
        self.backward: dict[_T, _T] = {}

    def pair(self, old: _T, new: _T) -> None:
        del self.old[old], self.new[new]
        self.forward[old], self.backward[new] = new, old

    def by_key(
        self,
        key: Callable[[_T], Hashable],
        new_key: Callable[[_T], Hashable] | None = None,
        *,
        uneven: bool = False,
    ) -> None:
        """Pair in order those with the same key, if each side has as many. A key of None pairs nothing."""
        if not (self.old and self.new):
            return
        later = _grouped(self.new, new_key or key)
        for name, olds in _grouped(self.old, key).items():
            if name is not None and (uneven or len(olds) == len(later[name])):
                for old, new in zip(olds, later[name], strict=False):
                    self.pair(old, new)

    def by_likeness(
        self, words: Callable[[_T], Set[str]], least: float, bonus: Callable[[_T, _T], float] = lambda *_: 0
    ) -> None:
        """Pair those whose words overlap by `least`, the most alike first."""
        if not (self.old and self.new):
            return
        olds, news = list(self.old), list(self.new)
        new_words = list(map(words, news))
        holders: dict[str, list[int]] = defaultdict(list)
        for index, own in enumerate(new_words):
            for word in own:
                holders[word].append(index)
        scored = []
        for at, old in enumerate(olds):
            own = words(old)
            rarest = sorted(holders.keys() & own, key=lambda word: (len(holders[word]), word))[:_RAREST]
            for index in {index for word in rarest for index in holders[word][:_MOST_RIVALS]}:
                if (score := overlap(own, new_words[index]) + bonus(old, news[index])) >= least:
                    scored.append((-score, abs(at - index), at, index))
        for _, _, at, index in sorted(scored):
            if olds[at] in self.old and news[index] in self.new:
                self.pair(olds[at], news[index])

    def by_place(self, olds: Sequence[_T], news: Sequence[_T], fit: Callable[[_T, _T], bool]) -> None:
        """Pair each old thing with the new one that follows the same neighbour, if the two fit."""
        if not (self.old and self.new):
            return
        following = dict(zip([None, *news], news, strict=False))
        for before, old in zip([None, *olds], olds, strict=False):
            if old in self.old and (before is None or before in self.forward):
                new = following.get(None if before is None else self.forward[before])
                if new is not None and new in self.new and fit(old, new):
                    self.pair(old, new)


def _grouped(things: Iterable[_T], key: Callable[[_T], Hashable]) -> dict[Hashable, list[_T]]:
    groups: dict[Hashable, list[_T]] = defaultdict(list)
    for thing in things:
        groups[key(thing)].append(thing)
    return groups
