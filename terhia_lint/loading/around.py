"""Loading the set of books that one file belongs to."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from terhia_lint.document.book import Book
from terhia_lint.errors import InputError
from terhia_lint.loading import load_rulebook
from terhia_lint.loading.config import Config
from terhia_lint.rulebook import Rulebook


def load_around(name: str, paths: Sequence[Path], config: Config, since: str) -> tuple[Rulebook, Book]:
    """`name` is a book's path, file name or short name."""
    for attempt in _attempts(Path(name), paths, config):
        rulebook = load_rulebook(attempt, config, since)
        for book in rulebook.books:
            if os.path.exists(name) and os.path.samefile(book.file, name):
                return rulebook, book
            if not os.path.exists(name) and name in (book.name, book.file.name):
                return rulebook, book
    raise InputError("is not one of the books that were read", name)


def _attempts(file: Path, paths: Sequence[Path], config: Config) -> Iterator[Sequence[Path]]:
    """What `check` would read; failing that, the file's own folder, then the file alone."""
    inside = Path.cwd().resolve() in file.resolve().parents
    if paths or config.paths or inside or not file.exists():
        yield paths
    if file.exists() and not paths:
        yield [file.parent]
        yield [file]
