"""One line of a pipe table, cut into cells. None is dropped, and each keeps its column."""

import re
from collections.abc import Iterator
from itertools import islice

from terhia_lint.document.inline import Piece
from terhia_lint.document.limits import MAX_TABLE_COLUMNS

_DELIMITER = re.compile(r"\s*+\|?(?:\s*+:?[-–—]++:?\s*+(?:\||$))++")
_CODE = re.compile(r"\\.|`[^`]{1,200}+`")
_BARE_PIPE = re.compile(r"(?<!\\)\|")
_CELL = re.compile(r"(?:[^|\\`\[]++|\\.|`[^`]{1,200}+`|\[\[[^\[\]]{1,300}+\]\]|[\\`\[])*+")


def is_delimiter(line: str) -> bool:
    return "|" in line and _DELIMITER.fullmatch(line) is not None


def has_pipe_in_code(line: str) -> bool:
    """GitHub parts the cells first, and only then looks for code in them."""
    return "`" in line and any(_BARE_PIPE.search(code) for code in _CODE.findall(line))


def opens_with_pipe(line: str) -> bool:
    return line.lstrip().startswith("|")


def closes_with_pipe(line: str) -> bool:
    return line.endswith("|") and not line.endswith("\\|")


def split_cells(number: int, line: str, *, outer: bool = True, most: int = MAX_TABLE_COLUMNS) -> list[Piece]:
    """The cells of a line, stopping once there are more than `most`.

    Unless `outer`, a pipe at either end bounds an empty cell.
    """
    position = len(line) - len(line.lstrip())
    if outer:
        position += line.startswith("|", position)
    guarded = "\\" in line or "`" in line or "[[" in line
    cells = []
    sources = _guarded_split(line, position) if guarded else line[position:].split("|", most + 2)
    for source in islice(sources, most + 2):
        content = source.lstrip()
        position += len(source) + 1
        cells.append((number, position - 1 - len(content), content.rstrip()))
    if outer and len(cells) > 1 and not cells[-1][2]:
        cells.pop()
    return cells


def _guarded_split(line: str, position: int) -> Iterator[str]:
    """Split at the pipes that are not escaped, in code or in a wiki link."""
    while position <= len(line) and (match := _CELL.match(line, position)):
        yield match[0]
        position = match.end() + 1
