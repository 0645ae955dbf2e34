"""`register`, for people and as JSON."""

import json
from collections import Counter

from terhia_lint.language.words import plural
from terhia_lint.output.text_format import printable
from terhia_lint.pack.queue import QueueRow

SCHEMA_VERSION = 1
_TITLE_WIDTH = 60


def as_text(rows: list[QueueRow], setting: str) -> str:
    table = [("Row", "Book", "Status", setting, "Rule", "Place"), *map(_cells, rows)] if rows else []
    if not setting:
        table = [cells[:3] + cells[4:] for cells in table]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = [printable("  ".join(map(str.ljust, cells, widths)).rstrip()) for cells in table]
    counts = ", ".join(f"{count} {status}" for status, count in Counter(r.status for r in rows).most_common())
    return "\n".join([*lines, plural(len(rows), "row") + (f": {counts}" if rows else "")])


def as_json(rows: list[QueueRow]) -> str:
    return json.dumps({"schema_version": SCHEMA_VERSION, "rows": [row._asdict() for row in rows]}, indent=2)


def _cells(row: QueueRow) -> tuple[str, ...]:
    status = f"{row.status} ({row.ruling})" if row.ruling else row.status
    title = row.title if len(row.title) <= _TITLE_WIDTH else f"{row.title[: _TITLE_WIDTH - 1]}…"
    return row.id, row.book, status, "yes" if row.touches_canon else "no", title, f"{row.path}:{row.line}"
