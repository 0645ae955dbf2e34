"""A pack as a file."""

import json
from pathlib import Path
from typing import Any

from terhia_lint.errors import InputError
from terhia_lint.pack.records import PACK_FILE, SCHEMA_REVISION, SCHEMA_VERSION, Record
from terhia_lint.pack.validation import first_fault
from terhia_lint.workflow.atomic import write_atomically

_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


def write_pack(pack: Record, folder: Path) -> Path:
    write_atomically(folder / PACK_FILE, f"{_layout(pack)}\n".encode(errors="replace"))
    return folder / PACK_FILE


def _layout(value: Any, indent: str = "") -> str:
    """One record a line, so that grep and a line diff show whole records."""
    inner = indent + "  "
    if value and isinstance(value, dict):
        lines = [f"{inner}{_encode(key)}: {_layout(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if value and isinstance(value, list):
        return "[\n" + ",\n".join(inner + _encode(item) for item in value) + f"\n{indent}]"
    return _encode(value)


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
