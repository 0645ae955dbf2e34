from pathlib import Path

import click

from terhia_lint.cli._options import config_option, load, no_cache_option, paths_argument, since_option
from terhia_lint.cli._restructuring import diff_option, finish


@click.command("renumber")
@paths_argument
@config_option
@no_cache_option
@since_option
@diff_option
def command(paths: tuple[Path, ...], config_file: Path | None, since: str, diff: bool) -> None:
    """Put numbered headings in order, and rewrite the citations and the Contents.

    Exits 1 if a citation is left for you to mend, such as one whose section is gone.
    """
    from terhia_lint.workflow.renumbering import renumber

    rulebook, _ = load(paths, config_file, since)
    finish(renumber(rulebook), preview=diff)
