"""From paths and a configuration to a Rulebook.

A run that repeats a stored result only reads the files, so the parser and the model are imported late.
"""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from terhia_lint import cache
from terhia_lint.document.source import Source, read_source
from terhia_lint.errors import InputError
from terhia_lint.loading.config import Config, repository_root
from terhia_lint.loading.discovery import BookFile, find_books
from terhia_lint.loading.earlier import HEAD, NONE, Earlier, is_folder, read_earlier
from terhia_lint.profile import Profile

if TYPE_CHECKING:
    from terhia_lint.document.book import Book
    from terhia_lint.document.structure import Document
    from terhia_lint.rulebook import Edition, Rulebook


def load_rulebook(paths: Sequence[Path], config: Config, since: str | Path = HEAD) -> "Rulebook":
    """No paths means the configured books, else the working folder.

    `since` is the edition to compare with: a git revision, a folder, or "none".
    """
    files, profile = read_books(paths, config, since)
    return parse_books(files, profile, read_earlier(since, files, profile, config))


def read_books(
    paths: Sequence[Path], config: Config, since: str | Path = NONE
) -> tuple[list[BookFile], Profile]:
    """The earlier edition's folder may lie among the books, and is no part of them."""
    profile, files = find_books(paths, config, Path(since) if is_folder(since) else None)
    for folder in {file.parent for file in files.values()} if cache.current() else ():
        if repository := repository_root(folder):
            cache.keep_out_of(repository)
    return [
        BookFile(name, file, read_source(file, shown_path(file))) for name, file in files.items()
    ], profile


def parse_books(files: Sequence[BookFile], profile: Profile, earlier: Earlier) -> "Rulebook":
    from terhia_lint.cache.documents import parsed
    from terhia_lint.document.book import Book
    from terhia_lint.rulebook import Rulebook

    books = [Book(name, file, parsed(source, profile, name)) for name, file, source in files]
    since = edition_of(earlier, books, lambda name, source: parsed(source, profile, name, lasting=True))
    return Rulebook(books, profile, since)


def edition_of(
    earlier: Earlier, books: Sequence["Book"], parse: Callable[[str, Source], "Document"]
) -> "Edition | None":
    """A book whose old text cannot be read counts as unchanged."""
    from terhia_lint.rulebook import Edition

    def as_it_was(book: "Book") -> "Book":
        source = earlier.changed(book.name, book.document.source)
        try:
            return book._replace(document=parse(book.name, source)) if source else book
        except InputError:
            return book

    old = [as_it_was(book) for book in books if book.name in earlier.sources]
    return Edition(earlier.label, old) if old else None


def shown_path(file: Path) -> str:
    """Relative to the working folder, so that editors and CI can follow it."""
    try:
        return Path(os.path.relpath(file)).as_posix()
    except ValueError:  # on another drive
        return file.as_posix()
