"""One set of books, kept between edits so that only a changed book is read again."""

from pathlib import Path

from terhia_lint.document.book import Book
from terhia_lint.document.parser import parse
from terhia_lint.document.source import read_source
from terhia_lint.errors import InputError
from terhia_lint.loading.config import Config, config_in, find_config, load_config
from terhia_lint.loading.discovery import find_books
from terhia_lint.lsp.buffers import Buffers, identity
from terhia_lint.lsp.past import Past
from terhia_lint.profile import GENERIC, load_profile
from terhia_lint.rulebook import Rulebook
from terhia_lint.workflow.checking import Result, check_rulebook


class Project:
    """The books that `check` would read in `folder`. Bad input goes to `problems` and is never raised."""

    def __init__(self, folder: Path, config_file: Path | None, buffers: Buffers) -> None:
        self.folder = folder
        self._named_config = config_file
        self._buffers = buffers
        self._config = Config(searched_from=folder)
        self._files: dict[str, Path] = {}
        self._profile = load_profile(GENERIC)
        self._rulebook = Rulebook([], self._profile)
        self._result: Result | None = None
        self._surveyed = False
        self._past = Past()
        self._problems: dict[str, list[InputError]] = {}

    @property
    def problems(self) -> list[InputError]:
        return [problem for problems in self._problems.values() for problem in problems]

    @property
    def unreadable(self) -> dict[str | None, InputError]:
        """By path. The rulebook holds such a book as it last could be read, if it ever could."""
        return {problem.path: problem for problem in self._problems.get("books", ())}

    @property
    def has_new_commit(self) -> bool:
        return self._past.is_outdated()

    def survey_again(self) -> None:
        """Files may have come or gone, or the baseline changed."""
        self._surveyed = False

    def rulebook(self) -> Rulebook:
        """The books as they stand now: in the editor if open, else on disk."""
        config = self._load_config()
        if not self._surveyed or config != self._config:
            self._config, self._surveyed, self._result = config, True, None
            self._survey()
            self._past.forget()
        self._problems["books"] = []
        books = tuple(book for name, file in self._files.items() if (book := self._read(name, file)))
        since, old = self._past.edition(books, self._profile, self._config), self._rulebook
        if books != old.books or since != old.since or self._profile is not old.profile:
            self._rulebook, self._result = Rulebook(books, self._profile, since), None
            if since == old.since and self._profile is old.profile and old.earlier and self._rulebook.earlier:
                self._rulebook.earlier = old.earlier  # so that its model is built once, not at every edit
        return self._rulebook

    def check(self) -> Result:
        rulebook = self.rulebook()
        if self._result is None and rulebook.books:
            self._problems["check"] = []
            try:
                self._result = check_rulebook(rulebook, self._config)
            except InputError as error:
                self._problems["check"].append(error)
        result, unreadable = self._result or Result(rulebook, []), self.unreadable
        return result._replace(diagnostics=[d for d in result.diagnostics if d.span.path not in unreadable])

    def _load_config(self) -> Config:
        """While the configuration is broken, the last good one holds."""
        self._problems["configuration"] = []
        try:
            return load_config(self._named_config) if self._named_config else find_config(self.folder)
        except InputError as error:
            self._problems["configuration"].append(error)
            return self._config

    def _survey(self) -> None:
        self._problems["survey"] = []
        try:
            profile, self._files = find_books([] if self._config.paths else [self.folder], self._config)
        except InputError as error:
            self._problems["survey"].append(error)
            return
        # The books' cached work is keyed by the profile, so an equal one must not replace it.
        if profile.identity != self._profile.identity:
            self._profile = profile

    def _read(self, name: str, file: Path) -> Book | None:
        path = file.absolute().as_posix()
        buffer = self._buffers.get(identity(file))
        old = self._rulebook.by_path.get(path)
        try:
            source = buffer.source(path) if buffer else read_source(file, path)
            unchanged = old and old.document.source.text == source.text
            return Book(name, file, old.document if old and unchanged else parse(source))
        except InputError as error:
            self._problems["books"].append(error)
            # Without it, the other books would get findings that are no fault of theirs.
            return old if file.exists() else None


def project_folder(file: Path, roots: list[Path]) -> Path:
    """The nearest folder above `file` that has a configuration or is open in the editor, else its own."""
    for folder in file.parents:
        try:
            if folder in roots or config_in(folder):
                return folder
        except InputError:
            return folder
    return file.parent
