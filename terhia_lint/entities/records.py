"""One thing in the game: a class, an ability, a stat block."""

from typing import Any, NamedTuple

from terhia_lint.markdown.text import Text


class Entity(NamedTuple):
    kind: str  # its key under `entities` in the pack
    name: str
    book: str
    anchor: Text  # where it is defined
    fields: dict[str, Any]  # JSON values
