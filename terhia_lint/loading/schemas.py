"""The JSON Schemas that ship with the tool."""

import json
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parent.parent


def load_schema(name: str) -> dict[str, Any]:
    file = f"schemas/{name}.schema.json"
    # A checkout keeps them beside the package, a wheel inside it.
    found = _PACKAGE / file if (_PACKAGE / file).exists() else _PACKAGE.parent / file
    schema: dict[str, Any] = json.loads(found.read_text("utf-8"))
    return schema
