from pathlib import Path

import click

from terhia_lint.cli._options import config_option, load, no_cache_option, paths_argument
from terhia_lint.output.pack_summary import errors_in, refused, written
from terhia_lint.pack.building import build_pack
from terhia_lint.pack.records import SCHEMA_REVISION
from terhia_lint.pack.storage import read_pack, write_pack


@click.command("compile")
@paths_argument
@config_option
@no_cache_option
@click.option(
    "--out",
    type=click.Path(path_type=Path, file_okay=False),
    default="build",
    show_default=True,
    metavar="DIR",
    help="The folder to write rules-pack.json into.",
)
@click.option("--strict", is_flag=True, help="If the books have errors, write nothing and exit 1.")
@click.option(
    "--previous",
    type=click.Path(path_type=Path),
    metavar="PACK",
    help="An earlier pack, or its folder. Its ids of records since renamed or moved stay as aliases.",
)
@click.option(
    "--revision",
    type=click.IntRange(1, SCHEMA_REVISION),
    default=SCHEMA_REVISION,
    show_default=True,
    help="The revision of the schema to write. 1 leaves out all that was added since.",
)
def command(
    paths: tuple[Path, ...],
    config_file: Path | None,
    out: Path,
    strict: bool,
    previous: Path | None,
    revision: int,
) -> None:
    """Compile the books into a rules pack."""
    earlier = read_pack(previous) if previous else None
    compiled = build_pack(*load(paths, config_file), earlier, revision)
    if strict and errors_in(compiled.pack):
        click.echo(refused(compiled.pack))
        raise SystemExit(1)
    click.echo(written(compiled, write_pack(compiled.pack, out).as_posix()))
