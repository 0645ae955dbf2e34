"""A source file becomes a Document."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

from terhia_lint.markdown.document import Block, Document, Fence, Item, ListBlock
from terhia_lint.markdown.outline import Outline, read_outline
from terhia_lint.markdown.sections import build_sections
from terhia_lint.markdown.source import Source, split_lines
from terhia_lint.markdown.text import Piece, Text

_HEADING_MARKS = re.compile(r"[^#]*#+\s*")


def parse(source: Source) -> Document:
    lines = split_lines(source.text)
    outline = read_outline(source.path, lines)
    sections = build_sections(_blocks(source.path, outline), len(lines))
    texts = [text for section in sections for text in section.texts]
    return Document(source, lines, sections, texts, list(outline.tables.values()), outline.comments)


@cache
def _block_parser() -> MarkdownIt:
    rules = ["blockquote", "code", "fence", "heading", "hr", "lheading", "list"]
    return MarkdownIt("zero", {"maxNesting": 100}).enable(rules)


def _blocks(path: str, outline: Outline) -> list[tuple[int, Block]]:
    parser = _block_parser()
    tokens: list[Token] = []
    parser.block.parse("\n".join(outline.starts), parser, {}, tokens)
    blocks: list[tuple[int, Block]] = []
    depth = 0
    items: list[Item] | None = None
    for index, token in enumerate(tokens):
        if token.type.endswith(("list_open", "list_close")):
            depth += token.nesting
            items = items if depth else None
        if token.map is None:
            continue
        first, end = token.map
        line = outline.numbers[first]
        if token.type == "inline":
            opener = tokens[index - 1]
            if opener.type == "heading_open":
                pieces = (
                    _heading(outline, first) if opener.markup[0] == "#" else _pieces(outline, first, token)
                )
                blocks.append((int(opener.tag[1]), Text(path, "heading", pieces)))
            elif depth and tokens[index - 2].type == "list_item_open":
                if items is None:
                    items = []
                    blocks.append((0, ListBlock(line, items)))
                number = tokens[index - 2].info
                text = Text(path, "item", _pieces(outline, first, token))
                items.append(Item(text, int(number) if number else None, depth - 1))
                continue
            else:
                blocks.append((0, Text(path, "paragraph", _pieces(outline, first, token))))
        elif token.type in ("fence", "code_block"):
            first += token.type == "fence"
            numbers = outline.numbers[first : min(end, first + len(token.content.splitlines()))]
            texts = [Text(path, "code", [_piece(outline, number, 0)]) for number in numbers]
            blocks.append((0, Fence(line, texts)))
        elif token.type == "hr" and line in outline.tables:
            blocks.append((0, outline.tables[line]))
        else:
            continue
        # Another block interrupts a list, so that blocks stay in the order of the file.
        items = None
    return blocks


def _piece(outline: Outline, number: int, column: int) -> Piece:
    rest = outline.lines[number - 1][column:]
    content = rest.lstrip()
    return number, column + len(rest) - len(content), content.rstrip()


def _pieces(outline: Outline, first: int, inline: Token) -> list[Piece]:
    """The parser's content is the tail of each clipped line, which tells where the text begins."""
    return [
        _piece(outline, outline.numbers[at], max(0, len(outline.starts[at].rstrip()) - len(content.strip())))
        for at, content in enumerate(inline.content.split("\n"), first)
    ]


def _heading(outline: Outline, at: int) -> list[Piece]:
    marks = _HEADING_MARKS.match(outline.starts[at])
    number, column, content = _piece(outline, outline.numbers[at], marks.end() if marks else 0)
    unclosed = content.rstrip("#")
    return [(number, column, unclosed.rstrip() if unclosed[-1:].isspace() else content)]
