from pathlib import Path

import click

from terhia_lint.cli._options import config_option, no_cache_option
from terhia_lint.output.changes import as_json, as_markdown, as_text
from terhia_lint.pack.diff import diff_packs
from terhia_lint.pack.diff.causes import notes_of
from terhia_lint.pack.editions import edition


@click.command("diff")
@click.argument("old")
@click.argument("new")
@config_option
@no_cache_option
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "json", "markdown"]),
    default="text",
    show_default=True,
)
def command(old: str, new: str, config_file: Path | None, output_format: str) -> None:
    """Say what changed in the game between two editions.

    OLD and NEW are each a pack, a book, a folder of books, a git revision, or REVISION:PATH.
    """
    packs = edition(old, config_file), edition(new, config_file)
    changes = diff_packs(*packs)
    if output_format == "text":
        click.echo(as_text(changes))
    else:
        notes = notes_of(*packs, changes)
        click.echo(as_json(changes, notes) if output_format == "json" else as_markdown(notes))
