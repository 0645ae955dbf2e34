"""The server's state: open files, the projects they belong to, and the diagnostics last sent."""

import asyncio
import gc
import logging
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from terhia_lint import __version__
from terhia_lint.document.book import Book
from terhia_lint.errors import InputError
from terhia_lint.lsp.buffers import Buffers, buffer_key, file_of, identity, uri_of
from terhia_lint.lsp.findings import NAME, Places, diagnostics_by_uri, problem_diagnostic
from terhia_lint.lsp.project import Project, project_folder
from terhia_lint.lsp.protocol import Protocol
from terhia_lint.rulebook import Rulebook

# Keystrokes that queued up during one check arrive within this time, and share the next.
_SETTLE_SECONDS = 0.01
_IDLE_SECONDS = 1.0


class Server(LanguageServer):
    def __init__(self, config_file: Path | None) -> None:
        super().__init__(NAME, __version__, protocol_cls=Protocol)
        self.buffers: Buffers = {}
        self.projects: dict[Path, Project] = {}
        self._config_file = config_file.absolute() if config_file else None
        self._published: dict[str, list[types.Diagnostic]] = {}
        self._announced: set[str] = set()
        self._edited: set[str] = set()
        self._timer: asyncio.TimerHandle | None = None

    def project_of(self, uri: str) -> Project | None:
        file = file_of(uri)
        if file is None:
            return None
        uris = [folder.uri for folder in self.workspace.folders.values()] or [self.workspace.root_uri or ""]
        folder = project_folder(file, [root for root in map(file_of, uris) if root])
        if folder not in self.projects:
            self.projects[folder] = Project(folder, self._config_file, self.buffers)
        return self.projects[folder]

    def find_book(self, uri: str) -> tuple[Project, Rulebook, Book] | None:
        key = buffer_key(uri)
        # A configuration may name books outside its own folder, so other projects are asked too.
        for project in dict.fromkeys(filter(None, [self.project_of(uri), *self.projects.values()])):
            rulebook = project.rulebook()
            for book in rulebook.books:
                if identity(book.file) == key and book.path not in project.unreadable:
                    return project, rulebook, book
        return None

    def files_changed(self, uri: str | None = None) -> None:
        for project in self.projects.values():
            project.survey_again()
        self.check_soon(uri)

    def check_soon(self, edited: str | None) -> None:
        """An edited file's diagnostics are sent even if unchanged, to tell the editor they are current."""
        self._edited |= {edited} if edited else set()
        self.stop_checking()
        self._timer = asyncio.get_running_loop().call_later(_SETTLE_SECONDS, self._check)

    def stop_checking(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _check(self) -> None:
        fresh: dict[str, list[types.Diagnostic]] = {uri: [] for uri in (*self._edited, *self._published)}
        problems: list[InputError] = []
        for project in self.projects.values():
            try:
                result = project.check()
                fresh |= diagnostics_by_uri(result, Places(result.rulebook, self.buffers))
            except Exception as error:
                logging.exception("The check failed")
                problems.append(InputError(f"internal error: {type(error).__name__}: {error}"))
            problems += project.problems
        for problem in {str(problem): problem for problem in problems}.values():
            if problem.path and Path(problem.path).is_file():
                fresh.setdefault(uri_of(problem.path, self.buffers), []).append(problem_diagnostic(problem))
        self._publish(fresh)
        self._announce({str(problem) for problem in problems})
        # A replaced book is full of cycles. Free it when the author pauses, not in the middle of a check.
        self._timer = asyncio.get_running_loop().call_later(_IDLE_SECONDS, self._pause)

    def _pause(self) -> None:
        gc.collect()
        self._watch_commits()

    def _watch_commits(self) -> None:
        """Editors do not watch git's own files, and a commit changes no book."""
        if any(project.has_new_commit for project in self.projects.values()):
            self._check()
        else:
            self._timer = asyncio.get_running_loop().call_later(_IDLE_SECONDS, self._watch_commits)

    def _publish(self, fresh: dict[str, list[types.Diagnostic]]) -> None:
        for uri, diagnostics in fresh.items():
            if uri in self._edited or diagnostics != self._published.get(uri):
                buffer = self.buffers.get(buffer_key(uri))
                version = buffer.version if buffer else None
                self.text_document_publish_diagnostics(
                    types.PublishDiagnosticsParams(uri, diagnostics, version=version)
                )
        self._published, self._edited = fresh, set()

    def _announce(self, problems: set[str]) -> None:
        """Tell of each problem once, not at every keystroke."""
        for problem in sorted(problems - self._announced):
            self.window_show_message(types.ShowMessageParams(types.MessageType.Error, f"{NAME}: {problem}"))
        self._announced = problems
