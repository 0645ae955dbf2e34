"""A text as tokens, where each number, range or ladder is one token."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from terhia_lint.markdown.text import Text
from terhia_lint.values.figures import FRACTIONS, NUMERAL, WORD_VALUES, Printed, read_number
from terhia_lint.values.records import Figure
from terhia_lint.words import stem

NUMBER = "#"
VERSION = "v#"
SENTENCE_ENDS = frozenset(".!?")
CLAUSE_ENDS = SENTENCE_ENDS | {";", "·"}
SEGMENT_ENDS = CLAUSE_ENDS | {",", "(", ")", "—", ":"}

_MONTH = "January|February|March|April|May|June|July|August|September|October|November|December"
# "One" is far more often a pronoun or an article than a figure.
_NUMBER_WORDS = [word for word in (*WORD_VALUES, *FRACTIONS) if word.isalpha() and word != "one"]
_WORDS = "|".join(f"[{w[0]}{w[0].upper()}]{w[1:]}" for w in sorted(_NUMBER_WORDS, key=len, reverse=True))
_FIGURE = re.compile(
    r"(?<![\w#])(?=[-+±×÷\d½⅓⅔¼¾dvtTfFsSeEnNhHqQ])(?:"
    rf"(?P<version>v\d+(?:\.\d+)+)"
    rf"|(?P<label>\d{{1,2}} (?:{_MONTH})\b(?: \d{{4}})?|\d+(?:\.\d+){{2,}}|\d{{4}}-\d\d-\d\d)"
    rf"|(?<!\w\.){NUMERAL}(?!\w|\.\d)"
    rf"|(?:{_WORDS})(?:(?<=ty)-(?:one|two|three|four|five|six|seven|eight|nine))?\b)"
)
# Articles, possessives and the hyphens inside compounds leave an empty string, which is dropped.
_TOKEN = re.compile(r"(?:[Aa]n?|[Tt]he(?:ir)?|[Ii]ts|[Yy]our|'s)\b|-(?=[^\W\d])|([^\W\d_]\w*|[^\w\s\"'#])")
_GLOSS = re.compile(r" \([\d,.]+\)")
_ABOUT = frozenset(("about", "~", "≈", "around", "roughly", "approximately", "nearly"))
_LIST_JOINTS = (", ", ", and ", ", or ", " and ", " · ")


class Group(NamedTuple):
    """One number, or a ladder of them. A step has two figures when it is a range or a size."""

    at: int  # its index among the passage's tokens
    shape: str
    steps: tuple[tuple[Figure, ...], ...]

    @property
    def first(self) -> Figure:
        return self.steps[0][0]

    @property
    def is_single(self) -> bool:
        return len(self.steps) == 1 and len(self.steps[0]) == 1

    @property
    def figures(self) -> list[Figure]:
        return [figure for step in self.steps for figure in step]


def tokenise(text: str) -> list[str]:
    return list(map(stem, filter(None, _TOKEN.findall(text))))


class Passage:
    __slots__ = ("_gaps", "_masked", "groups", "text", "tokens")

    def __init__(self, text: Text, hidden: Sequence[tuple[int, int]] = ()) -> None:
        """`hidden` are the spans whose digits are not numbers, such as citations."""
        masked = text.folded
        if hidden:
            pieces: list[str] = []
            position = 0
            for start, end in sorted(hidden):
                if start >= position:
                    pieces += (masked[position:start], "§".ljust(end - start)[: end - start])
                    position = end
            masked = "".join(pieces) + masked[position:]
        self.text = text
        self.tokens: list[str] = []
        self.groups: dict[int, Group] = {}
        self._masked = masked
        self._gaps = [(0, 0)]  # where each run of words starts: in the text, and among the tokens
        self._read()

    def index_at(self, position: int) -> int:
        """The index of the token at `position` in the text."""
        start, index = self._gaps[bisect_right(self._gaps, (position, len(self.tokens))) - 1]
        return index + len(tokenise(self._masked[start:position]))

    def bounds(self, index: int, ends: frozenset[str]) -> tuple[int, int]:
        """The sentence, clause or segment around a token."""
        tokens = self.tokens
        start, end = index, index + 1
        # No real sentence is longer, and the cap keeps a text without full stops linear.
        earliest, latest = max(0, index - 150), min(len(tokens), index + 150)
        while start > earliest and tokens[start - 1] not in ends:
            start -= 1
        while end < latest and tokens[end] not in ends:
            end += 1
        return start, end

    def _read(self) -> None:
        masked, tokens = self._masked, self.tokens
        matches = list(_FIGURE.finditer(masked))
        glosses = self._lift_glosses(matches) if ") / " in masked else {}
        position = at = 0
        while at < len(matches):
            match = matches[at]
            if match.start() > position:
                tokens += map(stem, filter(None, _TOKEN.findall(masked, position, match.start())))
            if match.lastgroup:
                tokens += [VERSION] * (match.lastgroup == "version")
                at += 1
            else:
                first, at = at, self._add_group(matches, at)
                for gloss in filter(None, map(glosses.get, matches[first:at])) if glosses else ():
                    tokens.append("(")
                    self._add_group([gloss], 0)
                    tokens.append(")")
            position = matches[at - 1].end()
            self._gaps.append((position, len(tokens)))
        tokens += map(stem, filter(None, _TOKEN.findall(masked, position)))

    def _lift_glosses(self, matches: list[re.Match[str]]) -> dict[re.Match[str], re.Match[str]]:
        """Take the `(120)` out of `100 (120) / 280`, so that the ladder holds together."""
        glosses = {
            step: gloss
            for step, gloss, after in zip(matches, matches[1:], matches[2:], strict=False)
            if not gloss.lastgroup and self._masked[step.end() : after.start()] == f" ({gloss[0]}) / "
        }
        matches[:] = [match for match in matches if match not in glosses.values()]
        return glosses

    def _add_group(self, matches: list[re.Match[str]], at: int) -> int:
        """Add the group that starts with `matches[at]`, and return the index of the next match."""
        printed = read_number(matches[at][0])
        shape, about = printed.shape, bool(self.tokens) and self.tokens[-1] in _ABOUT
        steps = [[self._figure(matches[at], printed, about)]]
        for joint, match in _joined(self._masked, matches, at, printed):
            following = read_number(match[0])
            figure = self._figure(match, following, about)
            if joint in ("-", "×"):
                steps[-1].append(figure)
            else:
                steps.append([figure])
            shape = "#×#" if joint == "×" else following.shape
            at += 1
        if len(steps) == 1 and len(steps[0]) > 2 and shape != "#×#":
            steps = [[figure] for figure in steps[0]]  # 3-2-1
        self.groups[len(self.tokens)] = Group(len(self.tokens), shape, tuple(map(tuple, steps)))
        self.tokens.append(NUMBER)
        return at + 1

    def _figure(self, match: re.Match[str], printed: Printed, about: bool) -> Figure:
        _, value, form, places, in_words, dice = printed
        return Figure(self.text, match.start(), match.end(), value, form, places, about, in_words, dice)


def _joined(
    masked: str, matches: list[re.Match[str]], at: int, first: Printed
) -> list[tuple[str, re.Match[str]]]:
    """The numbers that continue a range, size or ladder, each with what joins it on."""
    joined: list[tuple[str, re.Match[str]]] = []
    while at + 1 < len(matches) and matches[at + 1].start() - matches[at].end() < 14 and len(joined) < 40:
        match = matches[at + 1]
        joint = masked[matches[at].end() : match.start()]
        joint = _GLOSS.sub("", joint) if joint.endswith(") / ") else joint
        if match.lastgroup or first.in_words or (following := read_number(match[0])).in_words:
            break
        in_list = bool(joined) and joined[-1][0] in _LIST_JOINTS
        fits = following.shape in (first.shape, first.shape + "%")
        if not fits or not (
            joint in _LIST_JOINTS if in_list else joint in ("-", "×", "/", " / ", ", ", " · ")
        ):
            break
        if joint in _LIST_JOINTS and joined and not in_list:
            break
        joined.append((joint, match))
        at += 1
    if len(joined) == 1:
        joint, match = joined[0]
        # Two numbers make no list, and `a / b =` is a quotient.
        if joint in _LIST_JOINTS or (joint != "-" and masked[match.end() : match.end() + 2] in (" =", " ≈")):
            return []
    return joined
