"""Places in a file."""

from typing import NamedTuple


class Span(NamedTuple):
    """Lines and columns start at 1 and count code points as saved; `end_column` is one past the end."""

    path: str
    line: int
    column: int
    end_line: int
    end_column: int

    def contains(self, line: int, column: int) -> bool:
        return (self.line, self.column) <= (line, column) < (self.end_line, self.end_column)
