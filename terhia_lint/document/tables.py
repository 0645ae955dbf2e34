"""Pipe tables, read as their author meant them. What had to be mended is kept as the table's flaws."""

import re
from collections.abc import Callable, Sequence

from terhia_lint.document.cells import (
    closes_with_pipe,
    has_pipe_in_code,
    is_delimiter,
    opens_with_pipe,
    split_cells,
)
from terhia_lint.document.inline import Definitions, Piece
from terhia_lint.document.limits import MAX_TABLE_CELLS, check_table_size
from terhia_lint.document.structure import Flaw, FlawKind, Row, Table
from terhia_lint.document.text import Text, TextKind
from terhia_lint.document.visible import Line
from terhia_lint.spans import Span

_STRUCK_ID = re.compile(r"~~([A-Z]{1,4}\d{1,4})~~")
_LONGEST_BROKEN_ROW = 30  # lines
# A row is its cells, and a cell is one piece unless it is broken across lines.
_Cells = list[Sequence[Piece]]


def _with_id(cell: Sequence[Piece]) -> Sequence[Piece]:
    """A row that is struck out keeps an id such as `R12`, by which it may still be cited."""
    number, column, content = cell[0]
    struck = _STRUCK_ID.fullmatch(content)
    return ((number, column + 2, struck[1]),) if struck else cell


class TableReader:
    """Reads from line `index`. `line_at` gives a line with its margin blank, or an empty one at the end."""

    def __init__(
        self, path: str, line_at: Callable[[int], Line], opens_block: Callable[[int], bool], index: int
    ) -> None:
        self.index = index
        self.header: _Cells = []
        self.rows: list[_Cells] = []
        self.flaws: list[Flaw] = []
        self._path = path
        self._line_at = line_at
        self._opens_block = opens_block
        self._first = line_at(index)[0]
        self._width = 0
        # The delimiter row shows the table's style best, since it cannot begin with an empty cell.
        model = self._line(index + 1) if is_delimiter(self._line(index + 1)) else self._line(index)
        self._opens, self._closes = opens_with_pipe(model), closes_with_pipe(model)

    def table(self, definitions: Definitions) -> Table:
        def texts(kind: TextKind, cells: _Cells) -> list[Text]:
            found = [Text(self._path, kind, pieces, definitions) for pieces in cells]
            for column, text in enumerate(found):
                text.column = column
            return found

        table = Table(self._first, texts("header", self.header), [], self.flaws)
        for cells in self.rows:
            row = Row(table, cells[0][0][0], texts("cell", [_with_id(cells[0]), *cells[1:]]))
            for cell in row.cells:
                cell.row = row
            table.rows.append(row)
        return table

    def note(self, kind: FlawKind, index: int) -> None:
        number, line = self._line_at(index)
        column = len(line) - len(line.lstrip())
        self.flaws.append(Flaw(kind, Span(self._path, number, column + 1, number, len(line) + 1)))

    def read_header(self, delimiter: int) -> None:
        self._width = len(self._cells(delimiter))
        self.header = self._cells(self.index)
        if delimiter > self.index + 1:
            self.note("blank-line", delimiter)
        if len(self.header) != self._width:
            self.note("delimiter", delimiter)
        self._width, self.index = len(self.header), delimiter + 1

    def recover_head(self) -> bool:
        """Read the start of what is no table to Markdown, if it was meant for one."""
        at = self.index
        if is_delimiter(self._line(at)):
            self._width = len(self._cells(at))
            self.index += 1
        elif delimiter := self._delimiter_below(at):
            self.read_header(delimiter)
            return True
        elif not self._opens:
            return False
        elif self._read_flattened(at):
            return True
        else:
            self._width = len(self._cells(at))
            below = self._line(at + 1)
            if opens_with_pipe(below):
                self._width = max(self._width, len(self._cells(at + 1)))
            if self._width < 2 or not (self._closes or opens_with_pipe(below)):
                return False
            self._closes = self._closes or closes_with_pipe(below)
        self.note("headerless", at)
        return True

    def read_rows(self) -> None:
        while True:
            at = self.index + (not self._line(self.index))
            if "|" not in self._line(at) or self._delimiter_below(at):
                return
            if is_delimiter(self._line(at)) and "--" in self._line(at):
                self.index = at + 1  # a second delimiter row, drawn as a rule
                continue
            cells = self._cells(at)
            if at > self.index:
                if not (self.header and opens_with_pipe(self._line(at)) and len(cells) == self._width):
                    return
                self.note("blank-line", at)
            elif not self._is_row(at, len(cells)):
                return
            if len(cells) == self._width and has_pipe_in_code(self._line(at)):
                self.note("pipe-in-code", at)
            self.index = self._mend_row(at, cells) + 1
            self.rows.append(cells)
            check_table_size(self._path, self._first, len(self.rows), max(self._width, len(cells)))

    def _line(self, index: int) -> str:
        return self._line_at(index)[1]

    def _delimiter_below(self, index: int) -> int:
        """Where the delimiter row is that makes this line a header, or 0."""
        below = index + 1 + (not self._line(index + 1) and opens_with_pipe(self._line(index)))
        if not is_delimiter(self._line(below)):
            return 0
        # Inside a table, `| - | - |` is a row with nothing in it, and a last `|---|` is a closing rule.
        if self._width and ("--" not in self._line(below) and ":" not in self._line(below)):
            return 0
        return 0 if self._width and not any("|" in self._line(below + step) for step in (1, 2)) else below

    def _cells(self, index: int) -> _Cells:
        pieces = split_cells(*self._line_at(index))
        check_table_size(self._path, self._first, 0, len(pieces))
        if len(pieces) < self._width and not self._opens:
            bare = split_cells(*self._line_at(index), outer=False)
            pieces = bare if len(bare) == self._width else pieces
        return [(piece,) for piece in pieces]

    def _is_row(self, index: int, count: int) -> bool:
        """Is this a row, and not prose or a heading that follows the table without a blank line?"""
        line = self._line(index)
        if opens_with_pipe(line) or closes_with_pipe(line):
            return True
        if count < 2 or (count != self._width and self._opens_block(index)):
            return False
        if self._opens:
            if opens_with_pipe(self._line(index + 1)) and not self._delimiter_below(index + 1):
                return True
            return count == self._width and (opens_with_pipe(self._line(index + 1)) or line[-1] not in ".:!?")
        return count == self._width or "|" in self._line(index + 1) or line[-1] not in ".:!?"

    def _mend_row(self, index: int, cells: _Cells) -> int:
        """Add the lines that finish a row broken by line ends, and return the index of its last line."""
        if not (self._opens and self._closes) or closes_with_pipe(self._line(index)):
            return index
        mended = list(cells)
        for at in range(index + 1, index + _LONGEST_BROKEN_ROW):
            line = self._line(at)
            if line.startswith("#") or self._delimiter_below(at) or not self._line_at(at)[0]:
                break
            first, *rest = split_cells(*self._line_at(at), outer=False)
            closed = closes_with_pipe(line)
            mended[-1] = [*mended[-1], first] if first[2] else mended[-1]
            mended += [(piece,) for piece in (rest[:-1] if closed else rest)]
            if len(mended) > self._width:
                break
            if closed:
                cells[:] = mended
                self.note("broken-cell", index)
                return at
        return index

    def _read_flattened(self, index: int) -> bool:
        """Read a table that lost its line ends: `| A | B | |---|---| | 1 | 2 |`."""
        if "--" not in self._line(index):
            return False
        pieces = split_cells(*self._line_at(index), most=2 * MAX_TABLE_CELLS)
        width = next((at for at, piece in enumerate(pieces) if "--" in piece[2]), 0) - 1
        if width < 1 or not is_delimiter("|".join(piece[2] for piece in pieces[width : 2 * width + 1])):
            return False
        rows: list[_Cells] = [
            [(piece,) for piece in pieces[start : start + width]]
            for start in range(0, len(pieces), width + 1)
        ]
        check_table_size(self._path, self._first, len(rows), width)
        self.header, self.rows, self._width, self.index = rows[0], rows[2:], width, index + 1
        self.note("one-line", index)
        return True
