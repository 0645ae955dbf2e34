"""A changed number, with what is known of it before any other is compared with it."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from math import sqrt

from terhia_lint.document.structure import Section
from terhia_lint.document.text import Text
from terhia_lint.editions.labels import bare, lead_of, row_label
from terhia_lint.editions.numbers import Number
from terhia_lint.editions.owners import listed_names
from terhia_lint.editions.surroundings import Reader
from terhia_lint.editions.words import roots

_NAME_PARTS = re.compile(r" [—·-] |: ")

Name = dict[str, float]  # each word's share of it; the rarer word has more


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
        self.entry = _entry_of_row(reader, number.text) or reader.entries.around(number.text.section)
        self.listed_names = listed_names(number.text)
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
    def series(self) -> list[tuple[list[set[Fraction]], int]]:
        """The runs of values that it is one of, each with its index there."""
        runs = series_of(self.reader, self.number)
        return [([self.values(number) for number in run], at) for run, at in runs]

    def _name(self, words: Sequence[str]) -> Name:
        rarities = {word: self.reader.vocabulary.rarity(word) for word in words}
        return {word: rarity / sum(rarities.values()) for word, rarity in rarities.items()}


def _entry_of_row(reader: Reader, text: Text) -> Section | None:
    """A row of an index is about the entry that its label links to."""
    label = row_label(text.row, text) if text.row else None
    for reference in reader.rulebook.references_in.get(label, ()) if label else ():
        if label and (target := reference.target):
            for section in (target.section, *target.section.children[:1]):
                is_named = roots(bare(section.title)) == roots(bare(label.folded))
                if is_named and reader.entries.is_entry(section):
                    return section
    return None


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
