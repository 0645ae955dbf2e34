"""One CSV file for each kind."""

import csv
import io
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from terhia_lint.language.words import plural
from terhia_lint.model.ids import kind_part
from terhia_lint.pack.records import Record
from terhia_lint.workflow.atomic import write_atomically

# What a spreadsheet would run as a formula, and what it would turn into a date or a time.
_NOT_TAKEN_AS_TEXT = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]|\d+(?: ?[-/:] ?\d+)+$")


def export_csv(pack: Record, folder: Path) -> str:
    files: dict[str, list[Record]] = {kind: pack[kind] for kind in ("register_rows", "facts")}
    for kind, records in pack["entities"].items():
        name = kind_part(kind)
        while name in files:
            name += "_"
        files[name] = records
    for name, records in files.items():
        # Without a byte order mark, Excel reads UTF-8 in the system's code page.
        write_atomically(folder / f"{name}.csv", _table(records).encode("utf-8-sig", "replace"))
    return f"Wrote {plural(len(files), 'CSV file')} to {folder.as_posix()}."


def _table(records: list[Record]) -> str:
    rows = [dict(_cells(record, "")) for record in records]
    names = dict.fromkeys([name for row in rows for name in row] or ["id", "name"])
    # A structure that is null in one record has columns for its parts from the others.
    structures = {name.rpartition(".")[0] for name in names}
    columns = [name for name in names if name not in structures or any(row.get(name) for row in rows)]
    fields = list(dict.fromkeys(name.partition(".")[0] for name in names))
    columns.sort(key=lambda name: fields.index(name.partition(".")[0]))
    stream = io.StringIO()
    writer = csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_as_text, columns))
    writer.writerows([row.get(column, "") for column in columns] for row in rows)
    return stream.getvalue()


def _cells(value: Any, name: str) -> Iterator[tuple[str, str | float]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _cells(inner, f"{name}.{key}" if name else key)
    elif isinstance(value, list):
        words = all(isinstance(item, str) for item in value)
        yield name, _as_text("; ".join(value) if words else json.dumps(value, ensure_ascii=False))
    elif isinstance(value, bool):
        yield name, str(value).upper()
    else:
        yield name, _as_text(value) if isinstance(value, str) else "" if value is None else value


def _as_text(text: str) -> str:
    return f"'{text}" if _NOT_TAKEN_AS_TEXT.match(text) else text
