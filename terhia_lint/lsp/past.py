"""The books as HEAD has them, kept between edits and read again after a commit."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from terhia_lint.cache.keys import stamp
from terhia_lint.document.book import Book
from terhia_lint.document.parser import parse
from terhia_lint.document.source import Source
from terhia_lint.document.structure import Document
from terhia_lint.loading import edition_of
from terhia_lint.loading.config import Config
from terhia_lint.loading.discovery import BookFile
from terhia_lint.loading.earlier import HEAD, Earlier, by_repository, read_earlier
from terhia_lint.profile import Profile
from terhia_lint.rulebook import Edition


class Past:
    def __init__(self) -> None:
        self._earlier: Earlier | None = None
        self._names: list[str] = []
        self._stamps: dict[str, str] = {}
        self._documents: dict[str, Document] = {}

    def forget(self) -> None:
        self._earlier = None

    def is_outdated(self) -> bool:
        """A few looks at files, so that it can be asked at every keystroke."""
        return any(stamp(path) != seen for path, seen in self._stamps.items())

    def edition(self, books: Sequence[Book], profile: Profile, config: Config) -> Edition | None:
        names = [book.name for book in books]
        if self._earlier is None or names != self._names or self.is_outdated():
            files = [BookFile(book.name, book.file, book.document.source) for book in books]
            self._stamps = {path: stamp(path) for root in by_repository(files) for path in _git_files(root)}
            self._earlier, self._names = read_earlier(HEAD, files, profile, config), names
        edition = edition_of(self._earlier, books, self._parsed)
        # Until its first edit, a book's own document is the old one, so that edit parses one book only.
        self._documents = {book.name: book.document for book in edition.books} if edition else {}
        return edition

    def _parsed(self, name: str, source: Source) -> Document:
        known = self._documents.get(name)
        return known if known and known.source[:2] == source[:2] else parse(source)


def _git_files(root: Path) -> list[str]:
    """Those that change when HEAD does. In a linked work tree, `.git` is a file that names their folder."""
    folder = root / ".git"
    with suppress(OSError, ValueError):
        folder = root / folder.read_text("utf-8").removeprefix("gitdir:").strip()
    return [str(folder / name) for name in ("HEAD", "logs/HEAD", "index", "reftable/tables.list")]
