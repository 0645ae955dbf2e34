"""The only way that link resolution looks at the disk, so that all it depends on is known."""

import os
from typing import NamedTuple

_SKIPPED_FOLDERS = ("node_modules", "_site", "vendor", "venv", "__pycache__")
_MOST_FILES = 50_000
_MOST_BYTES = 65_536


class Probed(NamedTuple):
    read: list[str]  # what matters is a file's content, or that a folder is there
    looked_for: list[str]  # what matters is whether it is there, and what a folder holds


class Disk:
    """Each path is asked about once."""

    def __init__(self) -> None:
        self._exists: dict[str, bool] = {}
        self._markers: dict[str, bool] = {}
        self._below: dict[str, list[str] | None] = {}

    @property
    def probed(self) -> Probed:
        return Probed(sorted(self._markers), sorted(self._exists))

    def exists(self, path: str) -> bool:
        if path not in self._exists:
            self._exists[path] = os.path.exists(path)
        return self._exists[path]

    def has_marker(self, path: str) -> bool:
        """For a folder such as `.git`, whose content changes all the time and does not matter."""
        if path not in self._markers:
            self._markers[path] = os.path.exists(path)
        return self._markers[path]

    def head(self, path: str) -> str:
        """The start of a file's text, or nothing if it cannot be read."""
        if not (self.exists(path) and os.path.isfile(path)):
            return ""
        try:
            with open(path, "rb") as stream:
                return stream.read(_MOST_BYTES).decode("utf-8-sig", "replace")
        except OSError:
            return ""

    def files_below(self, root: str) -> list[str] | None:
        """None where there are too many to list."""
        if root not in self._below:
            found: list[str] = []
            for parent, folders, names in os.walk(root):
                folders[:] = sorted(f for f in folders if f[0] != "." and f not in _SKIPPED_FOLDERS)
                self._exists[parent] = True
                found += (os.path.join(parent, name) for name in sorted(names))
                if len(found) > _MOST_FILES:
                    break
            self._below[root] = found if len(found) <= _MOST_FILES else None
        return self._below[root]
