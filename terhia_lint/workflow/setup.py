"""`init`: setting a repository up, without overwriting anything."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from textwrap import indent

from terhia_lint.errors import InputError
from terhia_lint.language.words import plural
from terhia_lint.loading import shown_path
from terhia_lint.loading.config import CONFIG_NAME, Config, config_in, repository_root
from terhia_lint.loading.discovery import find_books
from terhia_lint.profile import GENERIC
from terhia_lint.workflow import templates

HOOKS = ".pre-commit-config.yaml"
WORKFLOW = ".github/workflows/terhia-lint.yml"
_FLAGS = {HOOKS: "--pre-commit", WORKFLOW: "--workflow"}


def set_up(paths: Sequence[Path], wanted: Callable[[str], bool]) -> Iterator[str]:
    """Do each step and say so. `wanted` tells whether to write HOOKS or WORKFLOW, or only to show it."""
    config = config_in(Path())
    if config and config.file:
        yield f"Kept {config.file}, which already configures terhia-lint."
    else:
        yield from _configure(paths)
    root = repository_root(Path()) or Path()
    # Hooks and workflows start at the root, and from there would not find a configuration below it.
    file = config.file if config and config.file else Path(CONFIG_NAME)
    below = None if root == Path() else Path(os.path.relpath(file, root)).as_posix()
    origin = templates.installed_from()
    yield from _offer(root, HOOKS, templates.pre_commit_config(origin, below), wanted)
    yield from _offer(root, WORKFLOW, templates.workflow(origin, below), wanted)
    yield "\nNext:"
    yield "  terhia-lint check                   see today's findings"
    yield "  terhia-lint check --write-baseline  accept them, and hear only of new ones"
    yield "  terhia-lint review                  after an edit, settle what it left behind"
    yield "  pre-commit install                  check every commit"


def _configure(paths: Sequence[Path]) -> Iterator[str]:
    profile, files = find_books(paths, Config())
    yield f"Found {plural(len(files), 'book')} ({profile.name} profile):"
    width = max(map(len, files))
    yield from (f"  {name:<{width}}  {shown_path(file)}" for name, file in files.items())
    # A known game's books are pinned, so that an old copy never stands in for one that is deleted.
    listed = (paths or [Path()]) if profile.name == GENERIC else files.values()
    _create(Path(CONFIG_NAME), templates.configuration(profile.name, list(map(shown_path, listed))))
    yield f"Wrote {CONFIG_NAME}."


def _offer(root: Path, name: str, text: str, wanted: Callable[[str], bool]) -> Iterator[str]:
    file = root / name
    shown = file.as_posix()
    if not os.path.lexists(file):
        if wanted(name):
            _create(file, text)
            yield f"Wrote {shown}."
            if templates.PLACEHOLDER in text:
                yield f"  Replace {templates.PLACEHOLDER} in it: this copy does not know its own address."
        else:
            yield f"\n`terhia-lint init {_FLAGS[name]}` writes {shown}:\n\n{indent(text, '    ').rstrip()}"
    elif name == HOOKS and not _mentions_tool(file):
        entry = text.removeprefix("repos:\n")
        yield f"\nKept {shown}. To check every commit, add this under its `repos:`\n\n{entry.rstrip()}"
    else:
        yield f"Kept {shown}."


def _mentions_tool(file: Path) -> bool:
    try:
        return b"terhia-lint" in file.read_bytes()
    except OSError:
        return False


def _create(file: Path, text: str) -> None:
    try:
        data = text.encode()
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("xb") as stream:
            stream.write(data)
    except UnicodeEncodeError:
        raise InputError("cannot be written: a book's path is not valid Unicode; rename it", file) from None
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", file) from None
