from pathlib import Path

import click

from terhia_lint.cli._options import config_option, load, no_cache_option, paths_argument, text_or_json_option
from terhia_lint.output.coverage import render_json, render_text


@click.command("coverage")
@paths_argument
@config_option
@no_cache_option
@text_or_json_option
@click.option("--unread", "list_unread", is_flag=True, help="List each number that was not read.")
@click.option(
    "--unguarded", "list_unguarded", is_flag=True, help="List each number whose change would go unnoticed."
)
def command(
    paths: tuple[Path, ...],
    config_file: Path | None,
    output_format: str,
    list_unread: bool,
    list_unguarded: bool,
) -> None:
    """Count the numbers that were read and that are guarded, by book and section."""
    rulebook, _ = load(paths, config_file)
    render = render_json if output_format == "json" else render_text
    click.echo(render(rulebook, list_unread, list_unguarded))
