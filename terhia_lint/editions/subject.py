"""A changed number, with the labels that set it apart from its neighbours."""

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
from terhia_lint.model.passage_index import column_header

_MOST_RIVALS = 40
_LONGEST_NAME = 6  # words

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
        if text.row and text.column and (header := column_header(text)):
            found["column"] = self._choice(header.folded, [cell.folded for cell in text.row.table.header[1:]])
        if steps := step_labels(self.number):
            found["step"] = self._choice(steps.labels[self.number.step], steps.labels)
        elif self.around.before and (others := [before for before, _, _ in self.companions if before]):
            found["step"] = self._choice(self.around.before, others, rooted=True)
        return {kind: choice for kind, choice in found.items() if choice.own}

    @cached_property
    def companions(self) -> list[tuple[str, str, Number]]:
        """The other numbers of its sentence, each with the word before and after it."""
        return companions_of(self.reader, self.number)

    @cached_property
    def row_numbers(self) -> list[Number]:
        text = self.number.text
        cells = [cell for cell in text.row.cells if cell is not text] if text.row else []
        return [number for cell in cells for number in self.reader.numbers(cell)[:4]]

    @cached_property
    def series(self) -> list[tuple[list[set[Fraction]], int]]:
        """The runs of values that it is one of, each with its index there."""
        runs = series_of(self.reader, self.number)
        return [([self.values(number) for number in run], at) for run, at in runs]

    def _choice(self, own: str, labels: Iterable[str], *, rooted: bool = False) -> Choice:
        mine, *others = (
            [label] if rooted else roots(bare(label))[:_LONGEST_NAME] for label in (own, *labels)
        )
        rivals = [rest for words in others if (rest := [word for word in words if word not in mine])]
        return Choice(self._name(mine), list(map(self._name, rivals[:_MOST_RIVALS])))

    def _name(self, words: Sequence[str]) -> Name:
        rarities = {word: self.reader.vocabulary.rarity(word) for word in words}
        return {word: rarity / sum(rarities.values()) for word, rarity in rarities.items()}


def companions_of(reader: Reader, number: Number) -> list[tuple[str, str, Number]]:
    start, end = number.text.sentence(number.figure.start)
    others = [
        n for n in reader.numbers(number.text) if start <= n.figure.start < end and n.bounds != number.bounds
    ]
    others.sort(key=lambda other: abs(other.figure.start - number.figure.start))
    sides = ((reader.sides(other), other) for other in others[:10])
    return [(nearest_word(left), nearest_word(right), other) for (left, right), other in sides]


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
