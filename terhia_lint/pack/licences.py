"""The licence that each book gives: in its own words, or in a file beside it."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from terhia_lint.document.book import Book
from terhia_lint.pack.records import Record

_FILE = re.compile(r"(?:licen[cs]e|copying)(?:\.(?:txt|md))?", re.IGNORECASE)
_STATED = re.compile(
    r"SPDX-License-Identifier:|^Licen[cs]e:|\b[Tt]h(?:is|ese) \w+(?: \w+)? (?:is|are) (?:licen[cs]ed|"
    r"released) under\b"
)
_NAMES = {
    r"SPDX-License-Identifier: ([\w.+-]*\w)": "{0}",
    r"\bMIT\b": "MIT",
    r"\bCC0\b": "CC0-1.0",
    r"\bCC[ -](BY(?:[ -](?:NC|SA|ND))*)[ -](\d\.\d)": "CC-{0}-{1}",
    r"Attribution (\d\.\d)": "CC-BY-{0}",
    r"Attribution-ShareAlike (\d\.\d)": "CC-BY-SA-{0}",
    r"Apache License,?\s+Version (\d\.\d)": "Apache-{0}",
}
_OPENING = 300  # where a licence says what it is; further on it may name others
_LONGEST = 100_000


def licences_of(books: Sequence[Book]) -> dict[str, Record | None]:
    """No folder above the one that the books share counts: a pack must not depend on where they lie."""
    folders = [Path(os.path.abspath(book.file)).parent for book in books]
    shared = (
        [
            folder
            for folder in (folders[0], *folders[0].parents)
            if all(f.is_relative_to(folder) for f in folders)
        ]
        if books
        else []
    )
    beside = {folder: _in_folder(folder) for folder in {*folders, *shared[:1]}}
    return {
        book.name: _in_book(book) or beside[folder] or next((beside[one] for one in shared[:1]), None)
        for book, folder in zip(books, folders, strict=True)
    }


def _licence(text: str, file: str) -> Record:
    named = ((re.search(pattern, text[:_OPENING]), name) for pattern, name in _NAMES.items())
    spdx = next((name.format(*match.groups()).replace(" ", "-") for match, name in named if match), None)
    return {"spdx": spdx, "text": text, "file": file}


def _in_book(book: Book) -> Record | None:
    texts = (text.plain for text in book.document.texts if not text.row)
    stated = (text for text in texts if ("icen" in text or "released" in text) and _STATED.search(text))
    return next((_licence(text, book.file.name) for text in stated), None)


def _in_folder(folder: Path) -> Record | None:
    try:
        for name in sorted(filter(_FILE.fullmatch, os.listdir(folder))):
            if (folder / name).is_file():
                with (folder / name).open(encoding="utf-8-sig", errors="replace") as file:
                    return _licence(file.read(_LONGEST).strip(), name)
    except OSError:
        pass  # a licence that cannot be read is not stated
    return None
