"""The words that effects are written in, as the Player's Guide defines them."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from terhia_lint.model.entities.finding import TabledBook, cell, led_by
from terhia_lint.model.entities.parts import Part, body, whole

Effect = dict[str, Any]
NOTHING = r"(?!)"


class Vocabulary(NamedTuple):
    conditions: dict[str, str]  # name → "hex" or "boon"
    stacking: frozenset[str]  # the hexes that deal damage by the stack
    kinds: dict[str, str]  # a word in lower case → its damage kind: `crush` is Physical
    condition_pattern: str
    kind_pattern: str


class Setting(NamedTuple):
    """What the rest of an entry says about its effects."""

    words: Vocabulary
    name: str = ""
    owner: str = ""
    rolled: bool = False  # it is rolled against a defense
    heals: bool = False  # dice that stand alone restore Vigor
    kinds: Sequence[str] = ()  # of dice that stand alone
    elements: Sequence[str] = ()  # what `the chosen element` may be
    riders: Sequence[tuple[str, str, Part]] = ()  # rank, element and words
    duration: dict[str, Any] | None = None
    on_user: bool = False
    summons: bool = False
    flat: bool = False  # a number that stands alone is damage, as in an enemy's ability


def vocabulary(book: TabledBook) -> Vocabulary:
    """Without the Player's Guide it is empty, and what it would name stays `other`."""
    players = book.others.get("PG", book)
    return players.once("vocabulary", lambda: _read(players))


def hex_names(label: Part) -> list[Part]:
    """A row may name several."""
    return label.split("[·/]")


def _read(book: TabledBook) -> Vocabulary:
    def names(table: str) -> list[str]:
        return [head.name for row in book.rows[table] for head in hex_names(whole(row.label))]

    stacking = names("damage-over-time")
    conditions = dict.fromkeys(names("boons"), "boon") | dict.fromkeys([*stacking, *names("hexes")], "hex")
    cells = [cell(row, "Damage kind") for key in ("classes", "weapons") for row in book.rows[key]]
    listed = [kind for one in cells for kind in one.split("[/·]")]
    for text in filter(None, (led_by(section, "Damage kinds") for section in book.document.sections)):
        listed += body(text).split(",")
    kinds = {kind.name.lower(): kind.name for kind in listed if kind.name.isalpha()}
    for kind in listed:
        for word in kind.group(r"\((.*)\)").before("~").split(","):
            if word.plain.isalpha() and word.plain.islower() and kind.name == "Physical":
                kinds.setdefault(word.plain, kind.name)
    return Vocabulary(
        conditions, frozenset(stacking), kinds, _any_of(list(conditions)), f"(?i:{_any_of(list(kinds))})"
    )


def _any_of(words: list[str]) -> str:
    """`#` and `~` mean something in a Part's patterns, so a name with other signs in it is left out."""
    plain = sorted((word for word in words if re.fullmatch(r"\w[\w' -]*", word)), key=len, reverse=True)
    return f"(?:{'|'.join(plain)})" if plain else NOTHING
