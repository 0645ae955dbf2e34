"""The Python that a built-in game brings, loaded by its name so that nothing here knows a game."""

from importlib import import_module
from importlib.util import find_spec
from typing import TypeVar

from terhia_lint.profile import Profile, known_games

_T = TypeVar("_T")


def game_attribute(profile: Profile, module: str, name: str, default: _T) -> _T:
    path = f"terhia_lint.games.{profile.name}.{module}"
    if profile.name not in known_games() or not find_spec(path):
        return default
    found: _T = getattr(import_module(path), name)
    return found
