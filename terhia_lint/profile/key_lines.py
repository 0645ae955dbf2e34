"""The line that a TOML key stands on.

tomli keeps no positions, so this asks it instead for the shortest start of the file that holds the key.
"""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

import tomli

Key = Sequence[str | int]
# What it takes to end a file that was cut inside a value of several lines.
_CLOSERS = ("", "]", "]]", "]}", "]}]", '"""', "'''")


def key_line(text: str, key: Key) -> int | None:
    """The line of `key` or, if the file lacks it, of the nearest table that would hold it."""
    whole = _parse(text)
    while key and not _holds(whole, key):
        key = key[:-1]
    if not key:
        return None
    lines = text.replace("\r\n", "\n").split("\n")

    def reached(count: int) -> bool:
        for end in range(count, len(lines) + 1):
            start = "\n".join(lines[:end])
            for closer in _CLOSERS:
                if (parsed := _parse(f"{start}\n{closer}")) is not None:
                    return _holds(parsed, key)
        return True

    return bisect_left(range(len(lines)), True, key=reached)


def dotted(key: Key) -> str:
    """`tables[2].heading`, counting from 1."""
    return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in key).removeprefix(".")


def _parse(text: str) -> dict[str, Any] | None:
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError:
        return None


def _holds(value: Any, key: Key) -> bool:
    try:
        for part in key:
            value = value[part]
    except (LookupError, TypeError):
        return False
    return True
