"""Saying what is wrong with stored data in the user's terms.

msgspec decides what is right. jsonschema, slow to import, is asked only to say which key is wrong and why.
"""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from terhia_lint.language.words import nearest
from terhia_lint.loading.schemas import load_schema

if TYPE_CHECKING:
    from jsonschema import ValidationError

_TYPE_NAMES = {
    "array": "a list",
    "boolean": "true or false",
    "integer": "a whole number",
    "null": "null",
    "number": "a number",
    "object": "a table",
    "string": "text in quotes",
}


class Fault(NamedTuple):
    key: tuple[str | int, ...]
    cause: str


def fault_in(stored: Any, schema_name: str, error: Exception) -> Fault:
    """Why msgspec refused `stored` with `error`."""
    if fault := fault_against(stored, load_schema(schema_name)):
        return fault
    # JSON Schema has no word for `nan`. msgspec's own path names no key below the first.
    cause, _, path = str(error).partition(" - at `$")
    return Fault(tuple(re.findall(r"[\w-]+", path)[:1]), f"{path.strip('.`') or 'a value'}: {cause.lower()}")


def fault_against(value: Any, schema: dict[str, Any]) -> Fault | None:
    from jsonschema import Draft202012Validator

    error = _likeliest(Draft202012Validator(schema).iter_errors(value))
    return _explain(error) if error else None


def newer_version(stored: Any, key: str, known: int) -> str | None:
    version = stored.get(key) if isinstance(stored, dict) else None
    if isinstance(version, int) and version > known:
        return f"has {key} {version}, and this terhia-lint reads up to {known}; upgrade terhia-lint"
    return None


def one_of(word: str, choices: Iterable[str]) -> str:
    names = list(choices)
    by_lower = {name.lower(): name for name in names}
    likely = nearest(word.lower(), by_lower)
    return f"did you mean {by_lower[likely]}?" if likely else f"use one of: {', '.join(names)}"


def _likeliest(errors: Iterable["ValidationError"]) -> "ValidationError | None":
    """A misspelt key comes first, since it also explains the required key that seems to be missing."""
    error = min(errors, key=lambda error: error.validator != "additionalProperties", default=None)
    if error is None or not error.context:
        return error
    # Of several allowed shapes, speak of the one whose type the user chose.
    meant = [other for other in error.context if other.validator != "type" or other.relative_path]
    return _likeliest(meant) or error


def _explain(error: "ValidationError") -> Fault:
    from terhia_lint.profile.key_lines import dotted

    key = tuple(error.absolute_path)
    name = dotted(key) or "the top level"
    wanted: Any = error.validator_value
    found: Any = error.instance
    schema: Any = error.schema
    if error.validator == "additionalProperties" and "patternProperties" not in schema:
        known = schema.get("properties", {})
        unknown = next(other for other in found if other not in known)
        return Fault((*key, unknown), f"unknown key {dotted((*key, unknown))}; {one_of(unknown, known)}")
    if error.validator == "pattern" and wanted == r"\S":
        if "propertyNames" in error.absolute_schema_path:
            return Fault((*key, found), f"{name} has a blank key")
        return Fault(key, f"{name} cannot be blank")
    if error.validator in ("minItems", "minLength") and wanted == 1:
        return Fault(key, f"{name} cannot be empty")
    if error.validator == "exclusiveMinimum":
        return Fault(key, f"{name} must be more than {wanted}")
    if error.validator == "const":
        return Fault(key, f"{name} must be {wanted!r}, not {found!r}")
    each = schema.get("additionalProperties")
    if error.validator == "type" and isinstance(each, dict) and "properties" in each:
        return Fault(key, f"{name} must be a table of named tables, each headed [{name}.NAME]")
    if error.validator == "type" and key and key[-1] in schema.get("properties", ()):
        # `[tables]` and then `heading = …`: the table's own name was left out.
        return Fault(key, f"{name} must be a table; put {key[-1]} under [{dotted(key[:-1])}.NAME]")
    if error.validator == "required":
        return Fault(key, f"{name} lacks the key {next(other for other in wanted if other not in found)}")
    if error.validator == "enum":
        return Fault(key, f"{name} cannot be {found!r}; {one_of(str(found), map(str, wanted))}")
    if error.validator == "type" or error.context:
        shapes: list[Any] = [other.validator_value for other in error.context or [error]]
        types = [kind for shape in shapes for kind in ([shape] if isinstance(shape, str) else shape)]
        return Fault(key, f"{name} must be {' or '.join(dict.fromkeys(map(_TYPE_NAMES.__getitem__, types)))}")
    return Fault(key, f"{name}: {error.message}")
