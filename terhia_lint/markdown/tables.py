"""Pipe tables, cut from the source lines so that every cell has its span and no cell is dropped."""

import re

from terhia_lint.markdown.document import Row, Table
from terhia_lint.markdown.text import Text, TextKind

_DELIMITER = re.compile(r"[\s>]*+\|?(?:\s*+:?[-–—]++:?\s*+(?:\||$))++\s*")
_CONTAINER = re.compile(r"[\s>]*")
_CELL = re.compile(r"(?:[^|\\`\[]++|\\.|`[^`]{1,200}+`|\[\[[^\[\]]{1,300}+\]\]|[\\`\[])*+")


def is_delimiter(line: str) -> bool:
    return "|" in line and _DELIMITER.fullmatch(line) is not None


def container_prefix(line: str) -> str:
    """The indentation and quote marks that a line starts with."""
    match = _CONTAINER.match(line)
    return match[0] if match else ""


def continues_table(header: str, line: str) -> bool:
    """Is `line` a row, and not prose that follows the table without a blank line?"""
    if "|" not in line:
        return False
    if line.lstrip("> \t\u00a0").startswith("|") or not header.lstrip("> \t\u00a0").startswith("|"):
        return True
    return line.rstrip().endswith("|") or len(split_cells(line)) == len(split_cells(header))


def split_cells(line: str) -> list[tuple[int, str]]:
    """Each cell's 0-based column and source."""
    position = len(container_prefix(line))
    position += line.startswith("|", position)
    cells = []
    end = len(line.rstrip())
    while position < end and (match := _CELL.match(line, position)):
        content = match[0].lstrip()
        cells.append((match.end() - len(content), content.rstrip()))
        position = match.end() + 1
    return cells or [(position, "")]


def read_table(path: str, header: tuple[int, str], rows: list[tuple[int, str]]) -> Table:
    table = Table(header[0], _cells(path, "header", *header), [])
    for number, line in rows:
        row = Row(table, number, _cells(path, "cell", number, line))
        for cell in row.cells:
            cell.row = row
        table.rows.append(row)
    return table


def _cells(path: str, kind: TextKind, number: int, line: str) -> list[Text]:
    cells = [Text(path, kind, ((number, column, raw),)) for column, raw in split_cells(line)]
    for index, cell in enumerate(cells):
        cell.column = index
    return cells
