"""Every entity of a set of books: those of the game's own readers, and those that a profile declares."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple

from terhia_lint.document.book import Book
from terhia_lint.errors import InputError
from terhia_lint.model.entities.declared import declared_entities
from terhia_lint.model.entities.records import Entity
from terhia_lint.profile import Profile, known_games

# Kind → the short name of each book that holds it → what reads it there.
Readers = Mapping[str, Mapping[str, Callable[[Book], Iterable[Entity]]]]


class Found(NamedTuple):
    kinds: dict[str, list[Entity]]  # a game's own kinds are all here, even those whose book is absent
    not_found: dict[str, list[str]]  # by book: the kinds that it should hold and does not


def read_entities(books: Sequence[Book], profile: Profile) -> Found:
    found = Found({}, {})
    for kind, readers in _own_readers(profile).items():
        found.kinds[kind] = []
        for book in books:
            if book.name in readers:
                entities = list(readers[book.name](book))
                found.kinds[kind] += entities
                if not entities:
                    found.not_found.setdefault(book.name, []).append(kind)
    own = set(found.kinds)
    for entity in declared_entities(books, profile):
        if entity.kind in own:
            raise InputError(
                f"entities.{entity.kind} is one of the game's own kinds; choose another name", profile.origin
            )
        found.kinds.setdefault(entity.kind, []).append(entity)
    return found


def _own_readers(profile: Profile) -> Readers:
    """Loaded by the profile's name, so that nothing here knows a game and `check` never pays for them."""
    module = f"terhia_lint.games.{profile.name}.entities"
    return import_module(module).READERS if profile.name in known_games() and find_spec(module) else {}
