"""The public Python interface: load books, check them, compile them, open a pack.

Only the names in `__all__` are kept stable. Anything that cannot be read raises `InputError`.
"""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.errors import InputError
from terhia_lint.loading import load_rulebook
from terhia_lint.loading.config import Config, load_config
from terhia_lint.pack.building import build_pack
from terhia_lint.pack.evaluation import evaluate
from terhia_lint.pack.records import SCHEMA_REVISION, Record, all_records
from terhia_lint.pack.storage import read_pack, write_pack
from terhia_lint.rulebook import Rulebook
from terhia_lint.workflow.checking import check_rulebook

__all__ = [
    "Books",
    "Diagnostic",
    "InputError",
    "Pack",
    "Record",
    "check",
    "compile_pack",
    "load_books",
    "open_pack",
]

_Path = str | os.PathLike[str]


@dataclass(frozen=True, repr=False)
class Books:
    """A set of books that has been read. `load_books` makes one."""

    _rulebook: Rulebook
    _config: Config

    @property
    def files(self) -> dict[str, Path]:
        """Each book's file, by its short name."""
        return {book.name: book.file for book in self._rulebook.books}


@dataclass(frozen=True, repr=False)
class Pack:
    """A valid rules pack. `data` is its JSON, and `pack[id]` the record with that id or alias."""

    data: Mapping[str, Any]

    def __getitem__(self, record_id: str) -> Record:
        return self._by_id[record_id]

    def __contains__(self, record_id: object) -> bool:
        return record_id in self._by_id

    def entities(self, kind: str) -> list[Record]:
        """The entities of one kind, in the order of the books. A kind that the pack lacks is a `KeyError`."""
        return list(self.data["entities"][kind])

    def evaluate(self, formula: str | Mapping[str, Any], inputs: Mapping[str, Any]) -> int | float:
        """The value of a formula, given by its id or as an expression tree. Its die is not rolled."""
        return evaluate(formula, inputs, self._by_id)

    def save(self, folder: _Path) -> Path:
        """Write `rules-pack.json` into `folder`, as `terhia-lint compile` would, and return its path."""
        return write_pack(dict(self.data), Path(folder))

    @cached_property
    def _by_id(self) -> dict[str, Record]:
        records = {record["id"]: record for record in all_records(self.data)}
        aliases = self.data.get("aliases", {})
        return {old: records[new] for old, new in aliases.items() if new in records} | records


def load_books(*paths: _Path, config: _Path | None = None, since: _Path = "HEAD") -> Books:
    """Read files or folders, found as `terhia-lint check` finds them.

    `since` is the edition to compare with: a git revision, a folder, or "none".
    """
    settings = load_config(None if config is None else Path(config))
    earlier = since if isinstance(since, str) else Path(since)
    return Books(load_rulebook([Path(path) for path in paths], settings, earlier), settings)


def check(books: Books) -> list[Diagnostic]:
    """The findings that `terhia-lint check` would print."""
    return check_rulebook(books._rulebook, books._config).diagnostics


def compile_pack(books: Books, *, previous: Pack | None = None, revision: int = SCHEMA_REVISION) -> Pack:
    """Compile the books. Nothing is written until `Pack.save`. The options are those of `compile`."""
    earlier = dict(previous.data) if previous else None
    return Pack(build_pack(books._rulebook, books._config, earlier, revision).pack)


def open_pack(path: _Path) -> Pack:
    """Read and validate a pack file, or the one in a folder."""
    return Pack(read_pack(Path(path)))
