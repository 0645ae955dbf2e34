"""What one game looks like. A profile is data; each layer of the pipeline reads its own part of it."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import tomli

from terhia_lint.profile.records import Game

_T = TypeVar("_T")
_HERE = Path(__file__).parent
_GAMES = _HERE.parent / "games"
GENERIC = "generic"
Toml = Mapping[str, Any]  # a file's tables as written, before they are merged into records


@dataclass(eq=False, repr=False)
class Profile:
    """A built-in profile's TOML with the user's configuration laid over it."""

    name: str
    game: Game
    origin: str | None = None  # the configuration file, for messages about its mistakes
    _remembered: dict[Hashable, Any] = field(default_factory=dict)

    @cached_property
    def identity(self) -> str:
        """A digest of all that the profile says. Order counts, since the first of two matches wins."""
        return sha256(msgspec.json.encode((self.name, self.game))).hexdigest()

    def remember(self, key: Hashable, compute: Callable[[], _T]) -> _T:
        """Keep what is compiled from the settings alone."""
        if key not in self._remembered:
            self._remembered[key] = compute()
        result: _T = self._remembered[key]
        return result


def known_games() -> list[str]:
    return sorted(file.parent.name for file in _GAMES.glob("*/books.toml"))


@cache
def built_in(name: str) -> Toml:
    settings: Toml = {}
    for file in [_HERE / f"{GENERIC}.toml", *sorted((_GAMES / name).glob("*.toml"))]:
        settings = _merge(settings, _read(file))
    return settings


@cache
def _read(file: Path) -> Toml:
    return tomli.loads(file.read_text("utf-8"))


def books_of(game: str) -> Toml:
    """A game's books, without the cost of reading the rest of its profile."""
    books: Toml = _read(_GAMES / game / "books.toml")["books"]
    return books


def load_profile(name: str, overrides: Toml | None = None, origin: str | None = None) -> Profile:
    return Profile(name, msgspec.convert(_merge(built_in(name), overrides or {}), Game), origin)


def _merge(base: Toml, extra: Toml) -> Toml:
    """Tables merge key by key and lists grow, so a user extends a profile without restating it."""
    merged = dict(base)
    for key, value in extra.items():
        old = merged.get(key)
        if isinstance(old, dict) and isinstance(value, dict):
            merged[key] = _merge(old, value)
        elif isinstance(old, list) and isinstance(value, list):
            merged[key] = old + [item for item in value if item not in old]
        else:
            merged[key] = value
    return merged
