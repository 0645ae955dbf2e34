"""The model that rules, the pack and the editor all read. Each part is worked out when first asked for."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from terhia_lint.claims.accounting import Claims, account
from terhia_lint.document.book import Book
from terhia_lint.document.text import Text
from terhia_lint.model.building import Model
from terhia_lint.model.facts.records import Fact
from terhia_lint.model.facts.unclaimed import unclaimed
from terhia_lint.model.ids import Ids
from terhia_lint.profile import Profile
from terhia_lint.references.mentions import entry_mentions
from terhia_lint.references.records import Reference
from terhia_lint.references.resolution import resolve_references
from terhia_lint.references.targets import Targets

_T = TypeVar("_T")


class Edition(NamedTuple):
    """The books as they were. One that has not changed is the very Book of today."""

    label: str  # what it is called in messages, such as `HEAD`
    books: Sequence[Book]


class Rulebook:
    """A set of books that cite each other, in order of authority."""

    def __init__(self, books: Sequence[Book], profile: Profile, since: Edition | None = None) -> None:
        self.books = tuple(books)
        self.profile = profile
        self.since = since
        self.by_name = {book.name: book for book in books}
        self.by_path = {book.path: book for book in books}
        self._remembered: dict[object, Any] = {}

    def remember(self, compute: Callable[["Rulebook"], _T]) -> _T:
        """What a later stage makes of these books, worked out once."""
        if compute not in self._remembered:
            self._remembered[compute] = compute(self)
        result: _T = self._remembered[compute]
        return result

    @cached_property
    def earlier(self) -> "Rulebook | None":
        """The edition that this one is compared with, if any book differs from it."""
        if self.since is None or tuple(self.since.books) == self.books:
            return None
        return Rulebook(self.since.books, self.profile)

    @cached_property
    def targets(self) -> Targets:
        return Targets(self.books, self.profile)

    @cached_property
    def references(self) -> list[Reference]:
        return resolve_references(self.books, self.profile, self.targets)

    @cached_property
    def mentions(self) -> list[Reference]:
        """Where the books name an entry, such as an ability."""
        return list(entry_mentions(self.books, self.targets))

    @cached_property
    def references_in(self) -> dict[Text, list[Reference]]:
        by_text: dict[Text, list[Reference]] = {}
        for reference in self.references:
            by_text.setdefault(reference.citation.text, []).append(reference)
        return by_text

    @cached_property
    def model(self) -> Model:
        return Model(self.books, self.profile, self.targets, [*self.references, *self.mentions])

    @cached_property
    def claims(self) -> Claims:
        return account(self.model, self.since.books if self.since else self.books)

    @cached_property
    def facts(self) -> list[Fact]:
        """Those of the claims, and what the other formulas come to. A check needs only the first."""
        return [*self.claims.facts, *unclaimed(self.model.facts, self.model.lexicon, self.claims.facts)]

    @cached_property
    def ids(self) -> Ids:
        return Ids(self.model, self.facts)
