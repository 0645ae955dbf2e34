"""Decoding a file as it was saved."""

import codecs
import re
from pathlib import Path
from typing import NamedTuple

from terhia_lint.errors import InputError

_LINE_END = re.compile(r"\r\n|\r|\n")
# UTF-32 comes first: its little-endian mark begins with UTF-16's.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


class Source(NamedTuple):
    """A file's text with its own line ends, so that `bom + text.encode(encoding)` is the file."""

    path: str
    text: str
    encoding: str = "utf-8"
    bom: bytes = b""


def split_lines(text: str) -> list[str]:
    return _LINE_END.split(text) if "\r" in text else text.split("\n")


def read_source(file: Path, path: str) -> Source:
    """Read `file`, which messages will call `path`."""
    try:
        return decode(file.read_bytes(), path)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", path) from None


def decode(data: bytes, path: str) -> Source:
    bom, encoding = next((mark for mark in _BYTE_ORDER_MARKS if data.startswith(mark[0])), (b"", "utf-8"))
    body = data[len(bom) :]
    if encoding == "utf-8" and b"\0" in body:
        line = body.count(b"\n", 0, body.index(b"\0")) + 1
        raise InputError("is not a text file (it holds a NUL byte)", path, line)
    try:
        return Source(path, body.decode(encoding), encoding, bom)
    except UnicodeDecodeError as error:
        line = body.count(b"\n", 0, error.start) + 1
        cause = f"is not {encoding.upper()} text (byte 0x{body[error.start]:02X}); save it as UTF-8"
        raise InputError(cause, path, line) from None
