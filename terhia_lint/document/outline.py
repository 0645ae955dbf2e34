"""The visible lines, cut into tables, fenced blocks and runs that the block parser reads one at a time."""

import re
from collections.abc import Iterator

from terhia_lint.document.layout import Layout, ends_mid_sentence
from terhia_lint.document.limits import MAX_NESTING, too_deep
from terhia_lint.document.markers import as_meant
from terhia_lint.document.shapes import TEXT, Shape, shape_of
from terhia_lint.document.structure import Fence, Table
from terhia_lint.document.tables import read_table
from terhia_lint.document.text import Text, piece_of
from terhia_lint.document.visible import Line, Visible

# One top-level block with all that is nested in it: each line's number, text and shape.
Run = list[tuple[int, str, Shape]]

_CALLOUT = re.compile(r"\[![\w-]{1,30}\][+-]?\s*")
_ITEM = re.compile(r"\s*+(?:\d|-\s)")
_BLANK = Shape("", 0)
# The parser looks ahead from every quote to the end of its run.
_LONG_RUN = 50
_WIDEST_MARGIN = 12 * MAX_NESTING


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
            if (
                shape.column > _WIDEST_MARGIN
                and shape.marks.endswith(TEXT)
                and shape.marks[:-1].strip("# \t")
            ):
                raise too_deep(path, number)
            shape = as_meant(lines, index, shape, opens=not (run and run[-1][1]))
        if line and run and _starts_run(run, line, shape, layout):
            while not run[-1][1]:
                run.pop()
            yield run
            run = []
        if line and not run:
            in_list = bool(_ITEM.match(shape.marks)) or (in_list and line[0].isspace())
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


def _indented_code(path: str, lines: list[Line], index: int) -> tuple[Fence, int] | None:
    if shape_of(lines[index][1]).marks.strip() != TEXT:
        return None
    end = index
    while end < len(lines) and lines[end][1].startswith(("    ", "\t")):
        end += 1
    texts = [Text(path, "code", [piece_of(*line, 0)]) for line in lines[index:end]]
    return (Fence(lines[index][0], texts), end) if texts else None
