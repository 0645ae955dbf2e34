"""A count that introduces a list: "Four pressures: a, b, c, d", or "three things:" above three items."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction

from terhia_lint.claims.records import Reading
from terhia_lint.document.structure import ListBlock
from terhia_lint.document.text import Text
from terhia_lint.language.sentences import SENTENCE_ENDS
from terhia_lint.language.tokens import NUMBER
from terhia_lint.model.figures import Figure, written_like
from terhia_lint.model.passages import Group, Passage

_COUNTED = re.compile(r"(?: [A-Za-z-]+){0,2} (?P<noun>[A-Za-z][\w-]*s)\b")
_COLON_AND_ITEMS = re.compile(r"(?: \([^()]*\))?: (?P<items>[^.:;—]{1,400})(?:\.|$)")
_SEPARATOR = re.compile(r", (?:and |or )?| and | or | · ")
_LONGEST_ITEM = 4  # words; longer items are clauses, whose commas separate nothing
# Before a count, these make it a bound, a choice or an amount.
_NOT_A_COUNT = frozenset(
    ("to", "least", "most", "choose", "pick", "take", "gain", "spend", "for", "any", "of", "first", "last")
) | {
    "than",
    "or",
    "other",
    "about",
    "after",
    "within",
    "every",
    "cost",
    "level",
    "roll",
    "select",
    "by",
    "at",
}
_UNITS = frozenset(
    ("rounds", "turns", "days", "hours", "minutes", "squares", "points", "times", "is", "has", "as")
)


def check_list_counts(passage: Passage) -> Iterator[Reading]:
    text = passage.text
    if ":" not in passage.tokens or text.kind in ("code", "heading"):
        return
    for at, group in passage.groups.items():
        figure = group.first
        counted = _COUNTED.match(text.folded, figure.end) if group.shape == "#" and group.is_single else None
        if not counted or counted["noun"] in _UNITS or figure.places or not 1 < figure.value.numerator < 100:
            continue
        # "One of three boats: …" does count them.
        before = passage.tokens[max(0, at - 2) : at]
        if before and before[-1] in _NOT_A_COUNT and before != ["one", "of"]:
            continue
        if " per " in counted[0] or " a " in counted[0] or " of " in counted[0]:
            continue
        if (count := _inline_count(text, counted.end()) or _block_count(passage, group)) is not None:
            yield _judge(figure, counted["noun"], count)


def _inline_count(text: Text, at: int) -> int | None:
    match = _COLON_AND_ITEMS.match(text.folded, at)
    items = _SEPARATOR.split(re.sub(r" \([^()]*\)", "", match["items"])) if match else []
    if len(items) < 2 or any(
        len(item.split()) > _LONGEST_ITEM or re.search(r"[\d()]", item) for item in items
    ):
        return None
    # "Salt and pepper" may be one item, unless the "and" is the one that closes the list.
    inner = match["items"].rpartition(",")[0] if match else ""
    return None if " and " in inner or (match and match["items"].count(" and ") > 1) else len(items)


def _block_count(passage: Passage, group: Group) -> int | None:
    text, tokens = passage.text, passage.tokens
    start, end = passage.bounds(group.at, SENTENCE_ENDS)
    if text.kind != "paragraph" or end < len(tokens) or tokens[-1] != ":" or end - group.at > 8:
        return None
    others = [g for at, g in passage.groups.items() if start <= at and g is not group and g.is_single]
    if others or NUMBER in tokens[group.at + 1 :] or "," in tokens[group.at :]:
        return None
    blocks = text.section.blocks
    at = bisect_left(blocks, text.line, key=lambda block: block.line)
    following = blocks[at + 1 : at + 4]
    if not following or not isinstance(following[0], ListBlock):
        return None
    # A list that another block interrupts may go on after it.
    between = following[1] if len(following) == 3 and isinstance(following[2], ListBlock) else None
    if between and not (isinstance(between, Text) and between.plain.endswith(":")):
        return None
    return sum(item.depth == 0 for item in following[0].items)


def _judge(figure: Figure, noun: str, count: int) -> Reading:
    note = f"the list has {count}"
    if figure.value == count:
        return Reading(figure, "agrees", "count", noun.capitalize(), note=note)
    return Reading(
        figure,
        "disagrees",
        "count",
        noun.capitalize(),
        (),
        note,
        written_like(figure, Fraction(count)),
        False,
    )
