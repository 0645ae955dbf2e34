"""Finding a game's books among a repository's files."""

import codecs
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from terhia_lint.document.source import Source
from terhia_lint.errors import InputError
from terhia_lint.language.words import stems
from terhia_lint.loading.candidates import NAMED, Candidate, find_candidates
from terhia_lint.loading.config import Config
from terhia_lint.profile import GENERIC, Profile, books_of, known_games, load_profile
from terhia_lint.profile.records import BookSpec

_TITLE_WITHIN = 2048  # bytes, which leaves room for front matter
_VERSION_WORDS = {"v", "version"}
_Levels = list[list[tuple[Path, str]]]  # from the shallowest: files, each with its whole path in lower case


class BookFile(NamedTuple):
    name: str
    file: Path
    source: Source


class _Titles(dict[Path, set[str]]):
    """The words of each file's first heading, read when first asked for."""

    def __missing__(self, file: Path) -> set[str]:
        try:
            with file.open("rb") as stream:
                head = stream.read(_TITLE_WITHIN)
        except OSError:
            head = b""
        wide = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        lines = head.decode("utf-16" if wide else "utf-8-sig", "replace").splitlines()
        self[file] = set(stems(next((line for line in lines if line.startswith("#")), ""))) - _VERSION_WORDS
        return self[file]


def find_books(
    paths: Sequence[Path], config: Config, apart: Path | None = None
) -> tuple[Profile, dict[str, Path]]:
    """The profile that fits, and each book's file in order of authority. The folder `apart` is left out."""
    candidates = find_candidates(paths, config)
    if apart:
        apart = apart.resolve()
        candidates = [c for c in candidates if not c.file.resolve().is_relative_to(apart)] or candidates
    levels, titles = _levels(candidates), _Titles()
    game = config.run.profile or _recognise(levels, titles)
    profile = load_profile(game, config.game, str(config.file) if config.file else None)
    files: dict[str, Path] = {}
    for name, spec in profile.game.books.items():
        if copies := _best_copies(name, spec, levels, titles):
            if len(copies) > 1:
                cause = f"is one of two equally likely copies of {name}; the other is {copies[1]}"
                raise InputError(f"{cause}. Name the folder or the file that you mean", copies[0])
            files[name] = copies[0]
    files |= _other_books(candidates, set(files.values()), set(profile.game.books))
    if not files:
        place = (paths or config.paths or [Path()])[0]
        raise InputError("holds no Markdown or text files that could be rules", place)
    if any(config.game.values()):
        from terhia_lint.loading.coherence import check_coherence

        check_coherence(config.game, profile, None if paths else files)
    return profile, files


def _levels(candidates: list[Candidate]) -> _Levels:
    by_depth: dict[int, list[tuple[Path, str]]] = defaultdict(list)
    for depth, file in candidates:
        by_depth[depth].append((file, file.absolute().as_posix().lower()))
    return [by_depth[depth] for depth in sorted(by_depth)]


def _recognise(levels: _Levels, titles: _Titles) -> str:
    for game in known_games():
        books = msgspec.convert(books_of(game), dict[str, BookSpec])
        if any(_best_copies(name, spec, levels, titles) for name, spec in books.items()):
            return game
    return GENERIC


def _best_copies(name: str, spec: BookSpec, levels: _Levels, titles: _Titles) -> list[Path]:
    """The shallowest files with a book's name or its title. At one depth, the name beats the title."""
    ending = "/" + (spec.file or f"{name}.md").lower().removeprefix("./")
    title = set(stems(spec.title))
    for level in levels:
        if named := [file for file, path in level if path.endswith(ending)]:
            return sorted(named)
        # The whole title, because notes on a book add words to it: "… Guide — Handoff".
        if titled := [file for file, _ in level if title and titles[file] == title and not _is_readme(file)]:
            return sorted(titled)
    return []


def _is_readme(file: Path) -> bool:
    return file.stem.lower() in ("readme", "index")


def _other_books(candidates: list[Candidate], known: set[Path], taken: set[str]) -> dict[str, Path]:
    """Beside a known game's books, only the files that were named. Each goes by its file's name."""
    others = [c for c in candidates if c.file not in known and (c.depth == NAMED or not known)]
    if any(candidate.depth != NAMED for candidate in others):
        from terhia_lint.loading.clutter import is_clutter

        others = [candidate for candidate in others if candidate.depth == NAMED or not is_clutter(candidate)]
    name_of: dict[Path, str] = {}
    for _, file in sorted(others):
        name = file.stem if file.stem not in taken else f"{file.parent.name}-{file.stem}".lstrip("-")
        while name in taken:
            name += "+"
        name_of[file] = name
        taken.add(name)
    return {name_of[file]: file for _, file in others}
