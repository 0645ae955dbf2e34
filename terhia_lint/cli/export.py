from pathlib import Path

import click

from terhia_lint.cli._options import config_option, no_cache_option, paths_argument
from terhia_lint.pack.editions import pack_of
from terhia_lint.pack.exports import EXPORTS


@click.command("export")
@click.argument("target", type=click.Choice(list(EXPORTS)))
@paths_argument
@config_option
@no_cache_option
@click.option(
    "--out",
    type=click.Path(path_type=Path, file_okay=False),
    metavar="DIR",
    help="The folder to write into; by default, build/foundry or build/csv.",
)
def command(target: str, paths: tuple[Path, ...], config_file: Path | None, out: Path | None) -> None:
    """Export the books as a Foundry VTT module or as CSV files.

    PATH is a pack, or books as for `check`.
    """
    click.echo(EXPORTS[target](pack_of(paths, config_file), out or Path("build", target)))
