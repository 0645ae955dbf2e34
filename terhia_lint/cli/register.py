from pathlib import Path

import click

from terhia_lint.cli._options import config_option, configuration, no_cache_option, paths_argument
from terhia_lint.errors import InputError
from terhia_lint.loading import parse_books, read_books
from terhia_lint.loading.earlier import NONE, read_earlier
from terhia_lint.output.register_list import as_json, as_markdown, as_text
from terhia_lint.pack.diff.rows import changed_rows
from terhia_lint.pack.queue import queue, setting_label


@click.command("register")
@paths_argument
@config_option
@no_cache_option
@click.option("--format", "output_format", type=click.Choice(["text", "json", "markdown"]), default="text")
@click.option(
    "--since",
    default=NONE,
    metavar="REV|DIR",
    help="Only rows that are new or changed since this git revision or folder.",
)
@click.option("--status", multiple=True, metavar="STATUS,...", help="Only these, such as open or ruled.")
@click.option("--book", multiple=True, metavar="BOOK,...", help="Only the rows of these books.")
@click.option("--canon/--no-canon", default=None, help="Only rows that touch the setting, or the others.")
def command(
    paths: tuple[Path, ...],
    config_file: Path | None,
    output_format: str,
    since: str,
    status: tuple[str, ...],
    book: tuple[str, ...],
    canon: bool | None,
) -> None:
    """List the ratification queue across the books."""
    config = configuration(paths, config_file)
    files, profile = read_books(paths, config, since)
    earlier = read_earlier(since, files, profile, config)
    if earlier.note:
        # "0 rows" would say that nothing has changed.
        raise InputError(f"--since {since}: {earlier.note}")
    rulebook = parse_books(files, profile, earlier)
    rows, changes = queue(rulebook, status, book, canon), None
    if since != NONE:
        changes = changed_rows(rulebook)
        rows = [row for row in rows if (row.book, row.line) in changes]
    if output_format == "json":
        click.echo(as_json(rows, changes))
    else:
        write = as_markdown if output_format == "markdown" else as_text
        click.echo(write(rows, setting_label(rulebook), changes))
