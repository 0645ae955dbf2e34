"""The user's `terhia-lint.toml`, or the `[tool.terhia-lint]` table of a `pyproject.toml`."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

import msgspec
import tomli

from terhia_lint.document.source import read_source
from terhia_lint.errors import InputError
from terhia_lint.loading.run_settings import RunSettings
from terhia_lint.loading.untracked import Untracked
from terhia_lint.profile import GENERIC, Toml, known_games
from terhia_lint.profile.mistakes import PYPROJECT, mistake
from terhia_lint.profile.records import Game

CONFIG_NAME = "terhia-lint.toml"
SCHEMA_VERSION = 1
_TYPING_FAULTS = (
    (r"\r", "save the file with LF or CRLF line ends"),
    (r"^```", "remove the Markdown fence"),
    (r"[\u00a0\u2009\u200b\u202f]", "the line has a no-break or invisible space, so type its spaces again"),
    (r"[=\[,] *[“”‘’]", "use straight quotes"),
    (r'"[^"]*\\', "write / in a path, or put text with a backslash in single quotes"),
)


class Config(NamedTuple):
    run: RunSettings = RunSettings()
    game: Toml = MappingProxyType({})  # the user's own tables, to be laid over a profile
    file: Path | None = None
    # No PATH narrowed the run, so a book that was not read is no longer one of the set.
    whole_set: bool = False
    searched_from: Path = Path()  # where the search began, when it found no file
    untracked: Untracked = Untracked()  # what a run with --tracked must do without

    @property
    def folder(self) -> Path:
        """What the configuration's paths are relative to."""
        return self.file.parent if self.file else self.searched_from

    @property
    def paths(self) -> list[Path]:
        """The configured files, folders and patterns."""
        return [self.folder / path for path in self.run.paths]

    def with_run(self, **changes: object) -> "Config":
        """With a command's flags in place of the file's keys."""
        return self._replace(run=msgspec.structs.replace(self.run, **changes))


def load_config(file: Path | None) -> Config:
    """The configuration in `file`; by default, the nearest one from the working folder up."""
    if file is None:
        return find_config(Path())
    config = _read(file)
    if config is None:
        raise InputError("has no [tool.terhia-lint] table", file)
    return config


def find_config(folder: Path) -> Config:
    return next(filter(None, map(config_in, upward(folder))), Config(searched_from=folder))


def config_in(folder: Path) -> Config | None:
    if os.path.lexists(folder / CONFIG_NAME):
        return _read(folder / CONFIG_NAME)
    try:
        # Another tool's pyproject.toml is none of our business, however broken.
        ours = re.search(
            rb"(?m)^[^#\n]*(?:tool\W+|^\W*)terhia-lint\W*[\].=]", (folder / PYPROJECT).read_bytes()
        )
    except OSError:
        return None
    return _read(folder / PYPROJECT) if ours else None


def upward(folder: Path) -> Iterator[Path]:
    """`folder` and each one above it; relative, if it is."""
    for steps in range(len(Path(os.path.abspath(folder)).parts)):
        yield Path(os.path.normpath(folder.joinpath(*[os.pardir] * steps)))


def repository_root(folder: Path) -> Path | None:
    return next((above for above in upward(folder) if os.path.exists(above / ".git")), None)


def _read(file: Path) -> Config | None:
    text = read_source(file, str(file)).text
    try:
        settings: Any = tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        at = re.search(r"at line (\d+)", str(error))
        line = int(at[1]) if at else text.rstrip().count("\n") + 1
        raise InputError(f"is not valid TOML: {error}{_typing_hint(text, line)}", file, line) from None
    except (RecursionError, ValueError):
        raise InputError("has a value that is nested too deeply or is too long to read", file) from None
    tool = settings.get("tool")
    if isinstance(tool, dict) and "terhia-lint" in tool:
        if file.name != PYPROJECT:
            cause = f"[tool.terhia-lint] belongs in {PYPROJECT}; in this file the keys stand at the top"
            raise mistake(cause, file, "tool")
        settings = tool["terhia-lint"]
    elif file.name == PYPROJECT:
        return None
    return _validated(settings, file)


def _typing_hint(text: str, line: int) -> str:
    """The parser's own words do not help with a fault that is hard to see."""
    written = text.split("\n")[line - 1].removesuffix("\r")
    return next((f"; {cure}" for pattern, cure in _TYPING_FAULTS if re.search(pattern, written)), "")


def _validated(settings: Any, file: Path) -> Config:
    from terhia_lint.loading.validation import fault_in, newer_version, one_of

    if cause := newer_version(settings, "schema-version", SCHEMA_VERSION):
        raise mistake(cause, file, "schema-version")
    try:
        run_keys, tables = _parted(settings)
        run, game = msgspec.convert(run_keys, RunSettings), msgspec.convert(tables, Game)
    except msgspec.ValidationError as error:
        fault = fault_in(settings, "configuration", error)
        raise mistake(fault.cause, file, *fault.key) from None
    for key, path in _paths_in(run, game):
        if re.search(r"[\x00-\x1f]", path):
            cause = f"the path {path!r} has a control character; write / for a backslash"
            raise mistake(cause, file, *key)
    profiles = [GENERIC, *known_games()]
    if (name := run.profile or GENERIC) not in profiles:
        raise mistake(f"there is no profile called {name}; {one_of(name, profiles)}", file, "profile")
    return Config(run, tables, file)


def _parted(settings: Any) -> tuple[Toml, Toml]:
    """The keys that steer a run, and those that describe the game."""
    written = msgspec.convert(settings, dict[str, Any])
    tables = {key: value for key, value in written.items() if key in Game.__struct_fields__}
    return {key: value for key, value in written.items() if key not in tables}, tables


def _paths_in(run: RunSettings, game: Game) -> Iterator[tuple[tuple[str | int, ...], str]]:
    for key, paths in (("paths", run.paths), ("exclude", run.exclude)):
        yield from (((key, index), path) for index, path in enumerate(paths))
    for name, spec in game.books.items():
        yield ("books", name, "file"), spec.file
    yield ("baseline",), str(run.baseline)
