"""The die that a roll table is rolled with: as its header names it, and as the words above it do."""

import re
from bisect import bisect_left
from typing import NamedTuple

from terhia_lint.claims.records import Reading
from terhia_lint.claims.self_evident.bands import Die
from terhia_lint.document.structure import Table
from terhia_lint.document.text import Text
from terhia_lint.language.dice import Dice, read_dice
from terhia_lint.language.words import has_words
from terhia_lint.model.figures import Figure

_ROLL_WORD = r"(?:roll(?:ed)?|result|dice|die)"
_DIE = r"(?P<die>\d{0,2}d(?:\d{1,4}\b|%))"
_HEADER = re.compile(rf"(?:{_ROLL_WORD}:? ){{0,2}}\(?{_DIE}\)?(?: {_ROLL_WORD}){{0,2}}:?", re.IGNORECASE)
_BARE_HEADER = re.compile(rf"(?:{_ROLL_WORD} ?){{0,2}}|#", re.IGNORECASE)
_ANY_DIE = re.compile(rf"\b{_DIE}", re.IGNORECASE)
# "Roll 1d4 times" and "roll 3d6 coins" roll an amount.
_TOLD_TO_ROLL = re.compile(
    rf"\broll(?:s|ing)? (?:an? |one |the )?{_DIE}"
    r"(?=[:.,]| (?:die )?(?:on|for|and (?:consult|check|look|refer|compare|use|read)|below|"
    r"to (?:determine|learn|see|find|decide|choose|discover|pick|select)|or (?:choose|pick))\b|$)",
    re.IGNORECASE,
)
_POINTS_DOWN = re.compile(r"\b(?:below|following|this (?:table|chart)|the (?:table|chart))\b", re.IGNORECASE)
_TABLE_NAME = re.compile(r"\bthe ((?:[A-Z][\w'-]* ){1,5})(?:[Tt]able|[Cc]hart)\b")
_AMOUNT = re.compile(r"\bhow (?:many|much|long|far)|\bnumber of|\b(?:then|if|times|instead)\b", re.IGNORECASE)
_MODIFIER = re.compile(
    r"(?<![\w)])[-+] ?\d|\d ?\+ ?\w|\b(?:add(?:s|ed|ing)?|plus|minus|subtract\w*|modifi\w+|bonus|penalty)\b",
    re.IGNORECASE,
)
_NEAR = 1000  # characters of a paragraph that may speak of the table beside it


class Named(NamedTuple):
    figure: Figure
    dice: Dice

    @property
    def die(self) -> Die:
        return Die(self.figure, self.dice.number, self.dice.number * self.dice.sides)


def die_in_header(cell: Text) -> Named | None:
    """`d6`, `Roll (2d6)`, `d% result`"""
    return _named(cell, _HEADER.fullmatch(cell.folded))


def is_bare_header(cell: Text | None) -> bool:
    """It is blank, or says no more than "Roll"."""
    return cell is None or bool(_BARE_HEADER.fullmatch(cell.folded))


def die_in_lead_in(table: Table) -> Named | None:
    """The die that the sentence right above the table tells the reader to roll on it."""
    above = _paragraph(table, -1)
    if above is None or not above.folded:
        return None
    start, end = above.sentence(len(above.folded) - 1)
    sentence = above.folded[start:end]
    told = _TOLD_TO_ROLL.search(above.folded, start, end)
    if not told or len(_ANY_DIE.findall(above.folded[-_NEAR:])) > 1 or _AMOUNT.search(sentence):
        return None
    # "On the Omens table" may send the reader to another.
    if name := _TABLE_NAME.search(sentence):
        titles = " ".join([table.section.title, *(cell.plain for cell in table.header)])
        return _named(above, told) if has_words(titles, name[1]) or "below" in sentence else None
    is_lead_in = sentence.endswith(":") or _POINTS_DOWN.search(sentence) or told.start() == 0
    return _named(above, told) if is_lead_in else None


def is_modified(table: Table) -> bool:
    """Do the paragraphs beside the table add anything to the roll?"""
    near = (_paragraph(table, offset) for offset in (-2, -1, 1))
    return any(text and _MODIFIER.search(text.folded[-_NEAR:]) for text in near)


def against_header(told: Named, header: Named) -> Reading | None:
    """A finding on the sentence, when its die cannot stand for the header's."""
    own, other = told.dice, header.dice
    digits = str(other.sides)
    # Two d6 make a d66, and two d10 a d100. "2d6" above a d6 table means two rolls.
    as_digits = len(digits) > 1 and (set(digits) == {str(own.sides)} or (own.sides, other.sides) == (10, 100))
    if as_digits or (own.sides == other.sides and other.number in (1, own.number)):
        return None
    note = f"the table below is for {header.figure.written}"
    return Reading(
        told.figure, "disagrees", "range", "The die", (), note, header.figure.written, False, (header.figure,)
    )


def _paragraph(table: Table, offset: int) -> Text | None:
    blocks = table.section.blocks
    at = bisect_left(blocks, table.line, key=lambda block: block.line) + offset
    block = blocks[at] if 0 <= at < len(blocks) else None
    return block if isinstance(block, Text) else None


def _named(text: Text, match: re.Match[str] | None) -> Named | None:
    dice = read_dice(match["die"]) if match else None
    if not match or not dice or dice.number < 1 or dice.sides < 2:
        return None
    return Named(Figure(text, *match.span("die"), dice.average, "dice", dice=dice[:2]), dice)
