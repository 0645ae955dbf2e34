"""The numbers that still say what a changed one used to, whatever they are about."""

from fractions import Fraction

from terhia_lint.editions.changes import Change
from terhia_lint.editions.numbers import Number, modifier_of, rewritten, spellings, with_dice
from terhia_lint.editions.search import Search, Spot
from terhia_lint.editions.surroundings import Reader


def spots_of(search: Search, change: Change) -> list[Spot]:
    """Where the old value seems to be written."""
    old = change.old.figure
    wanted = [f"d{old.dice[1]}"] if old.dice else spellings(old.value)
    if (modifier := _changed_modifier(change)) is not None:
        wanted += spellings(modifier)
    return [spot for spelling in wanted for spot in search.spelt(spelling)]


def holder_at(reader: Reader, spot: Spot, change: Change) -> Number | None:
    text, at = spot
    old = change.old.figure
    number = next((n for n in reader.numbers(text) if n.figure.start <= at < n.figure.end), None)
    if number is None:
        return None
    if number.figure.dice and old.dice:
        return number if _has_dice(number, change) else None
    value = _changed_modifier(change) if old.dice else old.value
    if number.figure.dice:
        return number._replace(style="modifier") if modifier_of(number.figure) == value != 0 else None
    return number if value is not None and number.value in (value, abs(value)) else None


def _changed_modifier(change: Change) -> Fraction | None:
    """The 4 of `2d6 + 4`, where the dice themselves are as they were."""
    old, new = change.old.figure, change.new.figure
    return Fraction(modifier_of(old)) if old.dice == new.dice and modifier_of(old) else None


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
