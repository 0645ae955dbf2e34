from pathlib import Path

import click

from terhia_lint.cli._options import config_option, no_cache_option, paths_argument, since_option
from terhia_lint.loading.around import load_around
from terhia_lint.loading.config import load_config
from terhia_lint.output.why import render, split_place


@click.command("why")
@click.argument("target", metavar="FILE:LINE")
@paths_argument
@config_option
@since_option
@no_cache_option
def command(target: str, paths: tuple[Path, ...], config_file: Path | None, since: str) -> None:
    """Show how each number on a line was read.

    FILE is a path or a book's short name. With no PATH, its companions are looked for beside it.
    """
    name, line = split_place(target)
    click.echo(render(*load_around(name, paths, load_config(config_file), since), line))
