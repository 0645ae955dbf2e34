"""A source file becomes a Document."""

import re
from collections.abc import Iterator

from terhia_lint import progress
from terhia_lint.document.headings import with_plain_headings
from terhia_lint.document.layout import read_layout
from terhia_lint.document.leaves import Leaf, leaves
from terhia_lint.document.limits import refuse_huge_tables, too_deep
from terhia_lint.document.outline import Run, read_outline
from terhia_lint.document.sections import build_sections
from terhia_lint.document.source import Source, split_lines
from terhia_lint.document.structure import Block, Document, Item, ListBlock, Table
from terhia_lint.document.text import Piece, Text, piece_of
from terhia_lint.document.visible import read_visible

_LINK_DEFINITION = re.compile(
    r"\[[^\[\]^][^\[\]]{0,200}\]:\s*(?:<[^<>]*+>|[^\s#/.]*+[#/.]\S++)(?:\s+\"[^\"]*\")?"
)


def parse(source: Source) -> Document:
    progress.begin(f"reading {source.path[-50:]}")
    lines = split_lines(source.text)
    refuse_huge_tables(source.path, lines)
    visible = read_visible(source.path, lines)
    layout = read_layout(visible.lines)
    blocks: list[tuple[int, Block]] = []
    items: list[Item] = []
    for part in read_outline(source.path, visible, layout):
        if not isinstance(part, list):
            blocks.append((0, part))
            items = []
            continue
        for leaf, text in _texts(source.path, part):
            if text and leaf.kind == "item":
                # Any other block interrupts a list, so that blocks stay in the order of the file.
                if not items or (leaf.level == 0 and (leaf.number is None) != (items[0].number is None)):
                    items = []
                    blocks.append((0, ListBlock(text.line, items)))
                items.append(Item(text, leaf.number, leaf.level))
                continue
            items = []
            if text:
                blocks.append((leaf.level, text))
    sections = build_sections(with_plain_headings(blocks, lines, plain=layout.plain), len(lines))
    texts = [text for section in sections for text in section.texts]
    tables = [block for _, block in blocks if isinstance(block, Table)]
    progress.begin("checking the books")
    return Document(source, lines, sections, texts, tables, visible.comments)


def _texts(path: str, run: Run) -> Iterator[tuple[Leaf, Text | None]]:
    found = leaves("\n".join([shape.marks for _, _, shape in run]))
    if found is None:
        raise too_deep(path, run[0][0])
    for leaf in found:
        pieces = [
            piece_of(number, line, max(0, shape.column - back))
            for (number, line, shape), back in zip(
                run[leaf.first : leaf.first + len(leaf.taken_back)], leaf.taken_back, strict=True
            )
        ]
        if leaf.kind == "heading":
            pieces[-1] = _unclosed(pieces[-1])
        elif pieces and pieces[0][2].startswith("["):
            pieces = [piece for piece in pieces if not _LINK_DEFINITION.fullmatch(piece[2])]
        yield leaf, Text(path, leaf.kind, pieces) if pieces and leaf.kind != "rule" else None


def _unclosed(piece: Piece) -> Piece:
    number, column, content = piece
    title = content.rstrip("#")
    return (number, column, title.rstrip()) if title[-1:].isspace() else piece
