"""A table as the game needs it, and as the book has it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from terhia_lint.document.structure import Damage, Row, Table
from terhia_lint.document.text import Excerpt, Text
from terhia_lint.model.figures import Figure
from terhia_lint.profile.records import TableSpec

OTHER_ROWS = "*"
_GLOSS = re.compile(r" ?\(.*| ×\d+$|, .*")


class TableShape(NamedTuple):
    """What a profile says of a table, with what the game's entry readers take from it."""

    spec: TableSpec = TableSpec()
    known_by: tuple[str, ...] = ()  # columns that identify it wherever it stands; the first names its rows
    reads: tuple[str, ...] = ()  # further columns, which only entities need
    in_parts: bool = False  # several tables of this shape make one


@dataclass(eq=False, repr=False)
class FoundTable:
    key: str
    shape: TableShape
    book: str
    table: Table | None  # None where its book lacks it
    missing: tuple[str, ...]  # the columns and rows that checks rest on, and that it lacks
    renamed: tuple[str, ...] = ()  # the columns that only entities need, and that it seems to have had
    label: int = 0  # the column that names its rows
    rows: list[NamedRow] = field(default_factory=list)
    in_another_form: Damage | None = None  # where it, or a part of it, is aligned with spaces or in HTML

    @property
    def spec(self) -> TableSpec:
        return self.shape.spec


class DecidingCell(NamedTuple):
    """What a cell gives one quantity: a step for each rung of a ladder, of two figures if it is a range."""

    quantity: str
    text: Text
    at: int  # the token that the number is
    steps: tuple[tuple[Figure, ...], ...]  # empty where the cell could not be read


@dataclass(eq=False, repr=False)
class NamedRow:
    row: Row
    label: Text
    member: str  # its label without the gloss
    deciding: list[DecidingCell] = field(default_factory=list)

    def steps(self, quantity: str) -> tuple[tuple[Figure, ...], ...]:
        return next((cell.steps for cell in self.deciding if cell.quantity == quantity), ())

    def is_unreadable(self, text: Text) -> bool:
        return any(cell.text is text and not cell.steps for cell in self.deciding)


class TableFault(NamedTuple):
    """A half-finished edit in a table. What depends on the place is held back."""

    place: Excerpt
    cause: str
    expected: str | None = None
    other: Text | None = None  # where the row was given before, or is spelt otherwise


def member_name(cell: Text) -> str:
    """A row label without its gloss: `Accessory (each)` names the member Accessory."""
    return _GLOSS.sub("", cell.plain.replace("–", "-")).strip()


def header_parts(title: str) -> list[str]:
    """The names that a header gives the steps of its cells: `Height / Width`, `Price: small / large`."""
    return [part.strip() for part in title.partition(" (")[0].rpartition(":")[2].split("/")]
