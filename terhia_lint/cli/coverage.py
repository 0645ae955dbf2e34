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
def command(paths: tuple[Path, ...], config_file: Path | None, output_format: str, list_unread: bool) -> None:
    """Count the numbers that were read, by book and section."""
    rulebook, _ = load(paths, config_file)
    click.echo((render_json if output_format == "json" else render_text)(rulebook, list_unread))
