"""One thing in the game: a class, an ability, a stat block."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from terhia_lint.document.text import Text

# Stands for a value that an entry should have and that could not be read. The pack says so, and holds null.
UNREAD = object()


class Entity(NamedTuple):
    kind: str  # its key under `entities` in the pack
    name: str
    book: str
    anchor: Text  # where it is defined
    fields: dict[str, Any]  # JSON values, among which a Printed, a Link or UNREAD may stand
    owner: str = ""  # what its name is unique within, as an ability's is within its class
    texts: Sequence[Text] = ()  # all that it was read from; by default, its anchor's row or its anchor
    # Of an entry that shares a text with others: each stretch that is its own, as (text, start, end).
    excerpts: Sequence[tuple[Text, int, int]] = ()


@dataclass(frozen=True)
class Printed:
    """A value read from `text.plain[start:end]`, so that a finding there can be tied to its field."""

    value: Any
    text: Text
    start: int
    end: int


@dataclass(frozen=True)
class Link:
    """Another entity, by name. The pack holds its id, or null where it is not in the books that were read."""

    kind: str
    name: str
    owner: str = ""
    needed: bool = False  # without it the field is unread, even if no entity of its kind was read


@dataclass(frozen=True)
class ProfileFormula:
    """A formula of the profile, which the pack holds as a tree: that of the first of `keys` that it has."""

    keys: tuple[str, ...]
    parameter: str  # what the tree calls the number that a claim would supply
