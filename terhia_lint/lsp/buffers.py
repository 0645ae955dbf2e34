"""The files that the editor has open, whose text may differ from the disk's."""

import os
from dataclasses import dataclass
from pathlib import Path

from pygls.uris import to_fs_path

from terhia_lint.document.limits import MAX_FILE_MEGABYTES
from terhia_lint.document.source import Source, decode


@dataclass
class Buffer:
    uri: str
    text: str
    version: int

    def source(self, path: str) -> Source:
        if len(saved := self.text.encode("utf-8", "replace")) > MAX_FILE_MEGABYTES * 1_000_000:
            decode(saved, path)  # which refuses it in the words of `check`
        # A byte-order mark that the editor left in becomes a space, which keeps the columns.
        return Source(path, " " + self.text[1:] if self.text.startswith("\ufeff") else self.text)


# By `identity`, since editors spell one file's URI in many ways.
Buffers = dict[str, Buffer]


def file_of(uri: str) -> Path | None:
    path = to_fs_path(uri) if uri.startswith("file:") else None
    return Path(path) if path else None


def identity(file: Path | str) -> str:
    return os.path.normcase(os.path.realpath(file))


def buffer_key(uri: str) -> str:
    file = file_of(uri)
    return identity(file) if file else uri


def uri_of(file: Path | str, buffers: Buffers) -> str:
    buffer = buffers.get(identity(file))
    return buffer.uri if buffer else Path(os.path.abspath(file)).as_uri()
