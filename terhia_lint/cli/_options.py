"""Arguments and options that several commands share."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from terhia_lint import cache
from terhia_lint.loading import load_rulebook
from terhia_lint.loading.config import Config, load_config
from terhia_lint.loading.earlier import HEAD, NONE

if TYPE_CHECKING:
    from terhia_lint.rulebook import Rulebook

paths_argument = click.argument("paths", nargs=-1, metavar="[PATH]...", type=click.Path(path_type=Path))
config_option = click.option(
    "--config",
    "config_file",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="The configuration; by default, the nearest terhia-lint.toml.",
)
no_cache_option = click.option(
    "--no-cache",
    is_flag=True,
    expose_value=False,
    callback=lambda _context, _option, given: cache.switch_off() if given else None,
    help="Neither read nor write the cache.",
)
since_option = click.option(
    "--since",
    default=HEAD,
    envvar="PRE_COMMIT_FROM_REF",  # pre-commit sets it for a push, and for its own --from-ref
    metavar="REV|DIR|none",
    help="The earlier edition to compare with: a git revision or a folder; by default, HEAD.",
)
text_or_json_option = click.option(
    "--format", "output_format", type=click.Choice(["text", "json"]), default="text"
)


def load(paths: Sequence[Path], config_file: Path | None, since: str = NONE) -> tuple["Rulebook", Config]:
    config = configuration(paths, config_file)
    return load_rulebook(paths, config, since), config


def configuration(paths: Sequence[Path], config_file: Path | None) -> Config:
    return load_config(config_file)._replace(whole_set=not paths)
