from pathlib import Path

import click

from terhia_lint.cli._options import config_option, load, no_cache_option, paths_argument, since_option
from terhia_lint.cli._restructuring import diff_option, finish
from terhia_lint.loading import shown_path


def _place(_context: click.Context, _option: click.Parameter, given: str | None) -> tuple[str, int] | None:
    if given is None:
        return None
    path, _, line = given.rpartition(":")
    if not (path and line.isdecimal()):
        raise click.BadParameter("write it as FILE:LINE")
    return shown_path(Path(path)), int(line)


@click.command("rename")
@click.argument("old")
@click.argument("new")
@paths_argument
@config_option
@no_cache_option
@since_option
@diff_option
@click.option("--at", metavar="FILE:LINE", callback=_place, help="Its definition, if several have the name.")
@click.option("--every-case", is_flag=True, help="Also rewrite what looks like an ordinary word.")
def command(
    *,
    old: str,
    new: str,
    paths: tuple[Path, ...],
    config_file: Path | None,
    since: str,
    diff: bool,
    at: tuple[str, int] | None,
    every_case: bool,
) -> None:
    """Change a defined name wherever the books mean it.

    Keeps case, plurals and possessives, and lists what it left as history or as an ordinary word. Exits 1 if
    a mention is left for you to mend.
    """
    from terhia_lint.workflow.renaming import rename

    rulebook, _ = load(paths, config_file, since)
    finish(rename(rulebook, old, new, at=at, every_case=every_case), preview=diff)
