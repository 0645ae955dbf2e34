"""docs/pack-fields.md, made from the pack's schema: `python -m terhia_lint.output.pack_docs`."""

from collections.abc import Mapping
from typing import Any

from terhia_lint.loading.schemas import load_schema

_OPENING = """# Fields of the rules pack

Made from `schemas/rules-pack.schema.json` by `python -m terhia_lint.output.pack_docs > docs/pack-fields.md`.
[The rules pack](pack.md) explains ids, sources, disputes and versions."""
_SHARED = ("id", "name", "text", "section", "source", "unread", "disputed", "backlinks")


def field_reference() -> str:
    schema = load_schema("rules-pack")
    definitions = schema["$defs"]
    declared = definitions["DeclaredEntity"]["properties"]
    entity = {
        "description": "The fields that every entity has.",
        "properties": {k: declared[k] for k in _SHARED},
    }
    parts = [_OPENING, _entry("RulesPack", schema), _entry("Entity", entity)]
    for name, definition in definitions.items():
        fields = definition.get("properties", {})
        if fields.keys() >= set(_SHARED):
            own = {field: fields[field] for field in fields if field not in _SHARED}
            note = f"{definition['description']} An [entity](#entity)."
            definition = {**definition, "description": note, "properties": own}
        parts.append(_entry(name, definition))
    return "\n\n".join(parts)


def _entry(name: str, definition: Mapping[str, Any]) -> str:
    lines = [f"## {name}", "", definition["description"], ""]
    if "properties" not in definition:
        return "\n".join([*lines, f"Type: {_type(definition)}."])
    lines += ["| Field | Type | Meaning |", "|:--|:--|:--|"]
    for field, schema in definition["properties"].items():
        optional = "" if field in definition.get("required", [field]) else ", optional"
        lines.append(f"| `{field}` | {_type(schema)}{optional} | {schema['description']} |")
    return "\n".join(lines)


def _type(schema: Mapping[str, Any]) -> str:
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return f"[{name}](#{name.lower()})"
    if choices := schema.get("anyOf") or schema.get("allOf"):
        return " or ".join(map(_type, choices))
    if "enum" in schema or "const" in schema:
        choices = schema.get("enum", [schema.get("const")])
        return " or ".join("null" if choice is None else f"`{choice}`" for choice in choices)
    if "items" in schema:
        return f"list of {_type(schema['items'])}"
    if "additionalProperties" in schema:
        return f"object of {_type(schema['additionalProperties'])}"
    names = [schema["type"]] if isinstance(schema["type"], str) else schema["type"]
    return " or ".join("[Id](#id)" if name == "string" and "pattern" in schema else name for name in names)


if __name__ == "__main__":
    print(field_reference())
