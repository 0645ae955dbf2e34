"""Decoding a file as it was saved."""

import codecs
import re
from pathlib import Path
from typing import NamedTuple

from terhia_lint.document.limits import MAX_FILE_MEGABYTES
from terhia_lint.errors import InputError

_MAX_BYTES = MAX_FILE_MEGABYTES * 1_000_000
# UTF-32 comes first: its little-endian mark begins with UTF-16's.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_OTHER_FORMATS = {
    b"%PDF-": "a PDF",
    b"{\\rtf": "a Rich Text file",
    b"PK\x03\x04": "a word-processor file or an archive",
    b"\xd0\xcf\x11\xe0": "a word-processor file",
}
# What Mac Roman, DOS, Cyrillic and East Asian text look like when taken for Windows-1252.
_NOT_WESTERN = (
    r"[\x00-\x08\x0e-\x19¤¥¡¨¯ÐŽžŸƒˆ˜Þþ]|[a-z\d][À-ÖØ-Ý]|(?<!\w)[À-ÖØ-Ý](?![A-Za-z])|[ÒÔ][A-Za-z]"
    r"|[À-ÿ]{3}|[ñòõ] ?\d|[a-z][‚„†‡‹][a-z]"
)


class Source(NamedTuple):
    """A file's text with its own line ends, so that `bom + text.encode(encoding)` is the file."""

    path: str
    text: str
    encoding: str = "utf-8"
    bom: bytes = b""


def split_lines(text: str) -> list[str]:
    return (text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text).split("\n")


def read_source(file: Path, path: str) -> Source:
    """Read `file`, which messages will call `path`."""
    try:
        with file.open("rb") as stream:
            return decode(stream.read(_MAX_BYTES + 1), path)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", path) from None


def decode(data: bytes, path: str) -> Source:
    if len(data) > _MAX_BYTES:
        raise InputError(f"is over the file size limit of {MAX_FILE_MEGABYTES} MB; split it", path)
    for signature, what in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise InputError(f"is not a text file but {what}; export it as Markdown or text", path, 1)
    mark, encoding = next((m for m in _BYTE_ORDER_MARKS if data.startswith(m[0])), (b"", _unmarked(data)))
    # A tool that keeps the old mark and adds its own leaves two.
    bom = mark * 2 if data.startswith(mark * 2) else mark
    body = data[len(bom) :]
    try:
        text = body.decode(encoding)
    except UnicodeDecodeError as error:
        line = len(split_lines(body[: error.start].decode(encoding)))
        if encoding == "utf-8" and b"\0" in body:
            raise InputError("is not a text file (it holds a NUL byte)", path, line) from None
        if not bom and (western := _as_windows_1252(body)):
            return Source(path, western, "cp1252")
        cause = (
            f"is not {encoding.upper()} text (byte 0x{body[error.start]:02X}), and its encoding is unclear"
        )
        raise InputError(f"{cause}; open it in your editor and save it as UTF-8", path, line) from None
    if "\0" in text:
        line = len(split_lines(text[: text.index("\0")]))
        raise InputError("is not a text file (it holds a NUL byte)", path, line)
    return Source(path, text, encoding, bom)


def _unmarked(data: bytes) -> str:
    """Without a byte-order mark, UTF-16 shows itself by the NUL beside each Latin letter."""
    even, odd = data[:2000:2], data[1:2000:2]
    for low, high, encoding in ((even, odd, "utf-16-le"), (odd, even, "utf-16-be")):
        if len(data) > 8 and high.count(0) > 0.7 * len(high) and low.count(0) < 0.02 * len(low):
            return encoding
    return "utf-8"


def _as_windows_1252(body: bytes) -> str | None:
    """The text, if it is plainly in the encoding that Windows calls ANSI and not damaged UTF-8."""
    if not body.decode("utf-8", "ignore").isascii():
        return None
    try:
        text = body.decode("cp1252")
    except UnicodeDecodeError:
        return None
    return None if re.search(_NOT_WESTERN, text) else text
