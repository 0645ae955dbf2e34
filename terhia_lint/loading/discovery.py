"""Finding a game's books among a repository's files."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from terhia_lint.errors import InputError
from terhia_lint.loading.config import Config
from terhia_lint.profiles import GENERIC, Profile, Settings, books_of, known_games, load_profile
from terhia_lint.words import has_words

_SUFFIXES = (".md", ".markdown", ".txt")
_SKIPPED_FOLDERS = ("node_modules", "__pycache__", "site-packages", "venv")
_NAMED = -1


class _Candidate(NamedTuple):
    depth: int  # below the folder it was found in; a file named on the command line beats them all
    file: Path


def find_books(paths: Sequence[Path], config: Config) -> tuple[Profile, dict[str, Path]]:
    """The profile that fits, and each book's file in order of authority."""
    candidates = _candidates(paths)
    game = config.settings.get("profile") or next(
        (
            game
            for game in known_games()
            if any(_matches(spec, candidates) for spec in books_of(game).values())
        ),
        GENERIC,
    )
    profile = load_profile(game, config.settings, str(config.file) if config.file else None)
    files: dict[str, Path] = {}
    for name, spec in profile.table("books").items():
        if matches := _matches(spec, candidates):
            files[name] = _shallowest(name, matches)
    known = set(files.values())
    for depth, file in candidates:
        if file not in known and (depth == _NAMED or not known):
            name = file.stem
            while name in files or name in profile.table("books"):
                name += "+"
            files[name] = file
    if not files:
        raise InputError("holds no Markdown or text files", paths[0])
    return profile, files


def _candidates(paths: Sequence[Path]) -> list[_Candidate]:
    found: dict[str, _Candidate] = {}
    for path in paths:
        if not os.path.exists(path):
            raise InputError("no such file or folder", path)
        for candidate in _walk(path) if path.is_dir() else [_Candidate(_NAMED, path)]:
            real = os.path.realpath(candidate.file)
            found[real] = min(candidate, found.get(real, candidate))
    return list(found.values())


def _walk(folder: Path) -> Iterator[_Candidate]:
    def refuse(error: OSError) -> None:
        if Path(error.filename) == folder:
            raise InputError(f"cannot be read: {error.strerror}", folder)

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if name[0] != "." and name not in _SKIPPED_FOLDERS)
        depth = len(Path(parent).relative_to(folder).parts)
        for name in sorted(names):
            if name.lower().endswith(_SUFFIXES) and name[0] != ".":
                yield _Candidate(depth, Path(parent, name))


def _matches(spec: Settings, candidates: list[_Candidate]) -> list[_Candidate]:
    """The files with a book's name or, if it was renamed, those with its title."""
    ending = "/" + spec.get("file", "").lower()
    named = [c for c in candidates if c.file.absolute().as_posix().lower().endswith(ending)]
    if named or "title" not in spec:
        return named
    return [c for c in candidates if _is_titled(c.file, spec["title"])]


def _is_titled(file: Path, title: str) -> bool:
    try:
        with file.open("rb") as stream:
            first_line = stream.readline(200).decode("utf-8-sig", "ignore")
    except OSError:
        return False
    # Notes on a book add words to its title: "… Guide — Handoff".
    return first_line.startswith("#") and has_words(first_line, title) and has_words(title, first_line)


def _shallowest(book: str, matches: list[_Candidate]) -> Path:
    best, *rest = sorted(matches)
    if rest and rest[0].depth == best.depth:
        cause = f"is one of two equally likely copies of {book}; the other is {rest[0].file}"
        raise InputError(f"{cause}. Name the folder or the file that you mean", best.file)
    return best.file
