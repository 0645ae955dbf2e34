"""How a line begins: `- x` for any bullet, `## x` for any heading of that level."""

import re
from functools import lru_cache
from typing import NamedTuple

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
