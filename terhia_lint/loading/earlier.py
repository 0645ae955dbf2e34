"""The text that the books had in an earlier edition: a git revision, or a folder."""

import os
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from terhia_lint.document.source import Source, decode, read_source, split_lines
from terhia_lint.errors import InputError
from terhia_lint.loading.candidates import SUFFIXES
from terhia_lint.loading.config import Config, repository_root
from terhia_lint.loading.discovery import BookFile, find_books
from terhia_lint.loading.renames import renamed
from terhia_lint.loading.untracked import Untracked
from terhia_lint.profile import Profile

HEAD = "HEAD"
NONE = "none"
# Scripts pass these, and a first commit or a forced push leaves them naming nothing. They are no typos.
_MAY_BE_ABSENT = re.compile(r"HEAD(?:[~^]\d*)*|[0-9a-f]{40}|[0-9a-f]{64}")
_LARGE_FILE_POINTER = b"version https://git-lfs."


class Earlier(NamedTuple):
    label: str = NONE
    # By the book's name. A new book is absent, and one whose past is unknown has None.
    sources: Mapping[str, Source | None] = MappingProxyType({})
    commit: str | None = None
    note: str | None = None  # why the books, or some of them, were not compared

    def changed(self, name: str, today: Source) -> Source | None:
        """The book's old text, if it differs in more than line ends, as its file would have held it."""
        old = self.sources.get(name)
        if old is None or old.text == today.text:
            return None
        lines = split_lines(old.text)
        if lines == split_lines(today.text):
            return None
        # The cache then knows it from the runs before the edit.
        return old._replace(path=today.path, text=("\r\n" if "\r\n" in today.text else "\n").join(lines))


def read_earlier(since: str | Path, files: Sequence[BookFile], profile: Profile, config: Config) -> Earlier:
    """`since` is a folder, a revision or `none`. Only a name that must be a mistake is an error."""
    if since == NONE or not files:
        return Earlier()
    if is_folder(since):
        earlier = _from_folder(
            Path(since), files, config.with_run(profile=profile.name)._replace(untracked=Untracked())
        )
    elif isinstance(since, Path):
        raise InputError("no such folder to compare with", since)
    else:
        earlier = _from_git(since, files)
    if not any(earlier.sources.values()):
        return Earlier(earlier.label, note=earlier.note or f"{earlier.label} holds none of the books")
    if unknown := [name for name, source in earlier.sources.items() if source is None]:
        more = f" and {len(unknown) - 3:,} more" if len(unknown) > 3 else ""
        return earlier._replace(note=f"no earlier text could be read for {', '.join(unknown[:3])}{more}")
    return earlier


def is_folder(since: str | Path) -> bool:
    return since not in (HEAD, NONE) and os.path.isdir(since)


def _from_folder(folder: Path, files: Sequence[BookFile], config: Config) -> Earlier:
    try:
        old_files = find_books([folder], config)[1]
    except InputError as error:
        return Earlier(folder.as_posix(), note=str(error))
    old: dict[str, Source | None] = dict.fromkeys(old_files)
    for name, file in old_files.items():
        with suppress(InputError):
            old[name] = read_source(file, name)
    sources = {book.name: old.pop(book.name) for book in files if book.name in old}
    if new := {book.name: book.source for book in files if book.name not in sources}:
        sources |= renamed(new, {name: source for name, source in old.items() if source})
    return Earlier(folder.as_posix(), sources)


def _from_git(revision: str, files: Sequence[BookFile]) -> Earlier:
    """The revision is looked up in each repository that holds a book; the first to have it names it."""
    repositories = by_repository(files)
    if not repositories and not _MAY_BE_ABSENT.fullmatch(revision):
        raise InputError(f"--since {revision}: no such folder, and the books are in no git repository")
    found = [_from_repository(root, revision, paths) for root, paths in repositories.items()]
    if not any(found) and repositories:
        raise InputError(f"--since {revision}: no such folder or git revision")
    first = min(filter(None, found), key=lambda earlier: not earlier.commit, default=None)
    sources: dict[str, Source | None] = dict.fromkeys(book.name for book in files)
    for earlier, paths in zip(found, repositories.values(), strict=True):
        if earlier and earlier.commit:
            for book in paths.values():
                del sources[book.name]
            sources |= earlier.sources
    return (first or Earlier(revision, note="the books are in no git repository"))._replace(sources=sources)


def by_repository(files: Sequence[BookFile]) -> dict[Path, dict[str, BookFile]]:
    """Each repository's books, by their paths in it."""
    roots: dict[Path, Path | None] = {}
    repositories: dict[Path, dict[str, BookFile]] = defaultdict(dict)
    for book in files:
        file = Path(os.path.realpath(book.file))
        if file.parent not in roots:
            roots[file.parent] = repository_root(file.parent)
        if root := roots[file.parent]:
            repositories[root]["/".join(file.parts[len(root.parts) :])] = book
    return repositories


def _from_repository(root: Path, revision: str, books: dict[str, BookFile]) -> Earlier | None:
    """None if the repository has all its history, and no such revision."""
    from terhia_lint.loading.git import GitError, files_in, is_shallow, objects_of

    try:
        with objects_of(root) as objects:
            commit = objects.commit(revision)
            if commit is None:
                if not objects.commit(HEAD):
                    return Earlier(revision, note="the repository has no commits")
                if is_shallow(root):
                    return Earlier(revision, note=f"this shallow clone lacks {revision}")
                lacking = Earlier(revision, note=f"the repository lacks {revision}")
                return lacking if _MAY_BE_ABSENT.fullmatch(revision) else None
            blobs = ((book.name, objects.file(commit, path)) for path, book in books.items())
            sources = {name: _decoded(blob) for name, blob in blobs if blob is not None}
            if new := {book.name: book.source for book in books.values() if book.name not in sources}:
                gone = {
                    path: source
                    for path in files_in(root, commit)
                    if path.lower().endswith(SUFFIXES) and path not in books
                    if not os.path.lexists(root / path) and (source := _decoded(objects.file(commit, path)))
                }
                sources |= renamed(new, gone) if gone else {}
    except GitError as error:
        return Earlier(revision, note=str(error))
    return Earlier(commit[:10] if revision == commit else revision, sources, commit)


def _decoded(blob: bytes | None) -> Source | None:
    try:
        return None if blob is None or blob.startswith(_LARGE_FILE_POINTER) else decode(blob, "")
    except InputError:
        return None
