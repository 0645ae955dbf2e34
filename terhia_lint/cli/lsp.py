from importlib.util import find_spec
from pathlib import Path

import click

from terhia_lint import cache
from terhia_lint.cli._options import config_option
from terhia_lint.errors import InputError


@click.command("lsp")
@config_option
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False, help="Some editors always pass this.")
def command(config_file: Path | None) -> None:
    """Run the language server on standard input and output."""
    if find_spec("pygls") is None:
        raise InputError(
            'the language server needs the extra terhia-lint[lsp]: in a clone, pip install ".[lsp]"'
        )
    from terhia_lint.lsp.handlers import create_server

    cache.switch_off()  # the server keeps its books in memory
    create_server(config_file).start_io()
