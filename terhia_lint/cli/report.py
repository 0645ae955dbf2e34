from pathlib import Path

import click

from terhia_lint.cli._options import config_option, load, no_cache_option, paths_argument, since_option
from terhia_lint.report.page import write_report
from terhia_lint.workflow.checking import check_rulebook


@click.command("report")
@paths_argument
@config_option
@no_cache_option
@since_option
@click.option(
    "--out",
    type=click.Path(path_type=Path, dir_okay=False),
    default="report.html",
    show_default=True,
    metavar="FILE",
    help="The file to write.",
)
def command(paths: tuple[Path, ...], config_file: Path | None, since: str, out: Path) -> None:
    """Write the books and their findings as one HTML page."""
    write_report(check_rulebook(*load(paths, config_file, since)), out)
    click.echo(f"Wrote {out.as_posix()}")
