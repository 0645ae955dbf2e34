"""Cutting an entry's text into parts, and reading typed values from them without losing their place."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any

from terhia_lint.document.text import Text
from terhia_lint.language.dice import DICE, read_dice
from terhia_lint.language.numbers import DIGITS, WORD_VALUES, plain_number
from terhia_lint.language.sentences import sentence_starts
from terhia_lint.model.entities.records import UNREAD, Printed

# In a pattern, `#` stands for a number and `~` for a spaced dash of any length.
_NUMBER = rf"((?:(?<!\w)[+-])?(?<![\d.]){DIGITS}(?![\dOolI]))"
_DASH = r"(?: (?:—|--?) |—)"
_PADDING = " ·—;,:"
_LEADING = re.compile(rf"(?:[{_PADDING}.]|--? )+")
_BLANK = _PADDING + "-–"


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern.replace("#", _NUMBER).replace("~", _DASH))


@dataclass(slots=True, unsafe_hash=True)  # never changed; `frozen` would triple the cost of making one
class Part:
    """`text.plain[start:end]`. Patterns match its folded form, so the kind of dash saved does not matter."""

    text: Text
    start: int
    end: int

    def __bool__(self) -> bool:
        return bool(self.text.plain[self.start : self.end].strip(_BLANK))

    @property
    def plain(self) -> str:
        return self.text.plain[self.start : self.end]

    @property
    def folded(self) -> str:
        return self.text.folded[self.start : self.end]

    @property
    def prose(self) -> str | None:
        """The words, or None for an empty part or a lone dash."""
        return self.plain if self else None

    @property
    def name(self) -> str:
        """The words before any aside in brackets."""
        return self.before(r" [(\[]").plain.rstrip(". ")

    def cut(self, start: int, end: int | None = None) -> Part:
        """`start` and `end` count from the start of this part. Separators at either end are left out."""
        inner = self.text.folded[self.start : self.end][start:end]
        padding = _LEADING.match(inner)
        first = self.start + start + (padding.end() if padding else 0)
        return Part(self.text, first, max(first, self.start + start + len(inner.rstrip(_PADDING))))

    def has(self, words: tuple[str, ...]) -> bool:
        """Does it hold any of these letters? It is far quicker to ask than a pattern."""
        return any(map(self.text.folded[self.start : self.end].__contains__, words))

    def search(self, pattern: str) -> re.Match[str] | None:
        return _compiled(pattern).search(self.text.folded[self.start : self.end])

    def matches(self, pattern: str) -> Iterator[re.Match[str]]:
        return _compiled(pattern).finditer(self.folded)

    def group(self, pattern: str, index: int = 1) -> Part:
        match = self.search(pattern)
        return (
            self.cut(*match.span(index))
            if match and match[index]
            else Part(self.text, self.start, self.start)
        )

    def before(self, pattern: str) -> Part:
        """All of it, if the pattern is not there."""
        match = self.search(pattern)
        return self.cut(0, match.start()) if match else self

    def after(self, pattern: str) -> Part:
        """None of it, if the pattern is not there."""
        match = self.search(pattern)
        return self.cut(match.end()) if match else Part(self.text, self.start, self.start)

    def split(self, separator: str) -> list[Part]:
        """A separator inside round brackets does not split."""
        parts, start, depth = [], 0, 0
        for match in self.matches(rf"[()]|{separator}"):
            if match[0] in "()":
                depth = depth + 1 if match[0] == "(" else max(0, depth - 1)
            elif not depth:
                parts.append(self.cut(start, match.start()))
                start = match.end()
        return [part for part in (*parts, self.cut(start)) if part]

    def sentences(self) -> list[Part]:
        edges = [0, *sentence_starts(self.folded), None]
        return [part for start, end in pairwise(edges) if (part := self.cut(start or 0, end))]

    def marked(self, kind: str) -> list[Part]:
        return [
            Part(self.text, mark.start, mark.end)
            for mark in self.text.marked(kind)
            if self.start <= mark.start and mark.end <= self.end
        ]

    def runs(self, heads: list[Part]) -> Iterator[tuple[Part, Part]]:
        """Each of `heads` with what follows it, up to the next."""
        for head, end in zip(heads, [*(head.start for head in heads[1:]), self.end], strict=False):
            yield head, Part(self.text, head.end, end).cut(0)

    def number(self, pattern: str = "#", index: int = 1) -> Printed | None:
        match = self.search(pattern)
        if not match or not match[index]:
            return None
        start, end = match.span(index)
        return Printed(plain_number(match[index]), self.text, self.start + start, self.start + end)

    def integer(self, pattern: str = "#", index: int = 1) -> Printed | None:
        found = self.number(pattern, index)
        return found if found and isinstance(found.value, int) else None

    def count(self) -> Printed | None:
        """The first whole number, in digits or in words."""
        for match in self.matches(r"\b\w+\b"):
            value = (
                int(match[0]) if re.fullmatch("[0-9]{1,6}", match[0]) else WORD_VALUES.get(match[0].lower())
            )
            if value is not None:
                return Printed(value, self.text, self.start + match.start(), self.start + match.end())
        return None

    def pair(self, pattern: str, first: str, second: str) -> dict[str, Printed] | None:
        """Two integers by name. Where the pattern's second is optional and absent, it equals the first."""
        one = self.integer(pattern)
        return {first: one, second: self.integer(pattern, 2) or one} if one else None

    def range(self) -> dict[str, Printed] | None:
        return self.pair("#(?: ?- ?#)?", "min", "max")

    def dice(self) -> Printed | None:
        match = self.search(rf"(?<![^\W\d]){DICE}\b")
        return (
            printed_dice(self.text, self.start + match.start(), self.start + match.end()) if match else None
        )


def printed_dice(text: Text, start: int, end: int) -> Printed | None:
    dice = read_dice(text.folded[start:end])
    if dice is None:
        return None
    return Printed({"count": dice.number, "sides": dice.sides, "modifier": dice.modifier}, text, start, end)


def whole(text: Text) -> Part:
    return Part(text, 0, len(text.plain))


def body(text: Text) -> Part:
    """What follows the bold or italic words that open a text."""
    return whole(text).cut(text.marks[0].end if text.lead else 0)


def needed(value: Any) -> Any:
    """For a value that every entry of its kind has."""
    return UNREAD if value is None else value
