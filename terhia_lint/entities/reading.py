"""Every entity of a set of books: those of the game's own readers, and those that a profile declares."""

from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec

from terhia_lint.books import Book
from terhia_lint.entities.records import Entity
from terhia_lint.profiles import Profile, known_games


def read_entities(books: Sequence[Book], profile: Profile) -> dict[str, list[Entity]]:
    """A game's own kinds are all present, even those whose book is absent."""
    kinds: dict[str, list[Entity]] = {}
    readers = f"terhia_lint.profiles.{profile.name}.entities"
    if profile.name in known_games() and find_spec(readers):
        kinds = import_module(readers).read_entities({book.name: book for book in books})
    return kinds
