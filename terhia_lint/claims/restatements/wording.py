"""The words round a number, for comparing it with numbers that no phrase names."""

from fractions import Fraction
from itertools import filterfalse

from terhia_lint.document.text import Text
from terhia_lint.language.sentences import SENTENCE_ENDS
from terhia_lint.language.tokens import CLAUSE_ENDS, NUMBER, VERSION
from terhia_lint.language.words import STOP_WORDS, has_words
from terhia_lint.model.passage_index import column_header
from terhia_lint.model.passages import Group, Passage

_WINDOW = 7  # words on each side
_SIGNALS = frozenset(("per", "each", "under", "up", "more"))  # stop words that still tell amounts apart
_NOISE = (STOP_WORDS - _SIGNALS) | {VERSION, "about", *",():—-/+×=→~≈§[]|_*"}
_SHORT_RULE = 120  # characters
_TWIN_CELLS = 5  # the likeness of the same row and column of a table in another book


class Wording:
    __slots__ = (
        "_at",
        "_others",
        "_window",
        "_words",
        "cell",
        "group",
        "keys",
        "left",
        "passage",
        "right",
        "values",
    )

    def __init__(
        self, passage: Passage, group: Group, words: list[str], at: int, cell: tuple[str, str] | None
    ) -> None:
        self.passage = passage
        self.group = group
        self.cell = cell  # the first words of its row label and column header
        self.values = [figure.value for figure in group.figures]
        # The two nearest words on each side within the clause, nearest first; "" past its end.
        left, right = words[at - 1], words[at + 1]
        self.left = (
            ("", "") if left in CLAUSE_ENDS else (left, "" if words[at - 2] in CLAUSE_ENDS else words[at - 2])
        )
        self.right = (
            ("", "")
            if right in CLAUSE_ENDS
            else (right, "" if words[at + 2] in CLAUSE_ENDS else words[at + 2])
        )
        self._words = words
        self._at = at
        self._window: set[str] | None = None
        self._others: dict[tuple[str, ...], set[tuple[Fraction, ...]]] | None = None
        # Wordings that share a key are worth comparing.
        kind = group.shape, len(group.steps), len(group.figures)
        self.keys: list[tuple[object, ...]] = [(kind, cell, self.left[0], None)] if cell else []
        if _is_short_rule(passage.text):
            self.keys.append((kind, passage.text.section.title.lower(), left, right))
        if group.first.in_words and not _is_topic(passage.text, words, at):
            return
        if self.left[0] and self.right[0]:
            self.keys.append((kind, left, right))
        if self.left[1]:
            self.keys.append((kind, self.left))
        if self.right[1]:
            self.keys.append((self.right, kind))

    @property
    def window(self) -> set[str]:
        """The words near it in its sentence."""
        if self._window is None:
            words, at = self._words, self._at
            self._window = near = set()
            for side in (words[max(0, at - 2 * _WINDOW) : at][::-1], words[at : at + 2 * _WINDOW]):
                near.update([*filter(str.isalpha, _until_sentence_end(side))][:_WINDOW])
        return self._window

    @property
    def sentence(self) -> str:
        text = self.passage.text
        return text.folded[slice(*text.sentence(self.group.first.start))]

    @property
    def other_numbers(self) -> dict[tuple[str, ...], set[tuple[Fraction, ...]]]:
        """The values of its sentence's other numbers, by the tokens on either side of each."""
        if self._others is None:
            passage, tokens = self.passage, self.passage.tokens
            self._others = {}
            for at in range(*passage.bounds(self.group.at, SENTENCE_ENDS)):
                if at != self.group.at and (group := passage.groups.get(at)):
                    place = *tokens[max(0, at - 1) : at], group.shape, *tokens[at + 1 : at + 2]
                    self._others.setdefault(place, set()).add(tuple(each.value for each in group.figures))
        return self._others

    def likeness(self, other: "Wording") -> int:
        """Shared words nearby; those next to the number, and each number that a ladder shares, count more."""
        score = len(self.window & other.window)
        score += 2 * (self.left[0] == other.left[0] and self.left[0].isalpha())
        score += 2 * (self.right[0] == other.right[0] and self.right[0].isalpha())
        if self.cell and self.cell == other.cell and self.passage.text.path != other.passage.text.path:
            score += _TWIN_CELLS
        return score + (0 if self.group.is_single else 2 * self.shared_numbers(other))

    def shared_numbers(self, other: "Wording") -> int:
        return sum(a == b for a, b in zip(self.values, other.values, strict=False))

    def sides_shared(self, other: "Wording") -> int:
        """2 when the same word stands on each side, 1 when the same two stand on one side, else 0."""
        if self.left[0] == other.left[0] and self.right[0] == other.right[0]:
            return 2
        left = self.left == other.left and self.left[1] and NUMBER not in self.left
        return int(bool(left or (self.right == other.right and self.right[1] and NUMBER not in self.right)))


def _until_sentence_end(words: list[str]) -> list[str]:
    for end in SENTENCE_ENDS.intersection(words):
        words = words[: words.index(end)] if end in words else words
    return words


def read_wordings(passage: Passage) -> list[Wording]:
    """Numbers in words are mostly turns of phrase, and are read only in short rules and topics."""
    words = [".", ".", *filterfalse(_NOISE.__contains__, passage.tokens), ".", "."]
    text, found, at = passage.text, [], 0
    header = column_header(text) if text.column else None
    cell = (
        (text.row.cells[0].plain.partition(" (")[0], header.plain.partition(" (")[0])
        if text.row and header
        else None
    )
    for group in passage.groups.values():
        at = words.index(NUMBER, at + 1)
        if group.first.in_words:
            is_read = group.shape == "#" and (_is_short_rule(text) or _is_topic(text, words, at))
        else:
            is_read = len(words) > 5
        if is_read:
            found.append(Wording(passage, group, words, at, cell))
    return found


def _is_short_rule(text: Text) -> bool:
    return text.kind in ("paragraph", "item") and len(text.folded) < _SHORT_RULE and text.folded[-1:] == "."


def _is_topic(text: Text, words: list[str], at: int) -> bool:
    """Does the heading name what it counts?"""
    following = filter(str.isalpha, words[at + 1 : at + 3])
    return text.kind != "heading" and any(has_words(text.section.title, word) for word in following)
