"""The baseline as it is stored."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import msgspec

from terhia_lint.document.source import read_source
from terhia_lint.errors import InputError
from terhia_lint.loading.run_settings import VersionOne
from terhia_lint.loading.validation import fault_in, newer_version
from terhia_lint.workflow.baseline import Entry
from terhia_lint.workflow.fingerprints import Identity

SCHEMA_VERSION = 1
# git cannot merge changes to neighbouring lines, so entries are spread over shelves whose own lines
# never change. Two branches then conflict only when they change the same shelf.
_SHELVES = 64


class _StoredEntry(msgspec.Struct, forbid_unknown_fields=True):
    rule: str
    words: str
    fingerprint: Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{16}$")]
    book: str = ""
    found: str = ""
    expected: str = ""
    section: str = ""
    opening: str = ""
    needs: tuple[str, ...] = ()
    edit: str = ""


class StoredBaseline(msgspec.Struct):
    schema_version: VersionOne
    findings: dict[str, list[_StoredEntry]]


def read_baseline(file: Path) -> list[Entry]:
    return parse_baseline(read_source(file, str(file)).text, file)


def parse_baseline(text: str, file: Path) -> list[Entry]:
    try:
        stored = json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"is not valid JSON: {error.msg}"
        if "<<<<<<<" in text:
            cause = "holds a merge conflict; keep either side, then run `terhia-lint check --write-baseline`"
        raise InputError(cause, file, error.lineno) from None
    except (RecursionError, ValueError):
        raise InputError("has a value that is nested too deeply or is too long to read", file) from None
    if too_new := newer_version(stored, "schema_version", SCHEMA_VERSION):
        raise InputError(too_new, file)
    try:
        shelves = msgspec.convert(stored, StoredBaseline).findings
    except (msgspec.ValidationError, UnicodeError) as error:
        fault = fault_in(stored, "baseline", error)
        raise InputError(f"is not a baseline: {fault.cause}", file, _line(text, fault.key)) from None
    return [_entry(record) for shelf in shelves.values() for record in shelf]


def write_baseline(file: Path, entries: Iterable[Entry]) -> None:
    from terhia_lint.workflow.atomic import write_atomically

    shelves: list[list[str]] = [[] for _ in range(_SHELVES)]
    for entry in sorted(entries):
        line = json.dumps(entry_record(entry), ensure_ascii=False)
        shelves[int(entry.fingerprint[:2], 16) % _SHELVES].append(f"\n    {line}")
    body = ", ".join(f'"{index:02}": [{",".join(lines)}\n  ]' for index, lines in enumerate(shelves))
    text = f'{{\n  "schema_version": {SCHEMA_VERSION},\n  "findings": {{{body}}}\n}}\n'
    write_atomically(file, text.encode(errors="replace"))


def entry_record(entry: Entry) -> dict[str, Any]:
    fields = {
        name: value for name, value in (*entry.identity._asdict().items(), ("edit", entry.edit)) if value
    }
    return {**fields, "fingerprint": entry.fingerprint}


def _entry(record: _StoredEntry) -> Entry:
    return Entry(
        record.fingerprint, Identity(*(getattr(record, name) for name in Identity._fields)), record.edit
    )


def _line(text: str, key: tuple[str | int, ...]) -> int | None:
    """Each entry has a line of its own, after its shelf's."""
    match key:
        case ("findings", shelf, int(index), *_) if (at := text.find(f'"{shelf}": [\n')) >= 0:
            return text.count("\n", 0, at) + index + 2
    return None
