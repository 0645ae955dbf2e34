"""Does a pack fit its schema?"""

from __future__ import annotations

import json
from functools import cache
from typing import TYPE_CHECKING, Any

from terhia_lint.loading.schemas import load_schema

if TYPE_CHECKING:
    from jsonschema_rs import ValidationError, Validator

# A message opens with the faulty value, which may be a whole table, and ends with the cause.
_MESSAGE_TAIL = 200


def first_fault(pack: Any) -> str | None:
    """What is wrong with the pack and where, or None."""
    try:
        error = next(_validator().iter_errors(pack), None)
    except UnicodeEncodeError:
        # Half a surrogate pair cannot pass to the library, so judge the pack as it would be saved.
        return first_fault(json.loads(json.dumps(pack, ensure_ascii=False).encode(errors="replace")))
    except ValueError as refusal:  # such as a faulty value that is nested too deeply to quote
        return f"a value cannot be checked: {refusal}"
    if error is None:
        return None
    error = _most_specific(error)
    place = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in error.instance_path)
    return f"${place}: {error.message[-_MESSAGE_TAIL:]}"


@cache
def _validator() -> Validator:
    from jsonschema_rs import Draft202012Validator

    return Draft202012Validator(load_schema("rules-pack"))


def _most_specific(error: ValidationError) -> ValidationError:
    """Of several alternatives, the one that got deepest into the value is the one that was meant."""
    inner = [fault for alternative in getattr(error.kind, "context", ()) for fault in alternative]
    return _most_specific(max(inner, key=lambda fault: len(fault.instance_path))) if inner else error
