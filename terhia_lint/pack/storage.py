"""A pack as a file."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from terhia_lint.errors import InputError
from terhia_lint.pack.records import PACK_FILE, SCHEMA_REVISION, SCHEMA_VERSION, Record
from terhia_lint.pack.validation import first_fault
from terhia_lint.workflow.atomic import write_atomically


def write_pack(pack: Record, folder: Path) -> Path:
    write_atomically(folder / PACK_FILE, b"".join([*_layout(pack), b"\n"]))
    return folder / PACK_FILE


def _layout(value: Any, indent: bytes = b"\n") -> Iterator[bytes]:
    """One record a line, so that grep and a line diff show whole records."""
    inner = indent + b"  "
    if value and isinstance(value, dict):
        for at, (key, item) in enumerate(value.items()):
            yield (b"," if at else b"{") + inner + _encode(key) + b": "
            yield from _layout(item, inner)
        yield indent + b"}"
    elif value and isinstance(value, list):
        yield from (b"[", inner, (b"," + inner).join(map(_encode, value)), indent, b"]")
    else:
        yield _encode(value)


def _encode(value: Any) -> bytes:
    try:
        return msgspec.json.format(msgspec.json.encode(value), indent=0)
    except UnicodeEncodeError:  # half a surrogate pair
        return json.dumps(value, ensure_ascii=False).encode(errors="replace")


def read_pack(path: Path) -> Record:
    """`path` is a pack, or the folder that one was compiled into."""
    file = path / PACK_FILE if path.is_dir() else path
    try:
        data = file.read_bytes()
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", file) from None
    return parse_pack(data, str(file))


def parse_pack(data: bytes, path: str) -> Record:
    try:
        pack = json.loads(data)
    except json.JSONDecodeError as error:
        raise InputError(f"is not valid JSON: {error.msg}", path, error.lineno) from None
    except (ValueError, RecursionError):
        raise InputError("is not a rules pack: it is not JSON text", path) from None
    version = pack.get("schema_version") if isinstance(pack, dict) else None
    if not isinstance(version, int) or ("entities" not in pack and version <= SCHEMA_VERSION):
        raise InputError("is not a rules pack; `terhia-lint compile` writes one", path)
    if version > SCHEMA_VERSION:
        cause = f"is a pack of schema version {version}, and this terhia-lint reads up to {SCHEMA_VERSION}"
        raise InputError(f"{cause}; upgrade terhia-lint", path)
    if isinstance(revision := pack.get("schema_revision"), int) and revision > SCHEMA_REVISION:
        cause = f"is a pack of revision {revision}, and this terhia-lint reads up to {SCHEMA_REVISION}"
        raise InputError(
            f"{cause}; upgrade terhia-lint, or compile it with --revision {SCHEMA_REVISION}", path
        )
    if fault := first_fault(pack):
        raise InputError(f"is not a valid rules pack: {fault}", path)
    checked: Record = pack
    return checked
