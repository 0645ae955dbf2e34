"""What a schema cannot say: the user's tables are whole once merged, and the names in them mean something.

A misspelt book or dimension would otherwise switch a check off in silence.
"""

import re
from collections.abc import Collection, Iterator

import msgspec

from terhia_lint.loading.validation import Fault, one_of
from terhia_lint.profile import Profile, Toml
from terhia_lint.profile.key_lines import dotted
from terhia_lint.profile.mistakes import mistake
from terhia_lint.profile.records import Game

_Key = tuple[str | int, ...]
# The keys of which each table needs at least one. The built-in profile may supply it.
_NEEDED = {
    "entries": ("heading",),
    "terms": ("from", "lead"),
    "tables": ("heading", "has", "columns", "rows", "links"),
    "tallies": ("total",),
}
_NAMES_A = {
    "books": {"brackets": "book"},
    "registers": {"book": "book", "also-in": "book"},
    "entries": {"book": "book"},
    "terms": {"field-of": "kind of entry"},
    "dimensions": {"entries": "kind of entry", "column-of": "dimension"},
    "tables": {"book": "book"},
    "quantities": {"by": "dimension", "needs": "dimension", "close": "dimension"},
    "entities": {"book": "book"},
}
_WITH_PHRASES = ("phrases", "stated", "near", "others", "start", "add", "subtract", "total")
_PLACES = {"terms": "from", "quantities": "decided"}


def check_coherence(own: Toml, profile: Profile, books: Collection[str] | None) -> None:
    """`books` are those that were found, or None where a PATH may have left some out."""
    known = _known_names(profile.game, books)
    for section in dict.fromkeys([*_NEEDED, *_NAMES_A]):
        for name, spec in own.get(section, {}).items():
            merged = msgspec.to_builtins(getattr(profile.game, section)[name])
            for fault in _lacks((section, name), merged):
                raise mistake(fault.cause, profile.origin, *fault.key)
            for key, noun, word in _names(section, spec):
                if noun in known and word not in known[noun]:
                    hint = one_of(word, sorted(known[noun])) if known[noun] else "none is defined"
                    cause = f"{dotted((section, name, *key))}: there is no {noun} called {word}; {hint}"
                    raise mistake(cause, profile.origin, section, name, *key)


def _known_names(game: Game, books: Collection[str] | None) -> dict[str, set[str]]:
    dimensions, quantities = {"step", *game.dimensions}, set(game.quantities)
    for table in game.tables.values():
        dimensions |= {table.members or "step", *table.links}
        quantities.update(table.decides)
    numbered = {name for name, spec in game.dimensions.items() if spec.numbered}
    known = {
        "dimension": dimensions,
        "numbered dimension": numbered,
        "quantity": quantities,
        "kind of entry": set(game.entries),
    }
    return known if books is None else known | {"book": {*books, *game.books}}


def _lacks(key: tuple[str, str], merged: Toml) -> Iterator[Fault]:
    needed = _NEEDED.get(key[0], ())
    if needed and not any(map(merged.get, needed)):
        yield Fault(key, f"{dotted(key)} lacks the key {' or '.join(needed)}")
    for part in ("of", "in") if merged.get("ranges") else ():
        if not merged["ranges"][part]:
            yield Fault((*key, "ranges"), f"{dotted(key)}.ranges lacks the key {part}")


def _names(section: str, spec: Toml) -> Iterator[tuple[_Key, str, str]]:
    """Each name in one table: its key, what it should name, and the name."""
    for field, value in spec.items():
        if field == "ranges":
            nouns = {"of": "numbered dimension", "in": "quantity"}
            yield from (((field, part), nouns[part], word) for part, word in value.items())
        texts: list[tuple[_Key, str]] = [((field,), value)] if isinstance(value, str) else []
        if isinstance(value, list):
            texts = [((field, index), text) for index, text in enumerate(value)]
        for key, text in texts:
            if noun := _NAMES_A.get(section, {}).get(field):
                yield key, noun, text
            elif field in _WITH_PHRASES:
                yield from ((key, "dimension", word) for word in re.findall(r"<([^<>\s]+)>", text))
            elif field == _PLACES.get(section) and ":" in text:
                yield key, "book", text.partition(":")[0].strip()
