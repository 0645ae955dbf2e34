"""A text as tokens, where each number, range or ladder is one token."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import compress, count

from terhia_lint.document.text import Text
from terhia_lint.language.tokens import NUMBER, Numeral, read_tokens, tokenise
from terhia_lint.model.figures import Figure

_LONGEST_LADDER = 40
_LONGEST_SENTENCE = 150  # tokens on either side; the cap keeps a text without full stops linear
_LONGEST_RECOUNT = 1000  # characters
_MONTH = re.compile(r"(?:Jan|Febr)uary|March|April|May|June|July|August|October|(?:Sept|Nov|Dec)em|Sep\b")
_GLOSS = re.compile(r" \([\d,.]+\) / ")
_ABOUT = frozenset(("about", "~", "≈", "around", "roughly", "approximately", "nearly"))
_JOINTS = frozenset(("-", "×", "/", " / ", ", ", " · "))
_LIST_JOINTS = frozenset((", ", ", and ", ", or ", " and ", " · "))
_Steps = tuple[tuple[Figure, ...], ...]


class Group:
    """One number, or a ladder of them. A step has two figures when it is a range or a size."""

    __slots__ = ("at", "figures", "first", "is_single", "shape", "steps")

    def __init__(self, at: int, shape: str, steps: _Steps) -> None:
        self.at = at  # its index among the passage's tokens
        self.shape = shape
        self.steps = steps
        self.figures = steps[0] if len(steps) == 1 else tuple(figure for step in steps for figure in step)
        self.first = self.figures[0]
        self.is_single = len(self.figures) == 1


class Passage:
    __slots__ = ("_ends", "_gaps", "_masked", "groups", "text", "tokens")

    def __init__(self, text: Text, hidden: Sequence[tuple[int, int]] = ()) -> None:
        """`hidden` are the spans whose digits are not numbers, such as citations."""
        self.text = text
        self.groups: dict[int, Group] = {}
        self._masked = with_hidden(text.folded, hidden) if hidden else text.folded
        self._gaps = [(0, 0)]  # where each run of words starts: in the text, and among the tokens
        self._ends: dict[frozenset[str], list[int]] = {}
        self.tokens, numerals = read_tokens(self._masked)
        if numerals:
            self._group(numerals)

    def index_at(self, position: int) -> int:
        """The index of the token at `position` in the text."""
        gap = bisect_right(self._gaps, (position, len(self.tokens)))
        start, index = self._gaps[gap - 1]
        if position - start > _LONGEST_RECOUNT and (space := self._masked.rfind(" ", start, position)) > 0:
            # Later calls count on from here, which keeps one endless paragraph linear.
            start, index = space, index + len(tokenise(self._masked[start:space]))
            self._gaps.insert(gap, (start, index))
        return index + len(tokenise(self._masked[start:position]))

    def bounds(self, index: int, ends: frozenset[str]) -> tuple[int, int]:
        """The sentence, clause or segment around a token."""
        places = self._ends.get(ends)
        if places is None:
            inner = compress(count(), map(ends.__contains__, self.tokens))
            places = self._ends[ends] = [-1, *inner, len(self.tokens)]
        index = min(index, places[-1] - 1)
        at = bisect_left(places, index, 1)
        start, end = places[at - 1] + 1, places[at + (places[at] == index)]
        if end - start > _LONGEST_SENTENCE:
            return max(start, index - _LONGEST_SENTENCE), min(end, index + _LONGEST_SENTENCE)
        return start, end

    def _group(self, numerals: list[Numeral]) -> None:
        """Replace each run of joined numbers by one token."""
        words, masked, text = self.tokens, self._masked, self.text
        tokens = self.tokens = []
        taken = at = 0
        while at < len(numerals):
            start, end, (shape, value, form, places, in_words, dice) = numerals[at]
            found = words.index(NUMBER, taken)
            tokens += words[taken:found]
            taken = found + 1
            at += 1
            may_be_date = end - start == 4 or masked[end + 1 : end + 2].isupper()
            if may_be_date and shape == "#" and not in_words and _is_date(masked, start, end):
                self._gaps.append((end, len(tokens)))
                continue
            about = bool(tokens) and tokens[-1] in _ABOUT
            steps: _Steps = ((Figure(text, start, end, value, form, places, about, in_words, dice),),)
            glosses: list[Numeral] = []
            if at < len(numerals) and numerals[at][0] - end < 7 and not in_words:
                joined, glosses = _joined(masked, numerals, at - 1)
                if joined:
                    shape, steps = _steps(text, steps[0][0], joined)
                    for _ in range(len(joined) + len(glosses)):
                        taken = words.index(NUMBER, taken) + 1
                        at += 1
            self.groups[len(tokens)] = Group(len(tokens), shape, steps)
            tokens.append(NUMBER)
            for gloss in glosses:
                self.groups[len(tokens) + 1] = Group(
                    len(tokens) + 1, gloss[2].shape, ((_figure(text, gloss, False),),)
                )
                tokens += ("(", NUMBER, ")")
            self._gaps.append((numerals[at - 1][1], len(tokens)))
        tokens += words[taken:]


def with_hidden(text: str, hidden: Sequence[tuple[int, int]]) -> str:
    pieces: list[str] = []
    position = 0
    for start, end in sorted(hidden):
        if start >= position:
            pieces += (text[position:start], "§".ljust(end - start)[: end - start])
            position = end
    return "".join(pieces) + text[position:]


def _is_date(masked: str, start: int, end: int) -> bool:
    """A day before a month, or a year after one, dates the book and is no figure of the game."""
    if end - start == 4:
        return bool(_MONTH.match(masked, masked.rfind(" ", 0, max(0, start - 1)) + 1))
    return bool(_MONTH.match(masked, end + 1))


def _figure(text: Text, numeral: Numeral, about: bool) -> Figure:
    start, end, (_, value, form, places, in_words, dice) = numeral
    return Figure(text, start, end, value, form, places, about, in_words, dice)


def _joined(masked: str, numerals: list[Numeral], at: int) -> tuple[list[tuple[str, Numeral]], list[Numeral]]:
    """The numbers that continue a range, size or ladder, each with what joins it on.

    The `(120)` of `100 (120) / 280` is a gloss, which is set aside so that the ladder holds together.
    """
    joined: list[tuple[str, Numeral]] = []
    glosses: list[Numeral] = []
    shapes = numerals[at][2].shape, numerals[at][2].shape + "%"
    while at + 1 < len(numerals) and len(joined) < _LONGEST_LADDER:
        end = numerals[at][1]
        glossed = at + 2 < len(numerals) and bool(_GLOSS.fullmatch(masked, end, numerals[at + 2][0]))
        following = numerals[at + 1 + glossed]
        joint = " / " if glossed else masked[end : following[0]]
        in_list = bool(joined) and joined[-1][0] in _LIST_JOINTS
        allowed = _LIST_JOINTS if in_list else _JOINTS - _LIST_JOINTS if joined else _JOINTS
        if joint not in allowed or following[2].in_words or following[2].shape not in shapes:
            break
        joined.append((joint, following))
        glosses += numerals[at + 1 : at + 1 + glossed]
        at += 1 + glossed
    if len(joined) == 1:
        joint, (_, end, _) = joined[0]
        # Two numbers make no list, and `a / b =` is a quotient.
        if joint in _LIST_JOINTS or (joint != "-" and masked.startswith((" =", " ≈"), end)):
            return [], []
    return joined, glosses


def _steps(text: Text, first: Figure, joined: list[tuple[str, Numeral]]) -> tuple[str, _Steps]:
    steps = [[first]]
    for joint, numeral in joined:
        if joint not in ("-", "×"):
            steps.append([])
        steps[-1].append(_figure(text, numeral, first.about))
    shape = "#×#" if joined[-1][0] == "×" else joined[-1][1][2].shape
    if len(steps) == 1 and len(steps[0]) > 2 and shape != "#×#":
        steps = [[figure] for figure in steps[0]]  # 3-2-1
    return shape, tuple(map(tuple, steps))
