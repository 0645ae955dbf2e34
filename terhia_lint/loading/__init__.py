"""From paths and a configuration to a Rulebook.

A run that repeats a stored result only reads the files, so the parser and the model are imported late.
"""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from terhia_lint import cache
from terhia_lint.document.source import Source, read_source
from terhia_lint.loading.config import Config, repository_root
from terhia_lint.loading.discovery import find_books
from terhia_lint.profile import Profile

if TYPE_CHECKING:
    from terhia_lint.rulebook import Rulebook


class BookFile(NamedTuple):
    name: str
    file: Path
    source: Source


def load_rulebook(paths: Sequence[Path], config: Config) -> "Rulebook":
    """No paths means the configured books, else the working folder."""
    return parse_books(*read_books(paths, config))


def read_books(paths: Sequence[Path], config: Config) -> tuple[list[BookFile], Profile]:
    profile, files = find_books(paths, config)
    for folder in {file.parent for file in files.values()} if cache.current() else ():
        if repository := repository_root(folder):
            cache.keep_out_of(repository)
    return [
        BookFile(name, file, read_source(file, shown_path(file))) for name, file in files.items()
    ], profile


def parse_books(files: Sequence[BookFile], profile: Profile) -> "Rulebook":
    from terhia_lint.cache.documents import parsed
    from terhia_lint.document.book import Book
    from terhia_lint.rulebook import Rulebook

    return Rulebook(
        [Book(name, file, parsed(source, profile, name)) for name, file, source in files], profile
    )


def shown_path(file: Path) -> str:
    """Relative to the working folder, so that editors and CI can follow it."""
    try:
        return Path(os.path.relpath(file)).as_posix()
    except ValueError:  # on another drive
        return file.as_posix()
