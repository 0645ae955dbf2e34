"""Documents that a released schema allows, which show fields and choices that the stored books lack."""

_SCALARS = {"string": "0123456789abcdef", "integer": 1, "number": 1.5, "boolean": False, "null": None}
_TURNS = 12  # more than the longest list of choices


def examples(schema):
    """With every field and with only the required ones, taking each choice in turn."""
    return [
        _example(schema, schema["$defs"], turn, full, ()) for turn in range(_TURNS) for full in (True, False)
    ]


def _example(schema, definitions, turn, full, within):
    def of(inner, turn=turn, within=within):
        return _example(inner, definitions, turn, full, within)

    def pick(choices):
        return choices[turn % len(choices)]

    if "$ref" in schema:
        name = schema["$ref"].removeprefix("#/$defs/")
        return of(definitions[name], within=(*within, name))
    if choices := schema.get("anyOf", schema.get("allOf")):
        return of(pick(choices), turn // len(choices))
    if "const" in schema or "enum" in schema:
        return pick(schema.get("enum", [schema.get("const")]))
    kind = schema.get("type", "null")
    kind = kind if isinstance(kind, str) else pick(kind)
    if kind == "array":
        recurring = len(set(within)) < len(within)
        return [] if recurring else [of(schema["items"])]
    if kind == "object":
        wanted = schema.get("properties", {}) if full else schema.get("required", ())
        record = {name: of(schema["properties"][name]) for name in wanted}
        other = schema.get("additionalProperties", schema.get("unevaluatedProperties"))
        return record | ({"other": of(other)} if isinstance(other, dict) else {})
    return _SCALARS[kind]


def open_to_additions(schema):
    """The schema, allowing new fields and new choices."""
    if isinstance(schema, list):
        return [open_to_additions(inner) for inner in schema]
    if not isinstance(schema, dict):
        return schema
    return {
        key: open_to_additions(inner)
        for key, inner in schema.items()
        if (key, inner) != ("additionalProperties", False) and key not in ("enum", "unevaluatedProperties")
    }
