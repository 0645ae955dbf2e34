"""A private folder of entries. Whatever goes wrong with it, the caller sees only a missing entry."""

import os
import re
import sys
import time
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

MOST_BYTES = 200_000_000
MOST_ENTRIES = 2_000
MOST_DAYS = 30
# An entry is named by its key, and a draft that a killed run left behind has a suffix.
_OURS = re.compile(r"[0-9a-f]{64}(?:\.[0-9a-f]+\.tmp)?")
_CHECKSUM_BYTES = 4


class Store(NamedTuple):
    folder: Path

    def get(self, key: str) -> bytes | None:
        file = self.folder / key
        try:
            if not self._is_private():
                return None
            with file.open("rb") as stream:
                checksum, data = stream.read(_CHECKSUM_BYTES), stream.read()
        except OSError:
            return None
        with suppress(OSError):
            os.utime(file)  # so that what is in use is the last to be dropped
        return data if checksum == _checksum(key, data) else None

    def put(self, key: str, data: bytes) -> None:
        """Another run sees the old entry or the new. After a power cut, the checksum finds a torn one."""
        draft = self.folder / f"{key}.{os.urandom(8).hex()}.tmp"
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if self._is_private():
                with draft.open("xb") as stream:
                    stream.writelines([_checksum(key, data), data])
                os.replace(draft, self.folder / key)
        except OSError:
            self._drop(draft.name)

    def _drop(self, key: str) -> None:
        with suppress(OSError):
            (self.folder / key).unlink()

    def prune(self) -> None:
        """Keep the most recently used entries that fit the bounds."""
        found = []
        with suppress(OSError):
            for entry in list(os.scandir(self.folder)) if self._is_private() else ():
                with suppress(OSError):  # another run has just dropped it
                    if _OURS.fullmatch(entry.name):
                        found.append((entry.stat().st_mtime, entry.stat().st_size, entry.name))
        oldest, total = time.time() - MOST_DAYS * 86_400, 0
        for index, (used, size, name) in enumerate(sorted(found, reverse=True)):
            total += size
            if used < oldest or total > MOST_BYTES or index >= MOST_ENTRIES:
                self._drop(name)

    def _is_private(self) -> bool:
        """Entries quote the books, and loading one can run code, so nobody else may read or write them."""
        if sys.platform == "win32":  # the user's local application data is private already
            return True
        status = self.folder.stat()
        return status.st_uid == os.getuid() and not status.st_mode & 0o077


def user_store() -> Store | None:
    """A relative setting is passed over, as the XDG specification asks: it would lie among the books."""
    places = [os.environ.get("XDG_CACHE_HOME", "")]
    if sys.platform == "win32":
        places += [os.environ.get("LOCALAPPDATA", ""), os.path.expanduser("~/AppData/Local")]
    else:
        places.append(os.path.expanduser("~/Library/Caches" if sys.platform == "darwin" else "~/.cache"))
    return next((Store(Path(place, "terhia-lint")) for place in places if os.path.isabs(place)), None)


def _checksum(key: str, data: bytes) -> bytes:
    return zlib.crc32(data, zlib.crc32(key.encode())).to_bytes(_CHECKSUM_BYTES)
