"""The lines that a reader sees: without front matter and comments, and with fenced blocks set apart."""

import re
from typing import NamedTuple

from terhia_lint.document.structure import Comment, Fence
from terhia_lint.document.text import Text, piece_of
from terhia_lint.spans import Span

_FENCE = re.compile(r"([\s>]*+)(?:[-*+] +|\d{1,9}[.)] +)?(`{3,}+(?!.*`)|~{3,}+)")
_CODE_OR_COMMENT = re.compile(r"`[^`]{1,1000}+`|(?<!\\)<!--|(?<!\S)%%")
_CLOSER = {"<!--": "-->", "%%": "%%"}
_FRONT_MATTER_ENDS = {"---": ("---", "..."), "+++": ("+++",)}
# (number, text without trailing spaces)
Line = tuple[int, str]


class Visible(NamedTuple):
    lines: list[Line]  # a fenced block is left as one empty line
    fences: dict[int, Fence]  # by that line
    comments: list[Comment]
    blanked: set[int]  # the lines on which a comment was turned into spaces


def read_visible(path: str, source_lines: list[str]) -> Visible:
    visible = Visible([], {}, [], set())
    lines = list(source_lines)
    openers = set(_CLOSER)
    index = _front_matter_length(lines)
    while index < len(lines):
        line = lines[index]
        index += 1
        if ("`" in line or "~" in line) and (marker := _FENCE.match(line)):
            visible.lines.append((index, ""))
            visible.fences[index], index = _read_fence(path, lines, index, marker)
            continue
        if ("<" in line and "<!--" in line) or ("%" in line and "%%" in line):
            line = _blank_comments(path, lines, index, openers, visible)
        if index not in visible.blanked or line.strip("> \t\u00a0"):
            visible.lines.append((index, line.rstrip()))
    return visible


def _front_matter_length(lines: list[str]) -> int:
    ends = _FRONT_MATTER_ENDS.get(lines[0].rstrip())
    last = next((at for at in range(1, len(lines)) if lines[at].rstrip() in ends), 0) if ends else 0
    settings = [line for line in lines[1:last] if line.strip()]
    # A book may also open with a rule, and have another further down.
    if last and all(re.match(r"[\w\"'][\w \"'.-]*[:=]|[\s#\[\]}-]", line) for line in settings):
        return last + 1 if not settings or any(line[0] not in "#-" for line in settings) else 0
    return 0


def _read_fence(path: str, lines: list[str], number: int, marker: re.Match[str]) -> tuple[Fence, int]:
    """The block that opens on line `number`, and the index of the line after it."""
    fence = Fence(number, [])
    quoted = ">" in marker[1]
    for index in range(number, len(lines)):
        line = lines[index]
        if quoted and not line.lstrip().startswith(">"):
            return fence, index
        content = line.lstrip("> \t") if quoted else line
        if content.lstrip().startswith(marker[2]) and not content.strip().strip(marker[2][0]):
            return fence, index + 1
        fence.lines.append(Text(path, "code", [piece_of(index + 1, line, len(line) - len(content))]))
    return fence, len(lines)


def _blank_comments(path: str, lines: list[str], number: int, openers: set[str], visible: Visible) -> str:
    """Turn the comments that open on a line into spaces, on the lines below too, and return that line."""
    line = lines[number - 1]
    kept: list[str] = []
    position = done = 0
    while match := _CODE_OR_COMMENT.search(line, position):
        position, opener = match.end(), match[0]
        if opener not in openers:
            continue
        closer = _CLOSER[opener]
        last, close = number - 1, line.find(closer, position)
        while close < 0 and last + 1 < len(lines):
            last += 1
            close = lines[last].find(closer)
        if close < 0:
            openers.remove(opener)  # nothing below closes it, so do not search again
            continue
        end = close + len(closer)
        if last < number:
            parts, position = [line[position:close]], end
        else:
            parts, position = [line[position:], *lines[number:last], lines[last][:close]], len(line)
            lines[number : last + 1] = [""] * (last - number) + [" " * end + lines[last][end:]]
        kept += (line[done : match.start()], " " * (position - match.start()))
        done = position
        visible.blanked.update(range(number, last + 2))
        span = Span(path, number, match.start() + 1, last + 1, end + 1)
        visible.comments.append(Comment(span, "\n".join(parts)))
    return "".join(kept) + line[done:]
