"""A pack without what was added since the first revision. The schema marks each addition."""

from collections.abc import Mapping
from typing import Any

from terhia_lint.loading.schemas import load_schema
from terhia_lint.pack.records import Record, all_records


def first_revision(pack: Record) -> Record:
    if pack.get("schema_revision", 1) == 1:
        return pack
    schema = load_schema("rules-pack")
    first: Record = _without_additions(pack, schema, schema["$defs"])
    for kind, records in pack["entities"].items():
        # A kind that a configuration declares is no addition, whatever it is called.
        if records and "values" in records[0]:
            first["entities"][kind] = [dict(record) for record in records]
    ids = {record["id"] for record in all_records(first)}
    for record in all_records(first):
        record["backlinks"] = [origin for origin in record["backlinks"] if origin in ids]
        if "unread" in record:
            record["unread"] = [field for field in record["unread"] if field in record]
    return first


def _without_additions(value: Any, schema: Mapping[str, Any], definitions: Mapping[str, Any]) -> Any:
    if not isinstance(value, dict | list):
        return value
    while "$ref" in schema or "anyOf" in schema or "allOf" in schema:
        choices = schema.get("anyOf") or schema.get("allOf")
        schema = choices[0] if choices else definitions[schema["$ref"].rpartition("/")[2]]
    if isinstance(value, list):
        return [_without_additions(item, schema.get("items", {}), definitions) for item in value]
    fields = schema.get("properties", {})
    return {
        key: _without_additions(inner, fields.get(key, {}), definitions)
        for key, inner in value.items()
        if not added_in(fields.get(key, {}))
    }


def added_in(field: Mapping[str, Any]) -> str | None:
    """Such as `revision 2`; None for a field of the first."""
    note: str | None = field.get("$comment")
    return note
