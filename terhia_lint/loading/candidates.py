"""The files that paths and a configuration put forward as books."""

import os
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from terhia_lint.errors import InputError
from terhia_lint.loading.config import Config
from terhia_lint.loading.untracked import NOT_IN_GIT
from terhia_lint.profile.mistakes import mistake

NAMED = -1
SUFFIXES = (".md", ".markdown", ".txt")
_SKIPPED_FOLDERS = ("node_modules", "__pycache__", "site-packages", "venv")


class Candidate(NamedTuple):
    depth: int  # below the folder it was found in; a file that was named beats them all
    file: Path


def find_candidates(paths: Sequence[Path], config: Config) -> list[Candidate]:
    """No paths means the configured books, else the working folder."""
    if paths:
        # A folder brings the files that are configured inside it.
        folders = [os.path.realpath(path) for path in paths if os.path.isdir(path)]
        inside = [path for path in _configured(config, folders) if not os.path.isdir(path)]
        paths = [*paths, *inside]
    found: dict[str, Candidate] = {}
    for path in paths or list(_configured(config)) or [Path()]:
        if not os.path.exists(path):
            raise InputError("no such file or folder", path)
        if config.untracked.holds(path):
            raise InputError(NOT_IN_GIT, path)
        for candidate in _walk(path, config) if path.is_dir() else [Candidate(NAMED, path)]:
            real = os.path.realpath(candidate.file)
            found[real] = min(candidate, found.get(real, candidate))
    return list(found.values())


def _configured(config: Config, within: list[str] | None = None) -> Iterator[Path]:
    for index, written in enumerate(config.run.paths):
        path = config.folder / written
        if within is not None and not any(map(Path(os.path.realpath(path)).is_relative_to, within)):
            continue
        if os.path.exists(path):
            yield path
            continue
        import glob

        matches = sorted(glob.glob(written, root_dir=config.folder, recursive=True))
        if not matches:
            cause = f"paths names {written}, but there is no such file or folder"
            raise mistake(cause, config.file, "paths", index)
        yield from (file for match in matches if not _is_excluded(file := config.folder / match, config))


def _walk(folder: Path, config: Config) -> Iterator[Candidate]:
    def refuse(error: OSError) -> None:
        if Path(error.filename) == folder:
            raise InputError(f"cannot be read: {error.strerror}", folder)

    for parent, folders, names in os.walk(folder, onerror=refuse):
        depth = len(Path(parent).relative_to(folder).parts)
        if depth and "pyvenv.cfg" in names:
            folders.clear()
            continue
        folders[:] = sorted(name for name in folders if name[0] != "." and name not in _SKIPPED_FOLDERS)
        for name in sorted(names):
            # Editors leave lock files such as ~$rules.md beside an open book.
            if name.lower().endswith(SUFFIXES) and not name.startswith((".", "~$")):
                file = Path(parent, name)
                # A broken link stays in, to be reported; a pipe would never end.
                if (os.path.isfile(file) or not os.path.exists(file)) and not _is_excluded(file, config):
                    yield Candidate(depth, file)


def _is_excluded(file: Path, config: Config) -> bool:
    """A pattern matches a path from the configuration's folder or, without a slash, any name in it."""
    if config.untracked.holds(file):
        return True
    patterns = config.run.exclude
    if not patterns:
        return False
    absolute, folder = Path(os.path.abspath(file)), os.path.abspath(config.folder)
    path = absolute.relative_to(folder) if absolute.is_relative_to(folder) else Path(file.name)
    return any(
        fnmatchcase(part.as_posix() if "/" in pattern else part.name, pattern.removeprefix("./"))
        for pattern in (pattern.rstrip("/") for pattern in patterns)
        for part in (path, *path.parents[:-1])
    )
