"""Every entity of a set of books: those of the game's own readers, and those that a profile declares."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from terhia_lint.document.book import Book
from terhia_lint.errors import InputError
from terhia_lint.model.entities.declared import declared_entities
from terhia_lint.model.entities.finding import TabledBook, tabled_books
from terhia_lint.model.entities.records import Entity
from terhia_lint.model.game_code import game_attribute
from terhia_lint.model.tables.reading import Tables
from terhia_lint.profile import Profile

# Kind → the short name of each book that holds it → what reads it there.
Readers = Mapping[str, Mapping[str, Callable[[TabledBook], Iterable[Entity]]]]


class Entities(NamedTuple):
    kinds: dict[str, list[Entity]]  # a game's own kinds are all here, even those whose book is absent
    not_found: dict[str, list[str]]  # by book: the kinds that it should hold and does not


def read_entities(books: Sequence[Book], profile: Profile, tables: Tables) -> Entities:
    found = Entities({}, {})
    tabled = tabled_books(books, tables).values()
    own_readers: Readers = game_attribute(profile, "entities.readers", "READERS", {})
    later: Readers = game_attribute(profile, "entities.readers", "LATER_READERS", {})
    undeclared = {kind: readers for kind, readers in later.items() if kind not in profile.game.entities}
    for kind, readers in {**own_readers, **undeclared}.items():
        found.kinds[kind] = []
        for book in tabled:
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
