"""Headings that carry no `#`: a bold line, or in plain text a short line that stands alone."""

import re

from terhia_lint.document.sections import NUMBERED
from terhia_lint.document.structure import Block, ListBlock
from terhia_lint.document.text import Text

_LONGEST_TITLE = 10  # words
_DEEPEST = 6
# A sentence, a formula or a line of a stat block.
_RULES_TEXT = r"[.!?] [A-Z].* |[·=|+→]|\dd\d|\d$"
_HARMLESS = r"\bv?\d+\.\d+$|\bvs\."
_Blocks = list[tuple[int, Block]]


def with_plain_headings(blocks: _Blocks, lines: list[str], *, plain: bool) -> _Blocks:
    """Give a level to the blocks that are headings by their shape. `plain` means that no line has a `#`."""
    # A marked title alone says nothing of how the other headings are written.
    unmarked = sum(level > 0 for level, _ in blocks) < 2
    taken = {_number(block) for level, block in blocks if level and isinstance(block, Text)}
    found: _Blocks = []
    outer = 0  # the level of the last heading that had a number, a `#` or an underline
    levels: dict[str, int] = {}
    for index, (level, block) in enumerate(blocks):
        if not level and index + 1 < len(blocks) and (text := _candidate(block, lines, unmarked)):
            number = _number(text)
            looks_it = _is_bold(text) or (plain and _is_title(text, number, lines))
            if unmarked and looks_it and _in_sequence(number, levels):
                level = _level(number, levels, outer) if found or number else 1
            elif _is_bold(text) and "." in number and number not in taken and _parent(number) in levels:
                level = _level(number, levels, outer)
            if level:
                text.kind, block = "heading", text
                outer = level if number or not found else outer
        else:
            outer = level or outer
        if level and isinstance(block, Text):
            levels[_number(block)] = level
        found.append((level, block))
    return found


def _candidate(block: Block, lines: list[str], unmarked: bool) -> Text | None:
    if isinstance(block, Text):
        fits = (unmarked or _is_bold(block)) and "\n" not in block.raw
        return block if fits and not lines[block.line - 1].lstrip().startswith(">") else None
    # To Markdown, `2. Combat` is a list of one item.
    if (
        unmarked
        and isinstance(block, ListBlock)
        and len(block.items) == 1
        and block.items[0].number is not None
    ):
        item, line = block.items[0].text, lines[block.line - 1]
        if "\n" not in item.raw and line[:1].isdigit():
            return Text(item.path, "paragraph", [(item.line, 0, line[: line.find(item.raw) + len(item.raw)])])
    return None


def _is_bold(text: Text) -> bool:
    whole = bool(text.marks) and text.marks[0][:3] == ("bold", 0, len(text.plain))
    return whole and len(text.plain) < 150 and not text.plain.endswith((".", ":", ",", ";"))


def _is_title(text: Text, number: str, lines: list[str]) -> bool:
    title = text.plain[len(number) :].lstrip("§.):-— ") if number else text.plain
    if not (title[:1].isupper() or (number.istitle() and not title)) or title.endswith(tuple(".,;:!")):
        return False
    # `4.2` or `Appendix A` is a strong sign, and leaves more freedom to the words after it.
    if number and not number.isdigit():
        if len(title.split()) > 2 * _LONGEST_TITLE:
            return False
    elif len(title.split()) > _LONGEST_TITLE or re.search(_RULES_TEXT, re.sub(_HARMLESS, "", title)):
        return False
    above, below = lines[text.line - 2] if text.line > 1 else "", lines[min(text.line, len(lines) - 1)]
    if not above.strip() and not below.strip():
        return True
    # Without blank lines around it, only its shortness beside a paragraph sets it apart.
    return (not above.strip() or above.rstrip()[-1] in ".!?)|") and len(below) > 2 * len(title)


def _number(text: Text) -> str:
    match = NUMBERED.match(text.folded)
    return match["number"] if match else ""


def _parent(number: str) -> str:
    return number.rpartition(".")[0]


def _in_sequence(number: str, levels: dict[str, int]) -> bool:
    """`40 Gold` is no chapter, unless the chapters have come that far."""
    return (
        not number.isdigit()
        or int(number) < 3
        or any(str(int(number) - gap) in levels for gap in (0, 1, 2, 3))
    )


def _level(number: str, levels: dict[str, int], outer: int) -> int:
    if not number:
        return min(max(outer, 1) + 1, _DEEPEST)
    if number[0].isalpha() and " " in number:  # a Part, Chapter or Appendix
        return 2
    return min(levels.get(_parent(number), 1 + number.count(".")) + 1 if "." in number else 2, _DEEPEST)
