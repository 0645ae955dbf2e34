"""Does a pack fit its schema?"""

from typing import Any

from terhia_lint.loading.schemas import load_schema


def first_fault(pack: Any) -> str | None:
    """What is wrong with the pack and where, or None."""
    from jsonschema import Draft202012Validator
    from jsonschema.exceptions import best_match

    error = best_match(Draft202012Validator(load_schema("rules-pack")).iter_errors(pack))
    return f"{error.json_path}: {error.message[:200]}" if error else None
