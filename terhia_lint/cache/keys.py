"""An entry's key: a digest of the tool itself and of all else that the entry was worked out from."""

import os
import sys
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from importlib.util import find_spec

from terhia_lint import __version__
from terhia_lint.document.source import Source

_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
# Those whose release can change a result.
_LIBRARIES = ("click", "markdown_it", "msgspec", "tomli")


def key_of(*inputs: object) -> str:
    """Each input must have a `repr` that shows all of it, and is the same in every run."""
    return _digest(repr((_tool(), inputs)))


def source_key(source: Source) -> tuple[object, ...]:
    return source.path, source.encoding, source.bom, _digest(source.text)


def stamp(path: str) -> str:
    """Changes when a file or folder appears, is written to, is replaced or vanishes."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return ""
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns}"


@cache
def _tool() -> str:
    """A checkout changes without a new version number, so each of the tool's files counts."""
    libraries = [spec.origin for spec in map(find_spec, _LIBRARIES) if spec and spec.origin]
    schemas = os.path.join(os.path.dirname(_PACKAGE), "schemas")  # where a checkout keeps them
    files = sorted([*_files(_PACKAGE), *_files(schemas), *libraries])
    return _digest(repr((__version__, sys.version, [(file, stamp(file)) for file in files])))


def _files(folder: str) -> Iterator[str]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name != "__pycache__"]
        yield from (os.path.join(parent, name) for name in names)


def _digest(text: str) -> str:
    return sha256(text.encode(errors="surrogatepass")).hexdigest()
