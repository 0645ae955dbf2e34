"""markdown-it's tokens become headings, paragraphs, lists, tables and fences, with their columns."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from terhia_lint.document.foreign import SCRIPT_LANGUAGES
from terhia_lint.document.inline import Piece
from terhia_lint.document.limits import MAX_NESTING, too_deep
from terhia_lint.document.structure import Block, Fence, Item, ListBlock
from terhia_lint.document.text import Text, TextKind
from terhia_lint.document.visible import Line

if TYPE_CHECKING:
    from markdown_it.token import Token

    from terhia_lint.document.blocks import Blocks

_CHECKBOX = re.compile(r"\A\[[ xX]\] +")
_CONTAINERS = ("ul", "ol", "blockquote", "aside")


def read_leaves(path: str, lines: list[Line], found: "Blocks") -> list[tuple[int, Block]]:
    """The blocks in the order of the file: each heading with its level, and the others with 0."""
    tokens, definitions = found
    numbers = dict(_item_numbers(tokens))
    blocks: list[tuple[int, Block]] = []
    containers: list[Token] = []
    items: list[Item] = []
    for index, token in enumerate(tokens):
        if token.tag in _CONTAINERS:
            containers = [*containers, token] if token.nesting > 0 else containers[:-1]
            if len(containers) > MAX_NESTING and containers[0].map:
                raise too_deep(path, lines[containers[0].map[0]][0])
        if token.nesting or not token.map:
            continue
        first = token.map[0]
        if token.type == "inline":
            opener = tokens[index - 1]
            level = int(opener.tag[1]) if opener.type == "heading_open" else 0
            kind: TextKind = "item" if tokens[index - 2].type == "list_item_open" else "paragraph"
            if opener.markup.startswith("#"):
                pieces = [_title(lines[first], token.content, level)]
            else:
                content = _CHECKBOX.sub("", token.content) if kind == "item" else token.content
                pieces = _pieces(lines, first, content.split("\n"))
            text = Text(path, "heading" if level else kind, pieces, definitions)
            if text.kind == "item":
                number = numbers.get(index - 2)
                depth = sum(container.tag in ("ul", "ol") for container in containers) - 1
                if not items or (depth == 0 and (number is None) != (items[0].number is None)):
                    items = []
                    blocks.append((0, ListBlock(text.line, items)))
                items.append(Item(text, number, depth))
                continue
            blocks.append((level, text))
        elif token.type == "table":
            blocks.append((0, token.meta["reader"].table(definitions)))
        elif token.tag == "code":
            code = _pieces(lines, first + (token.type == "fence"), token.content.split("\n")[:-1])
            fence = Fence(lines[first][0], [Text(path, "code", [piece]) for piece in code])
            if token.info.strip("{=. }").lower().partition(" ")[0] in SCRIPT_LANGUAGES:
                for line in fence.lines:
                    line.mask([(0, len(line.plain))])
            blocks.append((0, fence))
        # Any other block interrupts a list, so that blocks stay in the order of the file.
        items = []
    return blocks


def _pieces(lines: list[Line], first: int, contents: list[str]) -> list[Piece]:
    """Each content is the end of its line."""
    pieces = []
    for (number, line), content in zip(lines[first : first + len(contents)], contents, strict=False):
        rest = line[max(0, len(line) - len(content.strip())) :].lstrip()
        pieces.append((number, len(line) - len(rest), rest))
    return pieces


def _title(line: Line, content: str, level: int) -> Piece:
    number, text = line
    column = len(text) - len(text[text.index("#") + level :].lstrip())
    return number, column, text[column : column + len(content.strip())]


def _item_numbers(tokens: list["Token"]) -> Iterator[tuple[int, int]]:
    """By token. Numbers are as printed, except that a list written `1. 1. 1.` counts 1, 2, 3."""
    lists: list[dict[int, int]] = []
    for index, token in enumerate(tokens):
        if token.type == "ordered_list_open":
            lists.append({})
        elif token.type == "list_item_open" and token.info:
            lists[-1][index] = int(token.info)
        elif token.type == "ordered_list_close":
            printed = lists.pop()
            lazy = set(printed.values()) in ({0}, {1})
            yield from ((at, number + lazy * count) for count, (at, number) in enumerate(printed.items()))
