"""A changed number, with the labels that set it apart from its neighbours."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from math import sqrt
from typing import NamedTuple

from terhia_lint.document.text import Text
from terhia_lint.editions.labels import bare, lead_of, row_label, step_labels
from terhia_lint.editions.numbers import Number
from terhia_lint.editions.surroundings import Reader, nearest_word
from terhia_lint.editions.words import roots

_MOST_RIVALS = 40
_LONGEST_NAME = 6  # words
_NAME_PARTS = re.compile(r" [—·-] |: ")

Name = dict[str, float]  # each word's share of it; the rarer word has more


class Choice(NamedTuple):
    """One label out of several: this row and not those."""

    own: Name
    rivals: list[Name]


class Subject:
    """`number` stands in today's text, and `old` is what stood there.

    `earlier` gives the former value of every changed number, since copies still have those beside them.
    """

    def __init__(
        self, reader: Reader, number: Number, old: Number, earlier: dict[tuple[Text, int], Fraction]
    ) -> None:
        self.reader = reader
        self.number = number
        self.old = old
        self._earlier = earlier
        self.around = reader.surroundings(number)
        rarity = reader.vocabulary.rarity
        self.weights = {word: weight * rarity(word) for word, weight in self.around.words.items()}
        self.norm = sqrt(sum(weight**2 for weight in self.weights.values())) or 1
        self.entry = reader.entries.around(number.text.section)
        self.title = self._name(roots(bare((self.entry or number.text.section).title)))

    @cached_property
    def names(self) -> list[Name]:
        """What other places may call its entry, or its part of the entry."""
        text, entry = self.number.text, self.entry
        label = row_label(text.row, text) if text.row else None
        own = label.plain if label else lead_of(text)
        titles = [entry.title] if entry else []
        is_stock = entry is not None and self.reader.entries.is_stock(entry, own)
        # The last part of a stock label may be its own: "Resource — Fury".
        titles += _NAME_PARTS.split(bare(own))[is_stock:] + _NAME_PARTS.split(bare("".join(titles)))[:1]
        shared = {word for family in self.reader.families for word in family}
        worded = ([word for word in roots(bare(title)) if word not in shared] for title in titles)
        return [self._name(words) for words in worded if words]

    def values(self, number: Number) -> set[Fraction]:
        """As it was, and as it is."""
        return {number.value, self._earlier.get(number.place, number.value)}

    @cached_property
    def choices(self) -> dict[str, Choice]:
        text, found = self.number.text, {}
        if text.row and (label := row_label(text.row, text)):
            column = (row.cells[label.column] for row in text.row.table.rows if label.column < len(row.cells))
            found["row"] = self._choice(label.folded, [cell.folded for cell in column])
        elif lead := lead_of(text):
            found["row"] = self._choice(lead, map(lead_of, text.section.texts))
        if steps := step_labels(self.number):
            found["step"] = self._choice(steps.labels[self.number.step], steps.labels)
        elif self.around.before and (others := self._words_before_others()):
            found["step"] = self._choice(self.around.before, others, rooted=True)
        return {kind: choice for kind, choice in found.items() if choice.own}

    @cached_property
    def series(self) -> list[tuple[list[set[Fraction]], int]]:
        """The runs of values that it is one of, each with its index there."""
        runs = series_of(self.reader, self.number)
        return [([self.values(number) for number in run], at) for run, at in runs]

    def _words_before_others(self) -> list[str]:
        """`Skiff 50, Barge 120` labels each number by the word before it."""
        sides = (self.reader.sides(other)[0] for other in others_in_sentence(self.reader, self.number))
        return list(filter(None, map(nearest_word, sides)))

    def _choice(self, own: str, labels: Iterable[str], *, rooted: bool = False) -> Choice:
        mine, *others = (
            [label] if rooted else roots(bare(label))[:_LONGEST_NAME] for label in (own, *labels)
        )
        rivals = [rest for words in others if (rest := [word for word in words if word not in mine])]
        return Choice(self._name(mine), list(map(self._name, rivals[:_MOST_RIVALS])))

    def _name(self, words: Sequence[str]) -> Name:
        rarities = {word: self.reader.vocabulary.rarity(word) for word in words}
        return {word: rarity / sum(rarities.values()) for word, rarity in rarities.items()}


def others_in_sentence(reader: Reader, number: Number) -> list[Number]:
    start, end = number.text.sentence(number.figure.start)
    own = reader.numbers(number.text)
    return [other for other in own if start <= other.figure.start < end and other.bounds != number.bounds]


def series_of(reader: Reader, number: Number) -> list[tuple[list[Number], int]]:
    """Its ladder or range, its table's column and row, and the numbers of its sentence."""
    text = number.text
    own = reader.numbers(text)
    index = next((at for at, each in enumerate(own) if each.place == number.place), 0)
    start, end = text.sentence(number.figure.start)
    part = [figure.start for figure in number.steps[number.step]].index(number.figure.start)
    group = [each for each in own if each.bounds == number.bounds]
    runs = [group, [n for n in own if start <= n.figure.start < end and n.style == "figure"]]
    if len(group) > len(number.steps) > 1:
        runs.append(
            [n for n in group if [f.start for f in n.steps[n.step][part : part + 1]] == [n.figure.start]]
        )
    if text.row:
        at = text.row.table.rows.index(text.row)
        rows = text.row.table.rows[max(0, at - 8) : at + 9]
        column = [row.cells[text.column] for row in rows if text.column < len(row.cells)]
        for cells in (column, text.row.cells):
            runs.append([found[index] for cell in cells if len(found := reader.numbers(cell)) > index])
    places = ([each.place for each in run] for run in runs)
    return [
        (run, at.index(number.place))
        for run, at in zip(runs, places, strict=True)
        if number.place in at[:30] and run[1:]
    ]
