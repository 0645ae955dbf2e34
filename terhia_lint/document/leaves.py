"""Block structure, from markdown-it.

Structure depends only on how lines begin, so the parser is given their shapes, one top-level block at a time.
A book has few different shapes, and each is parsed once. The plainest need no parser, which spares most
runs the time that it takes to import.
"""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from terhia_lint.document.limits import MAX_NESTING
from terhia_lint.document.shapes import TEXT

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_ITEM = re.compile(r"(?:-|([0-9]{1,9})\.) x")
_INDENT = "    "
_LONGEST_PLAIN = 100  # lines


class Leaf(NamedTuple):
    """A block of text, or a rule, on the lines from `first` of a run of shapes."""

    kind: Literal["heading", "paragraph", "item", "rule"]
    first: int
    # For each line, how much of its shape's marks turned out to be text.
    taken_back: tuple[int, ...] = ()
    level: int = 0  # of a heading; of an item, how many lists are around its own
    number: int | None = None


@lru_cache(maxsize=512)
def leaves(shapes: str) -> tuple[Leaf, ...] | None:
    """The leaf blocks of some lines' shapes, or None where they nest past the limit."""
    return plain_leaves(shapes) or parsed_leaves(shapes)


def plain_leaves(shapes: str) -> tuple[Leaf, ...]:
    """A rule, a heading, a paragraph, or an item with one level under it. Nothing for any other shapes."""
    first, *rest = shapes.rstrip("\n").split("\n")
    if first == "---" and not rest:
        return (Leaf("rule", 0),)
    if first.lstrip("#") == " x" and 0 < first.count("#") <= 6 and not rest:
        return (Leaf("heading", 0, (0,), first.count("#")),)
    if first in (TEXT, "> x") and set(rest) <= {first}:
        return (Leaf("paragraph", 0, (0,) * (1 + len(rest))),)
    item = _ITEM.fullmatch(first)
    if item is None or len(rest) > _LONGEST_PLAIN or (rest and len(first) > len(_INDENT + TEXT)):
        return ()
    found = [Leaf("item", 0, (0,), 0, int(item[1]) if item[1] else None)]
    if set(rest) == {f"{_INDENT}- x"}:
        return (*found, *(Leaf("item", line + 1, (0,), 1) for line in range(len(rest))))
    if not set(rest) <= {_INDENT + TEXT, ""}:
        return ()
    for line, (above, marks) in enumerate(zip([first, *rest], rest, strict=False), 1):
        if marks and above:
            found[-1] = found[-1]._replace(taken_back=(0,) * (line - found[-1].first + 1))
        elif marks:
            found.append(Leaf("paragraph", line, (0,)))
    return tuple(found)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Indented code is left out: in a list or a plain-text file, deep indentation is only layout.
    rules = ["blockquote", "heading", "hr", "lheading", "list"]
    return MarkdownIt("zero", {"maxNesting": 2 * MAX_NESTING + 4}).enable(rules)


def parsed_leaves(shapes: str) -> tuple[Leaf, ...] | None:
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
