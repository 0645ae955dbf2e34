"""Parsed books, each with the work that `Document.remember` has kept."""

import os
from functools import partial

from terhia_lint.cache import Cache, current
from terhia_lint.cache.keys import key_of, source_key
from terhia_lint.cache.pickling import dump, load, own_work
from terhia_lint.cache.store import Store
from terhia_lint.document.parser import parse
from terhia_lint.document.source import Source
from terhia_lint.document.structure import Document
from terhia_lint.profile import Profile

# A short note is parsed as quickly as it is fetched, and a vault has thousands.
SHORTEST_TEXT = 3_000
# Work that other books' edits have outdated stays in an entry, so one that keeps growing starts afresh.
_MOST_REWRITES = 3
_SEEN = b""


def parsed(source: Source, profile: Profile, name: str, *, lasting: bool = False) -> Document:
    """The document of the book called `name`, from the cache if it is there.

    A `lasting` text, such as a committed one, is known to be needed again.
    """
    cache = current()
    if cache is None or len(source.text) < SHORTEST_TEXT:
        return parse(source)
    book = (source.path, name, profile.identity, profile.origin)
    key = key_of("document", book, source_key(source))
    store, data = cache.store, cache.store.get(key)
    if data and (document := load(data[1:], profile)):
        known = len(own_work(document))
        cache.pending.append(partial(_save_again, cache, key, document, profile, data[0], known))
        return document
    document = parse(source)
    # A book that was just edited is likely to be edited again, so a new text is stored once it has lasted.
    book_key = key_of("book", book, os.path.abspath(source.path))
    if data is None and not lasting and store.get(book_key) == _SEEN:
        cache.follows_an_edit = True
        cache.pending.append(partial(store.put, key, _SEEN))
    else:
        cache.pending.append(partial(store.put, book_key, _SEEN))
        cache.pending.append(partial(_save, store, key, document, profile))
    return document


def _save_again(
    cache: Cache, key: str, document: Document, profile: Profile, writes: int, known: int
) -> None:
    """The entry holds `known` pieces of work. After an edit the author is waiting, so it stays as it is."""
    if cache.follows_an_edit or len(own_work(document)) == known:
        return
    if writes > _MOST_REWRITES:
        cache.store.put(key, _SEEN)
    else:
        _save(cache.store, key, document, profile, writes)


def _save(store: Store, key: str, document: Document, profile: Profile, writes: int = 0) -> None:
    if data := dump(document, profile):
        store.put(key, bytes([writes + 1]) + data)
