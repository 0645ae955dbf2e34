"""The user's `terhia-lint.toml`."""

import tomllib
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from terhia_lint.errors import InputError
from terhia_lint.markdown.source import read_source
from terhia_lint.profiles import Settings


class Config(NamedTuple):
    settings: Settings = MappingProxyType({})
    file: Path | None = None

    @property
    def paths(self) -> list[Path]:
        """The configured books, which are relative to the configuration."""
        folder = self.file.parent if self.file else Path()
        return [folder / path for path in self.settings.get("paths", ())]


def load_config(file: Path | None) -> Config:
    if file is None:
        return Config()
    try:
        return Config(tomllib.loads(read_source(file, str(file)).text), file)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"is not valid TOML: {error}", file) from None
