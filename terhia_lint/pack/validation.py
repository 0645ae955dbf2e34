"""Does a pack fit its schema?

jsonschema takes longer over a pack than everything else that `compile` does. So the schema is first turned
into plain predicates, and jsonschema is asked only about a pack that they refuse. It has the last word.
"""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from terhia_lint.loading.schemas import load_schema

Predicate = Callable[[Any], bool]

_TYPES: dict[str, tuple[type, ...]] = {
    "string": (str,),
    "integer": (int,),
    "number": (int, float),
    "boolean": (bool,),
    "null": (type(None),),
    "array": (list,),
    "object": (dict,),
}
_NOTES = {"$schema", "$defs", "title", "description"}
_OBJECTS = (
    "additionalProperties type",
    "additionalProperties properties required type",
    "properties required type unevaluatedProperties",
)


def first_fault(pack: Any) -> str | None:
    """What is wrong with the pack and where, or None."""
    if surely_valid(pack):
        return None
    from jsonschema import Draft202012Validator

    error = next(Draft202012Validator(load_schema("rules-pack")).iter_errors(pack), None)
    while error and error.context:
        # Of several alternatives, the one that got deepest into the value is the one that was meant.
        error = max(error.context, key=lambda inner: len(inner.absolute_path))
    return f"{error.json_path}: {error.message[-200:]}" if error else None


def surely_valid(pack: Any) -> bool:
    return _pack_predicate()(pack)


@cache
def _pack_predicate() -> Predicate:
    schema = load_schema("rules-pack")

    @cache
    def definition(reference: str) -> Predicate:
        return _predicate(schema["$defs"][reference.removeprefix("#/$defs/")], definition)

    return _predicate(schema, definition)


def _predicate(schema: Mapping[str, Any], definition: Callable[[str], Predicate]) -> Predicate:
    """A combination of keywords that is not listed here accepts nothing, which leaves it to jsonschema."""
    keywords = " ".join(sorted(schema.keys() - _NOTES))
    named = schema.get("type", ())
    types = {kind for name in ([named] if isinstance(named, str) else named) for kind in _TYPES[name]}
    if keywords == "$ref":
        return definition(schema["$ref"])
    if keywords == "allOf" and len(schema["allOf"]) == 1:
        return _predicate(schema["allOf"][0], definition)
    if keywords == "type":
        return lambda value: type(value) in types
    if keywords == "pattern type":
        search = re.compile(schema["pattern"]).search
        return lambda value: type(value) in types and (type(value) is not str or search(value) is not None)
    if keywords in ("const", "enum"):
        allowed = [(type(choice), choice) for choice in schema.get("enum", [schema.get("const")])]
        return lambda value: (type(value), value) in allowed
    if keywords == "anyOf":
        choices = [_predicate(choice, definition) for choice in schema["anyOf"]]
        return lambda value: any(choice(value) for choice in choices)
    if keywords == "items type" and named == "array":
        item = _predicate(schema["items"], definition)
        return lambda value: type(value) is list and all(map(item, value))
    if keywords in _OBJECTS and named == "object":
        return _object(schema, definition)
    return _nothing


def _object(schema: Mapping[str, Any], definition: Callable[[str], Predicate]) -> Predicate:
    fields = {name: _predicate(field, definition) for name, field in schema.get("properties", {}).items()}
    additional = schema.get("additionalProperties", schema.get("unevaluatedProperties"))
    other = _predicate(additional, definition) if isinstance(additional, dict) else _nothing
    required = set(schema.get("required", ()))

    def fits(value: Any) -> bool:
        if type(value) is not dict or not required <= value.keys():
            return False
        return all(fields.get(name, other)(inner) for name, inner in value.items())

    return fits


def _nothing(value: Any) -> bool:
    return False
