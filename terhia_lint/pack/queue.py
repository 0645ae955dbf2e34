"""The ratification queue: every book's register rows, with the status that the pack gives them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from terhia_lint.errors import InputError
from terhia_lint.loading.validation import one_of
from terhia_lint.pack.addresses import Addresses
from terhia_lint.pack.registers import register_records
from terhia_lint.references.conventions import Conventions, conventions_of
from terhia_lint.references.records import Target
from terhia_lint.rulebook import Rulebook

# What a filter also takes in: a row that was ratified has been ruled on, and one partly ruled is still open.
_STATUSES = {
    "open": ("partly ruled",),
    "ruled": ("ratified", "confirmed", "amended"),
    **dict.fromkeys(
        ("partly ruled", "ratified", "confirmed", "amended", "rejected", "withdrawn", "superseded", "other"),
        (),
    ),
}
_NO_CONTACT = re.compile(r"(?:no|none|n/a)\b|[-—§]|$", re.IGNORECASE)


class QueueRow(NamedTuple):
    id: str
    book: str
    status: str
    ruling: str | None
    touches_canon: bool
    title: str
    path: str
    line: int


def queue(
    rulebook: Rulebook, statuses: Sequence[str], books: Sequence[str], touches_setting: bool | None
) -> list[QueueRow]:
    """The rows that pass every filter that is given."""
    wanted = {
        status for name in _chosen(statuses, list(_STATUSES), "status") for status in (name, *_STATUSES[name])
    }
    wanted_books = _chosen(books, list(rulebook.by_name), "book")
    conventions, column = conventions_of(rulebook.profile), rulebook.profile.game.citations.setting_column
    rows = [
        QueueRow(
            row.key,
            row.book,
            record["status"],
            record["ruling"],
            _touches_setting(row, column, conventions),
            row.title,
            row.texts[0].path,
            row.texts[0].line,
        )
        for row, record in register_records(rulebook, Addresses(rulebook)).items()
    ]
    return [
        row
        for row in rows
        if (row.status in wanted or not statuses)
        and row.book in wanted_books
        and touches_setting in (None, row.touches_canon)
    ]


def setting_label(rulebook: Rulebook) -> str:
    """What heads `touches_canon` for people; nothing where no register has a column for it."""
    column = rulebook.profile.game.citations.setting_column
    in_use = any(target.row and target.row.cell(column) for target in rulebook.targets.rows)
    return column[:1].upper() + column[1:] if in_use else ""


def _chosen(flags: Sequence[str], choices: list[str], noun: str) -> list[str]:
    by_lower_case = {choice.lower(): choice for choice in choices}
    names = [name.strip() for flag in flags for name in ([flag] if flag in choices else flag.split(","))]
    for name in names:
        if name.lower() not in by_lower_case:
            raise InputError(f"there is no {noun} called {name}; {one_of(name, choices)}")
    return [by_lower_case[name.lower()] for name in names] or choices


def _touches_setting(row: Target, column: str, conventions: Conventions) -> bool:
    """Its setting column names something, and not only other rulebooks, their sections or their rows."""
    cell = row.row.cell(column) if row.row else None
    if cell is None or re.match(r"(?i)no(?:ne)?\b", cell.folded):
        return False
    for clause in map(str.strip, re.sub(r"\([^()]*\)", "", cell.folded).split(";")):
        name = conventions.names.match(clause)
        other_book = name and conventions.book_of.get(name[0]) not in conventions.setting
        if not (other_book or _NO_CONTACT.match(clause) or conventions.rows.match(clause)):
            return True
    return False
