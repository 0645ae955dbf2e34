"""A quick yes for data that plainly fits its schema.

Importing jsonschema costs a good part of a whole check, and the everyday run has a valid configuration
and baseline. So it is asked only about data that is wrong, or a schema with a keyword not known here.
"""

import re
from typing import Any

_TYPES = {
    dict: {"object"},
    list: {"array"},
    str: {"string"},
    bool: {"boolean"},
    int: {"integer", "number"},
    float: {"number"},
    type(None): {"null"},
}
_NOTES = frozenset(("$schema", "$defs", "$comment", "title", "description", "default", "examples"))


def plainly_fits(value: Any, schema: dict[str, Any]) -> bool:
    """True is certain; False means only that jsonschema must decide."""

    def fits(value: Any, part: Any) -> bool:
        if isinstance(part, bool):
            return part
        return all(word in _NOTES or obeys(value, word, wanted, part) for word, wanted in part.items())

    def obeys(value: Any, keyword: str, wanted: Any, part: dict[str, Any]) -> bool:
        table = value if isinstance(value, dict) else {}
        match keyword:
            case "type":
                allowed = [wanted] if isinstance(wanted, str) else wanted
                return not _TYPES.get(type(value), set()).isdisjoint(allowed)
            case "$ref":
                target = schema.get("$defs", {}).get(wanted.removeprefix("#/$defs/"), False)
                return fits(value, target)
            case "properties":
                return all(fits(item, wanted.get(key, True)) for key, item in table.items())
            case "additionalProperties":
                named = part.get("properties", ())
                return all(key in named or fits(item, wanted) for key, item in table.items())
            case "propertyNames":
                return all(fits(key, wanted) for key in table)
            case "required":
                return not isinstance(value, dict) or all(key in value for key in wanted)
            case "items":
                return not isinstance(value, list) or all(fits(item, wanted) for item in value)
            case "anyOf":
                return any(fits(value, shape) for shape in wanted)
            case "enum" | "const":
                choices = wanted if keyword == "enum" else [wanted]
                return type(value) in (str, int) and any(
                    type(c) is type(value) and c == value for c in choices
                )
            case "minLength" | "minItems" | "minProperties":
                return not isinstance(value, str | list | dict) or len(value) >= wanted
            case "minimum":
                return not isinstance(value, int | float) or value >= wanted
            case "exclusiveMinimum":
                return not isinstance(value, int | float) or value > wanted
            case "pattern":
                return not isinstance(value, str) or re.search(wanted, value) is not None
        return False

    return fits(value, schema)
