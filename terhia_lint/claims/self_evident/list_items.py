"""The items of a list that follows a colon, in its sentence or on lines of their own."""

import re
from bisect import bisect_left
from itertools import pairwise, takewhile
from typing import NamedTuple

from terhia_lint.document.structure import Item, ListBlock
from terhia_lint.document.text import Excerpt, Text
from terhia_lint.language.numbers import WORD_VALUES

_COLON_AND_ITEMS = re.compile(r"(?: \([^()]{0,200}\))?: (?P<items>[^.:;—]{1,400})(?:\.(?!\.|\w)|$)")
_ASIDE = re.compile(r" \([^()]*\)")
_SEPARATOR = re.compile(r", (?:and |or )?| and | or | · ")
_UNCOUNTABLE = re.compile(
    r"[()/&+×…]|\b(?:etc|others?|more|so on|including|such as|like|twice|both|each|either|pair|rest|any)\b"
)
# After a comma, these open a remark and not an item.
_REMARK = re.compile(
    r"(?:which|who|where|when|as|with|in|but|if|for|all|plus|then|not|no\w*thing|depending|usually|respectively)\b"
)
_NAME = re.compile(r"[^:.(—,]{1,40}(?!\w)")
_QUANTITY = re.compile(rf"(?:\d{{1,2}}|{'|'.join(WORD_VALUES)})(?= |× )", re.IGNORECASE)
_SEVERAL = re.compile(r" and |[/&]|×\d|\d×|\btwice\b")
_LONGEST_ITEM = 4  # words; longer items are clauses, whose commas separate nothing
_LONGEST_SHARE = 6  # words of an item that opens with its own quantity


class Listed(NamedTuple):
    items: list[Excerpt]
    total: int  # how many there are, or the sum where each has a quantity
    might_be: range | tuple[int, ...] = ()  # other counts that a reader could fairly come to
    is_choice: bool = False


def inline_items(text: Text, at: int) -> Listed | None:
    match = _COLON_AND_ITEMS.match(text.folded, at)
    if not match:
        return None
    # Asides are blanked and not cut, so that each item keeps its place.
    words = _ASIDE.sub(lambda aside: "_" * len(aside[0]), match["items"])
    edges = [0, *(edge for separator in _SEPARATOR.finditer(words) for edge in separator.span()), len(words)]
    spans = list(zip(edges[::2], edges[1::2], strict=True))
    names = [words[start:end].rstrip("_") for start, end in spans]
    # "Salt and pepper" may be one item, unless the "and" is the one that closes the list.
    closings = words.count(" and ") + words.count(" or ")
    inner = words.rpartition(",")[0]
    if len(names) < 2 or closings > 1 or " and " in inner or " or " in inner or _UNCOUNTABLE.search(words):
        return None
    offset = match.start("items")
    items = [Excerpt(text, offset + s, offset + s + len(n)) for (s, _), n in zip(spans, names, strict=True)]
    quantities = list(map(_quantity, names))
    longest = max(len(name.split()) for name in names)
    if all(quantities) and longest <= _LONGEST_SHARE and " or " not in words:
        # Digits are as often scores: "three traits: 2 Wits, 1 Grit".
        in_words = all(name[0].isalpha() for name in names)
        return Listed(items, sum(quantities), (len(items),)) if in_words else None
    if any(quantities) or longest > _LONGEST_ITEM or re.search(r"\d", words):
        return None
    if any(map(_REMARK.match, names[1:])) and not _REMARK.match(names[0]):
        return None
    return Listed(items, len(items), is_choice=" or " in words)


def block_items(text: Text) -> Listed | None:
    """The list below a paragraph, or the one nested in an item."""
    listed = _nested(text) if text.kind == "item" else _following(text) if text.kind == "paragraph" else []
    own = [item for item in listed if item.depth == listed[0].depth]
    if len(own) < 2 or any(item.text.folded.lower().startswith(("or ", "…", "...", "etc")) for item in own):
        return None
    names = [name[0].rstrip() if (name := _NAME.match(item.text.folded)) else "" for item in own]
    items = [Excerpt(item.text, 0, len(name)) for item, name in zip(own, names, strict=True)]
    # "2 oars" is two things, and so is "Fire and ice". Nested items may be the ones that are meant.
    most = sum(_quantity(name) or 1 + bool(_SEVERAL.search(name) and len(name.split()) < 6) for name in names)
    leaves = 1 + sum(below.depth <= item.depth for item, below in pairwise(listed))
    might_be = (*range(len(own), min(most, 100) + 1), leaves, len(listed))
    return Listed(items, len(own), might_be, any(item.text.folded.endswith(" or") for item in own))


def _following(text: Text) -> list[Item]:
    blocks = text.section.blocks
    at = bisect_left(blocks, text.line, key=lambda block: block.line)
    following = blocks[at + 1 : at + 4]
    if not following or not isinstance(following[0], ListBlock):
        return []
    items = following[0].items
    own = list(takewhile(lambda item: item.depth >= items[0].depth, items))
    # A list that another block interrupts may go on after it.
    rest = following[1:]
    if len(own) == len(items) and any(isinstance(block, ListBlock) for block in rest):
        return own if isinstance(rest[0], Text) and rest[0].plain.endswith(":") else []
    return own


def _nested(text: Text) -> list[Item]:
    blocks = text.section.blocks
    block = blocks[bisect_left(blocks, text.line + 1, key=lambda block: block.line) - 1] if blocks else None
    if not isinstance(block, ListBlock):
        return []
    items = block.items
    at = end = bisect_left(items, text.line, key=lambda item: item.text.line)
    if at == len(items) or items[at].text is not text:
        return []
    while end + 1 < len(items) and items[end + 1].depth > items[at].depth:
        end += 1
    # A paragraph inside the nested list ends the block, and the list may go on after it.
    return items[at + 1 : end + 1] if end + 1 < len(items) or _ends_list(text, block) else []


def _ends_list(text: Text, block: ListBlock) -> bool:
    blocks = text.section.blocks
    at = bisect_left(blocks, block.line, key=lambda each: each.line)
    return not any(isinstance(each, ListBlock) and each.items[0].depth for each in blocks[at + 1 : at + 4])


def _quantity(name: str) -> int:
    match = _QUANTITY.match(name)
    return 0 if not match else int(match[0]) if match[0].isdecimal() else WORD_VALUES[match[0].lower()]
