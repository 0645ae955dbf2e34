"""The words round a number, for comparing it with numbers that no phrase names."""

from typing import NamedTuple

from terhia_lint.values.passages import CLAUSE_ENDS, NUMBER, SENTENCE_ENDS, VERSION, Group, Passage
from terhia_lint.words import STOP_WORDS

_WINDOW = 7  # words on each side
_SIGNALS = frozenset(("per", "each", "under", "up", "more"))  # stop words that still tell amounts apart
_NOISE = (STOP_WORDS - _SIGNALS) | {VERSION, "about", *",():—-/+×=→~≈§[]|_*"}


class Wording(NamedTuple):
    passage: Passage
    group: Group
    # The two nearest words on each side within the clause, nearest first.
    left: tuple[str, ...]
    right: tuple[str, ...]
    words: list[str]  # the passage's words, numbers and clause ends
    at: int  # its index among them

    @property
    def window(self) -> set[str]:
        """The words near it in its sentence."""
        near: set[str] = set()
        for side in (
            reversed(self.words[max(0, self.at - 2 * _WINDOW) : self.at]),
            self.words[self.at : self.at + 2 * _WINDOW],
        ):
            taken = 0
            for word in side:
                if word in SENTENCE_ENDS or taken == _WINDOW:
                    break
                if word.isalpha():
                    near.add(word)
                    taken += 1
        return near

    def same_numbers(self, other: "Wording") -> bool:
        return [f.value for f in self.group.figures] == [f.value for f in other.group.figures]


def read_wordings(passage: Passage) -> list[Wording]:
    words = [".", ".", *(token for token in passage.tokens if token not in _NOISE), ".", "."]
    found = []
    at = 0
    for group in passage.groups.values():
        at = words.index(NUMBER, at + 1)
        if group.first.in_words and group.shape != "#":
            continue
        left = _side(words[at - 1], words[at - 2])
        right = _side(words[at + 1], words[at + 2])
        if left or right:
            found.append(Wording(passage, group, left, right, words, at))
    return found


def _side(nearest: str, further: str) -> tuple[str, ...]:
    if nearest in CLAUSE_ENDS:
        return ()
    return (nearest,) if further in CLAUSE_ENDS else (nearest, further)
