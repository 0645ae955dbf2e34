from pathlib import Path

import click

from terhia_lint.cli._options import config_option, load, no_cache_option, paths_argument, text_or_json_option
from terhia_lint.output.register_list import as_json, as_text
from terhia_lint.pack.queue import queue, setting_label


@click.command("register")
@paths_argument
@config_option
@no_cache_option
@text_or_json_option
@click.option("--status", multiple=True, metavar="STATUS,...", help="Only these, such as open or ruled.")
@click.option("--book", multiple=True, metavar="BOOK,...", help="Only the rows of these books.")
@click.option("--canon/--no-canon", default=None, help="Only rows that touch the setting, or the others.")
def command(
    paths: tuple[Path, ...],
    config_file: Path | None,
    output_format: str,
    status: tuple[str, ...],
    book: tuple[str, ...],
    canon: bool | None,
) -> None:
    """List the ratification queue across the books."""
    rulebook = load(paths, config_file)[0]
    rows = queue(rulebook, status, book, canon)
    click.echo(as_json(rows) if output_format == "json" else as_text(rows, setting_label(rulebook)))
