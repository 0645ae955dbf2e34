"""The visible lines, cut into tables, fenced blocks and runs that the block parser reads one at a time."""

import re
from collections.abc import Iterator

from terhia_lint.markdown.document import Fence, Table
from terhia_lint.markdown.layout import Layout, ends_mid_sentence
from terhia_lint.markdown.shapes import TEXT, Shape, shape_of
from terhia_lint.markdown.tables import read_table
from terhia_lint.markdown.text import Text, piece_of
from terhia_lint.markdown.visible import Line, Visible

# One top-level block with all that is nested in it: each line's number, text and shape.
Run = list[tuple[int, str, Shape]]

_CALLOUT = re.compile(r"\[![\w-]{1,30}\][+-]?\s*")
_NUMBERED = re.compile(r"[\s>]*+(\d{1,9})[.)]\s")
_BLANK = Shape("", 0)
# The parser looks ahead from every quote to the end of its run.
_LONG_RUN = 50


def read_outline(path: str, visible: Visible, layout: Layout) -> Iterator[Run | Table | Fence]:
    lines = visible.lines
    run: Run = []
    in_list = False
    index, table_end = 0, -1
    while index < len(lines):
        number, line = lines[index]
        block: tuple[Table | Fence, int] | None = None
        if not line:
            block = (visible.fences[number], index + 1) if number in visible.fences else None
        elif "|" in line:
            block = read_table(path, lines, index, after_table=index == table_end)
            table_end = block[1] if block else table_end
        elif line[0] in " \t" and not (run or in_list or layout.plain or number in visible.blanked):
            block = _indented_code(path, lines, index)
        if block or not (line or in_list):
            if run:
                yield run
                run = []
            if block:
                yield block[0]
            index = block[1] if block else index + 1
            continue
        shape = shape_of(line, blanked=number in visible.blanked) if line else _BLANK
        if shape.column and shape.marks != TEXT:
            shape = _as_meant(lines, index, shape, opens=not (run and run[-1][1]))
        if line and run and _starts_run(run, line, shape, layout):
            while not run[-1][1]:
                run.pop()
            yield run
            run = []
        if line and not run:
            first = shape.marks.lstrip()[:1]
            in_list = first.isdigit() or shape.marks.lstrip()[:2] == "- " or (in_list and line[0].isspace())
        if ">" in shape.marks and (callout := _CALLOUT.match(line, shape.column)):
            # The title of a callout is a paragraph of its own.
            margin = shape.marks.removesuffix(TEXT)
            if callout.end() < len(line):
                run.append((number, line, Shape(shape.marks, callout.end())))
            shape = Shape(margin, len(line))
        if line or run:
            run.append((number, line, shape))
        index += 1
    if run:
        yield run


def _starts_run(run: Run, line: str, shape: Shape, layout: Layout) -> bool:
    marks, (_, above, above_shape) = shape.marks, run[-1]
    if marks[:1].isspace():
        return len(run) > _LONG_RUN and ">" in marks and ">" not in above_shape.marks
    if not above or marks[:1] == "#" or above_shape.marks[:1] == "#":
        return True
    if marks == TEXT:
        cut_off = ends_mid_sentence(above) and (line[0].islower() or above[-1] == ",")
        return layout.scraped and not cut_off
    if marks[:1] == ">":
        return ">" not in above_shape.marks
    return marks.endswith(TEXT)  # a list item, and not the underline of a heading


def _as_meant(lines: list[Line], index: int, shape: Shape, *, opens: bool) -> Shape:
    """Take back a list marker that begins an underlined heading, or that wrapping put at a line's start."""
    line = lines[index][1]
    marker = line[: shape.column].rsplit(">", 1)[-1].strip()
    if not marker or marker[0] == "#":
        return shape
    if opens:
        below = lines[index + 1][1] if index + 1 < len(lines) else ""
        is_text = line[0].isdigit() and len(below) > 2 and not below.strip(below[0]) and below[0] in "-="
    else:
        is_text = ends_mid_sentence(lines[index - 1][1]) and _continues_sentence(lines, index, marker, shape)
    if not is_text:
        return shape
    column = line.rindex(marker, 0, shape.column)
    return Shape(line[:column].replace("\u00a0", " ") + TEXT, column)


def _continues_sentence(lines: list[Line], index: int, marker: str, shape: Shape) -> bool:
    """As in `2d6` / `+ 3 damage`, or `at level` / `5. Then`: a marker with no other item of its list near."""
    line = lines[index][1]
    near = [other for _, other in lines[max(0, index - 12) : index] + lines[index + 1 : index + 12]]
    if marker[:-1].isdigit():
        numbers = {int(match[1]) for other in near if (match := _NUMBERED.match(other))}
        return not numbers & {int(marker[:-1]) - 1, int(marker[:-1]) + 1}
    if marker == "+":
        above = lines[index - 1][1]
        start = next((at for at in range(index - 1, max(-1, index - 40), -1) if not lines[at][1]), index) + 1
        opener = lines[start][1] if 0 < start < index else above
        return not opener.lstrip("> ").startswith("+") and not above.lstrip("> ").startswith("+ ")
    operand = line[shape.column : shape.column + 1].isdigit() and lines[index - 1][1][-1] in "0123456789)"
    return (
        marker in ("-", "*") and operand and not any(other.startswith(line[: shape.column]) for other in near)
    )


def _indented_code(path: str, lines: list[Line], index: int) -> tuple[Fence, int] | None:
    if shape_of(lines[index][1]).marks.strip() != TEXT:
        return None
    end = index
    while end < len(lines) and lines[end][1].startswith(("    ", "\t")):
        end += 1
    texts = [Text(path, "code", [piece_of(*line, 0)]) for line in lines[index:end]]
    return (Fence(lines[index][0], texts), end) if texts else None
