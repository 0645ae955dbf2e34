from pathlib import Path

import click

from terhia_lint.cli._options import config_option, load, paths_argument
from terhia_lint.output import json_format, text_format
from terhia_lint.workflow.checking import check_rulebook

_FORMATS = {"text": text_format.render, "json": json_format.render}
_FAILING = {"error": ("error",), "warning": ("error", "warning"), "never": ()}


@click.command("check")
@paths_argument
@config_option
@click.option("--format", "output_format", type=click.Choice(list(_FORMATS)), default="text")
@click.option("--fail-on", type=click.Choice(list(_FAILING)), default="error")
def command(paths: tuple[Path, ...], config_file: Path | None, output_format: str, fail_on: str) -> None:
    """Check the books' references and numbers."""
    result = check_rulebook(*load(paths, config_file))
    click.echo(_FORMATS[output_format](result))
    raise SystemExit(1 if any(map(result.total, _FAILING[fail_on])) else 0)
