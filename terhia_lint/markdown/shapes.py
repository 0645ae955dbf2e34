"""Block structure, from markdown-it.

Structure depends only on how lines begin, so the parser is given each line's shape (`- x` for any
bullet, `## x` for any heading of that level), one top-level block at a time. A book has few different
shapes, and each is parsed once.
"""

import re
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from terhia_lint.markdown.limits import MAX_NESTING

_BULLETS = "-*+•◦▪▫‣●○■"
_MARKS = re.compile(
    r"(?P<margin>(?:[\s>]|(?:[-*+]|\d{1,9}[.)])(?=\s|$)|[•◦▪▫‣●○■]){0,2000}+\s*+)(?P<heading>#{1,6}+(?:\s++|$))?"
)
_AS_MARKDOWN = str.maketrans(_BULLETS + "\u00a0\u202f\f", "-" * len(_BULLETS) + "   ")
_RULE = re.compile(r"[\s>]*+(?:=++|--++|([-*_])(?:\s*+\1){2,}+)")
TEXT = "x"


class Shape(NamedTuple):
    marks: str  # as Markdown, ending in TEXT where the line has any
    column: int  # where that text starts in the line


class Leaf(NamedTuple):
    """A block of text, or a rule, on the lines from `first` of a run of shapes."""

    kind: Literal["heading", "paragraph", "item", "rule"]
    first: int
    # For each line, how much of its shape's marks turned out to be text.
    taken_back: tuple[int, ...] = ()
    level: int = 0  # of a heading; of an item, how many lists are around its own
    number: int | None = None


_PLAIN = Shape(TEXT, 0)


def shape_of(line: str, *, blanked: bool = False) -> Shape:
    """`blanked` says that spaces in the line stand for a comment, and are no indentation."""
    if line[:1].isalpha():
        return _PLAIN
    if line[-1:] in "-=*_" and _RULE.fullmatch(line):
        return Shape(line.replace("\u00a0", " "), len(line))
    match = _MARKS.match(line)
    column = match.end() if match else 0
    marks = line[:column]
    if blanked:
        marks = re.sub(r"\s{7,}", " ", marks).lstrip()
    return Shape(_as_markdown(marks) + TEXT * (column < len(line)), column)


@lru_cache(maxsize=1024)
def _as_markdown(marks: str) -> str:
    return re.sub(r"-(?!\s)", "- ", re.sub(r"[^-\d.)>#\t]", " ", marks.translate(_AS_MARKDOWN)))


@cache
def _parser() -> MarkdownIt:
    # Indented code is left out: in a list or a plain-text file, deep indentation is only layout.
    rules = ["blockquote", "heading", "hr", "lheading", "list"]
    return MarkdownIt("zero", {"maxNesting": 2 * MAX_NESTING + 4}).enable(rules)


@lru_cache(maxsize=512)
def leaves(shapes: str) -> tuple[Leaf, ...] | None:
    """The leaf blocks of some lines' shapes, or None where they nest past the limit."""
    tokens: list[Token] = []
    _parser().block.parse(shapes, _parser(), {}, tokens)
    found = []
    lists = quotes = 0
    for index, token in enumerate(tokens):
        lists += token.nesting * (token.tag in ("ul", "ol"))
        quotes += token.nesting * (token.tag == "blockquote")
        if lists + quotes > MAX_NESTING:
            return None
        if token.map and token.type == "hr":
            found.append(Leaf("rule", token.map[0]))
        elif token.map and token.type == "inline":
            opener, outer = tokens[index - 1], tokens[index - 2]
            back = tuple(max(0, len(line.strip()) - len(TEXT)) for line in token.content.split("\n"))
            if opener.type == "heading_open":
                found.append(Leaf("heading", token.map[0], back, int(opener.tag[1])))
            elif outer.type == "list_item_open":
                found.append(
                    Leaf("item", token.map[0], back, lists - 1, int(outer.info) if outer.info else None)
                )
            else:
                found.append(Leaf("paragraph", token.map[0], back))
    return tuple(found)
