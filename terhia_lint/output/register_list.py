"""`register`, for people, for programs and for release notes."""

import json
from collections import Counter
from collections.abc import Mapping

from terhia_lint.language.words import plural
from terhia_lint.output.markdown_text import escaped
from terhia_lint.output.text_format import printable
from terhia_lint.pack.diff.rows import RowChange
from terhia_lint.pack.queue import QueueRow

SCHEMA_VERSION = 1
_TITLE_WIDTH = 60
_HEADINGS = {"added": "New rows", "changed": "Changed rows", "": "Register"}
Changes = Mapping[tuple[str, int], RowChange]  # by book and line


def as_text(rows: list[QueueRow], setting: str, changes: Changes | None = None) -> str:
    header = ("Row", "Book", "Status", setting, "Rule", "Place")
    table = [header, *map(_cells, rows)] if rows else []
    if not setting:
        table = [cells[:3] + cells[4:] for cells in table]
    edits: list[list[str]] = [[] for _ in table]
    if changes and rows:
        found = [changes[row.book, row.line] for row in rows]
        verbs = ["Change", *(one.change for one in found)]
        table = [(cells[0], verb, *cells[1:]) for cells, verb in zip(table, verbs, strict=True)]
        edits[1:] = [one.edits for one in found]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = []
    for cells, below in zip(table, edits, strict=True):
        lines += ["  ".join(map(str.ljust, cells, widths)).rstrip(), *(f"    {edit}" for edit in below)]
    return "\n".join([*map(printable, lines), _total(rows)])


def as_markdown(rows: list[QueueRow], setting: str, changes: Changes | None = None) -> str:
    groups: dict[str, list[str]] = {"added": [], "changed": [], "": []}
    for row in rows:
        verb, edits = changes[row.book, row.line] if changes else ("", [])
        touches = [f"touches {setting.lower()}"] if setting and row.touches_canon else []
        about = escaped(", ".join([row.book, _status(row), *touches]))
        groups[verb] += [
            f"- **{escaped(row.id)}** ({about}) {escaped(row.title)}".rstrip(),
            *(f"  - **Changed** {escaped(edit)}" for edit in edits),
        ]
    parts = ["\n".join([f"## {_HEADINGS[verb]}\n", *lines]) for verb, lines in groups.items() if lines]
    return "\n\n".join([*parts, f"{_total(rows)}."])


def as_json(rows: list[QueueRow], changes: Changes | None = None) -> str:
    records = [row._asdict() | (changes[row.book, row.line]._asdict() if changes else {}) for row in rows]
    return json.dumps({"schema_version": SCHEMA_VERSION, "rows": records}, indent=2)


def _total(rows: list[QueueRow]) -> str:
    counts = ", ".join(f"{count} {status}" for status, count in Counter(r.status for r in rows).most_common())
    return plural(len(rows), "row") + (f": {counts}" if rows else "")


def _status(row: QueueRow) -> str:
    return f"{row.status} ({row.ruling})" if row.ruling else row.status


def _cells(row: QueueRow) -> tuple[str, ...]:
    title = row.title if len(row.title) <= _TITLE_WIDTH else f"{row.title[: _TITLE_WIDTH - 1]}…"
    return (
        row.id,
        row.book,
        _status(row),
        "yes" if row.touches_canon else "no",
        title,
        f"{row.path}:{row.line}",
    )
