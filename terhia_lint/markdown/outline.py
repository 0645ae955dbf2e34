"""The outline that the block parser sees: the start of each line, without comments or tables.

Block structure depends only on how lines begin, and the parser's time on their length, so it is given
the first few characters of each. Tables and comments are taken out here, where their spans are known.
"""

import re
from typing import NamedTuple

from terhia_lint.markdown.document import Comment, Table
from terhia_lint.markdown.tables import container_prefix, continues_table, is_delimiter, read_table
from terhia_lint.spans import Span

_KEPT_CHARACTERS = 24
_FENCE = re.compile(r"[\s>]*+(?:[-*+] +|\d{1,9}[.)] +)?(`{3,}+(?!.*`)|~{3,}+)")
_CODE_OR_COMMENT = re.compile(r"`[^`]{1,1000}+`|(?<!\\)<!--")


class Outline(NamedTuple):
    lines: list[str]  # the source, with comments blanked
    starts: list[str]  # what the block parser reads
    numbers: list[int]  # the source line of each start
    tables: dict[int, Table]  # by first line; each stands in `starts` as a thematic break
    comments: list[Comment]


def read_outline(path: str, source_lines: list[str]) -> Outline:
    outline = Outline(list(source_lines), [], [], {}, [])
    visible = _visible_lines(path, outline)
    index = 0
    while index < len(visible):
        number, line, fenced = visible[index]
        index += 1
        if not fenced and "|" in line and index < len(visible) and is_delimiter(visible[index][1]):
            first = index = index + 1
            while index < len(visible) and continues_table(line, visible[index][1]):
                index += 1
            outline.tables[number] = read_table(path, (number, line), [r[:2] for r in visible[first:index]])
            line = container_prefix(line) + "***"
        outline.starts.append(_clip(line))
        outline.numbers.append(number)
    return outline


def _clip(line: str) -> str:
    if len(line) > _KEPT_CHARACTERS and line.strip("-=*_`~ \t"):
        line = line[: len(container_prefix(line)) + _KEPT_CHARACTERS]
    return line.replace("\u00a0", " ")


def _visible_lines(path: str, outline: Outline) -> list[tuple[int, str, bool]]:
    """Each line's number, text and whether it is fenced. Front matter and comment lines are left out."""
    lines = outline.lines
    visible = []
    fence = ""
    commented: set[int] = set()
    for index in range(_front_matter_length(lines), len(lines)):
        line = lines[index]
        marker = _FENCE.match(line) if "```" in line or "~~~" in line else None
        if fence:
            if marker and marker[1].startswith(fence) and not line[marker.end() :].strip():
                fence = ""
        elif marker:
            fence = marker[1]
        else:
            if "<!--" in line:
                commented.update(_blank_comments(path, outline, index))
            if index not in commented or lines[index].strip():
                visible.append((index + 1, lines[index], False))
            continue
        visible.append((index + 1, line, True))
    return visible


def _front_matter_length(lines: list[str]) -> int:
    if lines[0].rstrip() == "---" and len(lines) > 1 and re.match(r"[\w\"'-][\w \"'-]*:|#|---", lines[1]):
        for index in range(1, len(lines)):
            if lines[index].rstrip() in ("---", "..."):
                return index + 1
    return 0


def _blank_comments(path: str, outline: Outline, index: int) -> list[int]:
    """Blank the comments that open on one line, and return the lines they touch."""
    lines = outline.lines
    touched: list[int] = []
    position = 0
    while match := _CODE_OR_COMMENT.search(lines[index], position):
        position = match.end()
        if match[0] != "<!--":
            continue
        last = next(
            (at for at in range(index, len(lines)) if "-->" in lines[at][position if at == index else 0 :]),
            None,
        )
        if last is None:
            break
        end = lines[last].index("-->", position if last == index else 0) + 3
        parts = []
        for at in range(index, last + 1):
            left, right = match.start() if at == index else 0, end if at == last else len(lines[at])
            parts.append(lines[at][left:right])
            lines[at] = lines[at][:left] + " " * (right - left) + lines[at][right:]
            touched.append(at)
        span = Span(path, index + 1, match.start() + 1, last + 1, end + 1)
        outline.comments.append(Comment(span, "\n".join(parts)[4:-3]))
    return touched
