"""What a run printed and how it ended, for the next run with the same inputs to repeat."""

import os
from collections.abc import Iterable
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import msgspec

from terhia_lint.cache import current
from terhia_lint.cache.keys import stamp


class Probes(NamedTuple):
    """The inputs that are known only once a run is under way, so they cannot be in its key."""

    contents: dict[str, str]
    stamps: dict[str, str]


class Run(NamedTuple):
    output: str
    status: int


def probe(read: Iterable[Path | str], looked_for: Iterable[Path | str]) -> Probes:
    """Take these before the run uses the files, so that a change in mid-run outdates its result."""
    return Probes(
        {path: _content(path) for path in map(str, read)},
        {path: stamp(path) for path in map(str, looked_for)},
    )


def recall(key: str) -> Run | None:
    cache = current()
    try:
        data = cache.store.get(key) if cache else None
        run, probes = msgspec.msgpack.decode(data or b"", type=tuple[Run, Probes])
    except msgspec.DecodeError:
        return None
    return run if probe(*probes) == probes else None


def keep(key: str, run: Run, probes: Probes) -> None:
    if cache := current():
        try:
            cache.pending.append(partial(cache.store.put, key, msgspec.msgpack.encode((run, probes))))
        except UnicodeEncodeError:  # a file's name is not valid text
            return


def _content(path: str) -> str:
    try:
        if os.path.isfile(path):
            return sha256(Path(path).read_bytes()).hexdigest()
    except OSError:
        return "unreadable"
    return "present" if os.path.exists(path) else "broken link" if os.path.lexists(path) else ""
