"""From paths and a configuration to a Rulebook."""

import os
from collections.abc import Sequence
from pathlib import Path

from terhia_lint.document.book import Book
from terhia_lint.document.parser import parse
from terhia_lint.document.source import read_source
from terhia_lint.loading.config import Config
from terhia_lint.loading.discovery import find_books
from terhia_lint.rulebook import Rulebook


def load_rulebook(paths: Sequence[Path], config: Config) -> Rulebook:
    """No paths means the configured books, else the working folder."""
    profile, files = find_books(paths, config)
    books = [Book(name, file, parse(read_source(file, shown_path(file)))) for name, file in files.items()]
    return Rulebook(books, profile)


def shown_path(file: Path) -> str:
    """Relative to the working folder, so that editors and CI can follow it."""
    try:
        return Path(os.path.relpath(file)).as_posix()
    except ValueError:  # on another drive
        return file.as_posix()
