"""The numbers that still say what a changed one used to, whatever they are about."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property

from terhia_lint.document.text import Text
from terhia_lint.editions.changes import Change
from terhia_lint.editions.numbers import Number, modifier_of, rewritten, spellings, with_dice
from terhia_lint.editions.surroundings import Reader


class Holders:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    @cached_property
    def texts(self) -> list[tuple[Text, str]]:
        """Each with its words in lower case. A setting book tells a story, unless it is the one edited."""
        books = self._reader.rulebook.books
        return [(text, text.folded.lower()) for book in books for text in book.document.texts]

    def of(self, change: Change) -> Iterator[Number]:
        old = change.old.figure
        if old.dice:
            yield from (n for n in self._numbers([f"d{old.dice[1]}"]) if _has_dice(n, change))
            if change.new.figure.dice != old.dice or not modifier_of(old):
                return
        value = Fraction(modifier_of(old)) if old.dice else old.value
        for number in self._numbers(spellings(value)):
            if number.figure.dice:
                if not old.dice and modifier_of(number.figure) == value != 0:
                    yield number._replace(style="modifier")
            elif number.value == value or (value < 0 and number.value == -value):
                yield number

    def _numbers(self, wanted: list[str]) -> Iterator[Number]:
        found = {text for spelling in wanted for text, lower in self.texts if spelling in lower}
        for text, lower in self.texts:
            if text in found or (
                not wanted
                and any(sign in lower for sign in (".", "half", "third", "quarter", "fifth", *"½⅓⅔¼¾"))
            ):
                yield from self._reader.numbers(text)


def _has_dice(number: Number, change: Change) -> bool:
    """A die that has changed its size may be rolled by the handful, and with any modifier."""
    old, new, dice = change.old.figure, change.new.figure, number.figure.dice
    if not (dice and old.dice) or dice[1] != old.dice[1]:
        return False
    if new.dice is None or modifier_of(old) != modifier_of(new):
        return number.amount == change.old.amount
    return dice[0] == old.dice[0] or old.dice[0] == new.dice[0] == 1


def brought_up_to_date(number: Number, change: Change) -> str | None:
    """What a holder should say."""
    old, new, figure = change.old.figure, change.new.figure, number.figure
    if number.style == "modifier":
        return None if new.dice else rewritten(number, new.value)
    if figure.dice:
        if not (old.dice and new.dice):
            return new.written
        count = new.dice[0] if figure.dice[0] == old.dice[0] else figure.dice[0]
        modifier = modifier_of(figure) + modifier_of(new) - modifier_of(old)
        return with_dice(figure, (count, new.dice[1]), modifier)
    if old.dice:
        return rewritten(number, Fraction(modifier_of(new)))
    if new.dice:
        return new.written
    return rewritten(number, abs(new.value) if old.value < 0 < number.value else new.value)
