"""The lines that a reader sees: without front matter and comments."""

import re
from collections.abc import Container
from typing import NamedTuple

from terhia_lint.document.front_matter import front_matter_length
from terhia_lint.document.structure import Comment, Damage
from terhia_lint.document.unclosed import holds_anything
from terhia_lint.spans import Span

_FENCE = re.compile(r"([\s>]*+)([-*+] +|\d{1,9}[.)] +)?(`{3,}+(?!.*`)|~{3,}+)")
_CODE_OR_COMMENT = re.compile(r"(`++).{1,1000}?(?<!`)\1(?!`)|(?<!\\)<!--|(?<!\S)%%")
_CLOSER = {"<!--": "-->", "%%": "%%"}
_LONGEST_NESTED = 500  # lines that are searched below an opener
ADMONITION = re.compile(
    r"(`{3,}+|~{3,}+) *(?:ad-[\w-]+|admonish\b"
    r"|\{(?:admonition|attention|caution|hint|important|note|tip|warning)\})"
)
# (number, text without trailing spaces)
Line = tuple[int, str]


class Visible(NamedTuple):
    lines: list[Line]
    comments: list[Comment]
    blanked: dict[int, int]  # the lines on which a comment was turned into spaces, and from which column
    damage: list[Damage]


def read_visible(path: str, source_lines: list[str], absent: Container[int]) -> Visible:
    """`absent` holds the numbers of lines to leave out."""
    visible = Visible([], [], {}, [])
    skipped = front_matter_length(source_lines)
    numbers = [number for number in range(skipped + 1, len(source_lines) + 1) if number not in absent]
    lines = [source_lines[number - 1] for number in numbers]
    comments = _Comments(path, numbers, lines, visible)
    code_end = 0
    box_ends: set[int] = set()
    for index, number in enumerate(numbers):
        line = lines[index]
        if index < code_end or index + 1 in box_ends:
            pass
        elif ("```" in line or "~~~" in line) and (marker := _FENCE.match(line)):
            if ADMONITION.match(line, marker.start(3)):
                box_ends.add(_fence_end(lines, index, marker))
            else:
                code_end = _fence_end(lines, index, marker)
        elif "<!--" in line or "%%" in line:
            line = comments.blank(index)
        if number not in visible.blanked or line.strip("> \t\u00a0"):
            visible.lines.append((number, line.rstrip()))
    return visible


def _fence_end(lines: list[str], opener: int, marker: re.Match[str]) -> int:
    """The index of the line after a fenced block, in which nothing opens a comment."""
    quoted, listed = ">" in marker[1], bool(marker[2]) or len(marker[1]) > 3
    for index in range(opener + 1, len(lines)):
        line = lines[index]
        content = line.lstrip("> \t") if quoted else line.lstrip()
        if content.startswith(marker[3]) and not content.rstrip().strip(marker[3][0]):
            return index + 1
        if not line.lstrip().startswith(">") if quoted else listed and line[:1].strip():
            return index
    return len(lines)


class _Comments:
    def __init__(self, path: str, numbers: list[int], lines: list[str], visible: Visible) -> None:
        self._path, self._numbers, self._lines, self._visible = path, numbers, lines, visible
        # The line of each closer that was last searched for, so that many openers cost one search.
        self._closing: dict[str, int] = {}

    def blank(self, index: int) -> str:
        """Turn the comments that open on a line into spaces, on the lines below too, and return that line."""
        lines, number = self._lines, self._numbers[index]
        line = lines[index]
        kept: list[str] = []
        position = done = 0
        closable = set(_CLOSER)
        while match := _CODE_OR_COMMENT.search(line, position):
            (start, position), opener = match.span(), match[0]
            if opener not in closable:
                continue
            closer = _CLOSER[opener]
            # `<!-->` is a whole comment.
            last, close = index, line.find(closer, start + 2)
            if close >= 0:
                parts, end = [line[position:close]], close + len(closer)
                position = end
            elif (last := self._closing_line(index, closer)) < len(lines) and not self._is_stray(index, last):
                close = lines[last].find(closer)
                parts, end = (
                    [line[position:], *lines[index + 1 : last], lines[last][:close]],
                    close + len(closer),
                )
                position = len(line)
                lines[index + 1 : last + 1] = [""] * (last - index - 1) + [" " * end + lines[last][end:]]
                self._visible.blanked.update(dict.fromkeys(self._numbers[index + 1 : last + 1], 0))
            else:
                closable.remove(opener)
                # Inside a line, `%%` may be only text.
                if (opener == "%%" and start) or not self._hides_anything(index, position):
                    continue
                span = Span(self._path, number, start + 1, number, position + 1)
                self._visible.damage.append(Damage("unclosed-comment", span, range(number, number + 1)))
                parts, position = [], len(line) if self._is_note_in_table(index, start) else position
            kept += (line[done:start], " " * (position - start))
            done = position
            self._visible.blanked.setdefault(number, start)
            if parts:
                span = Span(self._path, number, start + 1, self._numbers[last], end + 1)
                self._visible.comments.append(Comment(span, "\n".join(parts)))
        return "".join(kept) + line[done:]

    def _closing_line(self, index: int, closer: str) -> int:
        if self._closing.get(closer, 0) <= index:
            below = range(index + 1, len(self._lines))
            self._closing[closer] = next((at for at in below if closer in self._lines[at]), len(self._lines))
        return self._closing[closer]

    def _is_stray(self, index: int, last: int) -> bool:
        """Does the `-->` on line `last` belong to a later comment, with none left over for this one?"""
        lines = self._lines
        inner = next((at for at in range(index + 1, last + 1) if "<!--" in lines[at].partition("-->")[0]), 0)
        if not inner or "<!--" not in lines[index] or "-->" not in lines[last]:
            return False
        depth = 0
        for line in lines[inner : inner + _LONGEST_NESTED]:
            depth += line.count("<!--") - line.count("-->")
            if depth < 0:
                return False
        return holds_anything([*lines[index + 1 : inner], lines[inner].partition("<!--")[0]])

    def _hides_anything(self, index: int, column: int) -> bool:
        near = self._lines[index + 1 : index + _LONGEST_NESTED]
        return holds_anything([self._lines[index][column:].lstrip(), *near])

    def _is_note_in_table(self, index: int, column: int) -> bool:
        """What follows the opener would be taken for a cell, or would cut the table in two."""
        line = self._lines[index]
        before = line[:column].strip() or (self._lines[index - 1].strip() if index else "")
        return before.endswith("|") and "|" not in line[column:]
