"""A sentence ends in a colon, and what it announces is not there.

## Why it matters

The list or table was cut, or was lost when the text was copied, and its rules went with it.

## Example

    A scout has the following benefits:

    ## Soldiers

This is a warning. A lead-in is also empty when the next paragraph is plainly the next entry of the
same kind. A list, a table, a subsection or any other paragraph counts as what it announced. So does
the next heading, if it shares a word with the lead-in or stands directly above a list or table.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.document.structure import Block, ListBlock, Section, Table
from terhia_lint.document.text import Text
from terhia_lint.language.words import keywords
from terhia_lint.rulebook import Rulebook

_OPENING_WORDS = 4
_ICON = re.compile(r"(?<!\w):[\w+-][\w +-]*:$")  # such as :game_die:


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    for book in rulebook.books:
        sections = book.document.sections
        for section, following in zip(sections, [*sections[1:], None], strict=True):
            if any(text.plain.endswith(":") for text in section.texts):
                for text in _empty_lead_ins(section, following):
                    start = text.sentence(len(text.plain) - 1)[0]
                    message = "nothing follows this lead-in; add what it announces, or remove it"
                    yield Diagnostic("warning", text.span(start), message, found=text.plain[start:])


def _empty_lead_ins(section: Section, following: Section | None) -> Iterator[Text]:
    blocks = section.blocks
    openings = Counter(_opening(block) for block in blocks if isinstance(block, Text) and _leads_in(block))
    after_empty = False
    for block, below in zip_longest(blocks, blocks[1:]):
        ends_section = below is None and not section.children
        if ends_section and isinstance(block, Text) and _is_captioned(block, following):
            continue
        if isinstance(block, Text) and _leads_in(block):
            after_empty = ends_section or _is_next_entry(block, below, openings, after_empty)
            yield from [block] if after_empty else []
            continue
        after_empty = False
        if isinstance(block, ListBlock):
            yield from _empty_items(block, ends_section)
        elif isinstance(block, Table):
            # A cell may also lead into the cell beside it.
            yield from (row.cells[-1] for row in block.rows if _announces(row.cells[-1]))


def _is_captioned(text: Text, following: Section | None) -> bool:
    """Is the next heading only the caption of what is announced? Converted books give it any level."""
    if following is None:
        return False
    words = keywords(text.plain[text.sentence(len(text.plain) - 1)[0] :][-80:])
    bold = any(mark.end >= len(text.plain) - 1 for mark in text.marked("bold"))
    if bold or "example" in words or words & keywords(following.title) - keywords(text.section.title):
        return True
    first = following.blocks[0] if following.blocks else None
    # A list or table with no word of its own before it.
    return following.level >= text.section.level and isinstance(first, ListBlock | Table)


def _is_label(text: Text) -> bool:
    return bool(text.lead) and text.lead == text.plain.rstrip(".: ")


def _empty_items(block: ListBlock, ends_section: bool) -> Iterator[Text]:
    for item, below in zip_longest(block.items, block.items[1:]):
        # A list that lost its indentation has its members as the next items.
        parted = below is not None and (below.depth < item.depth or _announces(below.text))
        if _announces(item.text) and (
            ends_section if below is None else parted and below.depth <= item.depth
        ):
            yield item.text


def _is_next_entry(text: Text, below: Block | None, openings: Counter[str], after_empty: bool) -> bool:
    from terhia_lint.document.terms import opening_term

    if not isinstance(below, Text) or (_is_label(below) and not text.lead):
        return False
    if opening_term(below):
        return opening_term(text) is not None and (after_empty or _end_alike(text, below))
    parallel = (_announces(text) and _announces(below)) or _end_alike(text, below)
    return parallel or (_announces(text) and openings[_opening(below)] > _leads_in(below))


def _leads_in(text: Text) -> bool:
    if not text.plain.endswith(":") or _ICON.search(text.plain[-80:]):
        return False
    return any(map(str.isalpha, text.plain))


def _announces(text: Text) -> bool:
    return text.plain.endswith(":") and "follow" in text.plain[-80:].rpartition(". ")[2]


def _end_alike(text: Text, below: Text) -> bool:
    return text.plain.rpartition(" ")[2] == below.plain.rpartition(" ")[2]


def _opening(text: Text) -> str:
    return " ".join(text.plain.split(" ", _OPENING_WORDS)[:_OPENING_WORDS])
