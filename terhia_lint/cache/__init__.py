"""Work kept from one run to the next, in the user's cache folder. See docs/cache.md.

Nothing is read or written outside `caching()`, which only the command line enters.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

from terhia_lint.cache.store import Store, user_store


@dataclass
class Cache:
    store: Store
    # Called once the command has succeeded, when all that is worth keeping has been worked out.
    pending: list[Callable[[], None]] = field(default_factory=list)
    follows_an_edit: bool = False


_current: ContextVar[Cache | None] = ContextVar("cache", default=None)


def current() -> Cache | None:
    return _current.get()


def switch_off() -> None:
    """For the rest of the enclosing `caching()`."""
    _current.set(None)


def keep_out_of(repository: Path) -> None:
    """A cache among the books would be committed with them, or could come from whoever sent them."""
    if (cache := current()) and cache.store.folder.resolve().is_relative_to(repository.resolve()):
        switch_off()


@contextmanager
def caching() -> Iterator[None]:
    """Work that ends in an exception may be half done, so none of it is stored."""
    store = user_store()
    token = _current.set(Cache(store) if store else None)
    try:
        yield
        if cache := current():
            for save in cache.pending:
                save()
            if cache.pending:
                cache.store.prune()
    finally:
        _current.reset(token)
