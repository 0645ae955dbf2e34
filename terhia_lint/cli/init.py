import sys
from pathlib import Path

import click

from terhia_lint.cli._options import paths_argument
from terhia_lint.workflow.setup import HOOKS, WORKFLOW, set_up


@click.command("init")
@paths_argument
@click.option("--pre-commit/--no-pre-commit", default=None, help=f"Write {HOOKS}, or only show it.")
@click.option("--workflow/--no-workflow", default=None, help=f"Write {WORKFLOW}, or only show it.")
def command(paths: tuple[Path, ...], pre_commit: bool | None, workflow: bool | None) -> None:
    """Write terhia-lint.toml, and offer a hook and a workflow.

    The books are looked for in each PATH, or else in the working folder. Nothing is overwritten.
    """

    def wanted(name: str) -> bool:
        answer = pre_commit if name == HOOKS else workflow
        if answer is None and sys.stdin.isatty() and sys.stdout.isatty():
            return click.confirm(f"Write {name}?", default=True)
        return bool(answer)

    for line in set_up(paths, wanted):
        click.echo(line)
