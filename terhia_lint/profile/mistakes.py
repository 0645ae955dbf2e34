"""Errors that point at a key of the user's configuration."""

from pathlib import Path

from terhia_lint.document.source import read_source
from terhia_lint.errors import InputError

PYPROJECT = "pyproject.toml"
PYPROJECT_TABLE = ("tool", "terhia-lint")


def mistake(cause: str, origin: str | Path | None, *key: str | int) -> InputError:
    """`mistake("…", profile.origin, "quantities", "vigor", "formula")` names that key's file and line."""
    from terhia_lint.profile.key_lines import key_line

    if origin is None:
        return InputError(cause)
    file = Path(origin)
    try:
        text = read_source(file, str(origin)).text
    except InputError:
        return InputError(cause, origin)
    table = PYPROJECT_TABLE if file.name == PYPROJECT else ()
    return InputError(cause, origin, key_line(text, (*table, *key)))
