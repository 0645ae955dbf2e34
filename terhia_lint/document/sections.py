"""Headings divide a book's blocks into a tree of sections."""

import re

from terhia_lint.document.structure import Block, Fence, ListBlock, Section, Table
from terhia_lint.document.text import Text

NUMBERED = re.compile(
    r"(?:§ ?|(?:Section|Article|Rule) (?=\d))?(?P<number>\d{1,3}(?:\.\d{1,3})*|(?:[IVX]+|[A-Z])(?:\.\d{1,3})+"
    r"|(?:Part|Chapter|Appendix) (?:[IVX]+|\d{1,3}|[A-Z]))(?:[.):]?(?: [-—])? +|\.?$)"
)


def build_sections(blocks: list[tuple[int, Block]], last_line: int) -> list[Section]:
    """`blocks` pairs each heading with its level, and every other block with 0."""
    current = Section(0, "", "", None, 1, last_line, None)
    sections = [current]
    for level, block in blocks:
        if level and isinstance(block, Text):
            while current.level >= level and current.parent:
                current.end_line = block.line - 1
                current = current.parent
            numbered = NUMBERED.match(block.folded)
            number, title = (
                (numbered["number"], block.plain[numbered.end() :]) if numbered else ("", block.plain)
            )
            parent, current = (
                current,
                Section(level, number, title.strip(), block, block.line, last_line, current),
            )
            parent.children.append(current)
            sections.append(current)
        else:
            current.blocks.append(block)
        for text in block_texts(block):
            text.section = current
            current.texts.append(text)
    return sections


def block_texts(block: Block) -> list[Text]:
    if isinstance(block, Table):
        return block.header + [cell for row in block.rows for cell in row.cells]
    if isinstance(block, ListBlock):
        return [item.text for item in block.items]
    return block.lines if isinstance(block, Fence) else [block]
