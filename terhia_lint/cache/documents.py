"""Parsed books, each with the work that `Document.remember` has kept."""

from functools import partial

from terhia_lint.cache import current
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


def parsed(source: Source, profile: Profile, name: str) -> Document:
    """The document of the book called `name`, from the cache if it is there."""
    cache = current()
    if cache is None or len(source.text) < SHORTEST_TEXT:
        return parse(source)
    key = key_of("document", source_key(source), profile.identity, profile.origin, name)
    data = cache.store.get(key)
    if data and (document := load(data[1:], profile)):
        writes, known = data[0], len(own_work(document))
    else:
        document, writes, known = parse(source), 0, -1
    cache.pending.append(partial(_save, cache.store, key, document, profile, writes, known))
    return document


def _save(store: Store, key: str, document: Document, profile: Profile, writes: int, known: int) -> None:
    if len(own_work(document)) == known:
        return
    if writes > _MOST_REWRITES:
        store.drop(key)
    elif data := dump(document, profile):
        store.put(key, bytes([writes + 1]) + data)
