from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

import click

from terhia_lint import cache
from terhia_lint.cache.runs import Run, keep, recall
from terhia_lint.cli._inputs import run_key, run_probes
from terhia_lint.cli._options import (
    config_option,
    configuration,
    no_cache_option,
    paths_argument,
    since_option,
)
from terhia_lint.errors import InputError
from terhia_lint.loading import parse_books, read_books
from terhia_lint.loading.config import Config, repository_root
from terhia_lint.loading.earlier import read_earlier
from terhia_lint.loading.untracked import NOT_IN_GIT, untracked_in

if TYPE_CHECKING:
    from terhia_lint.workflow.checking import Result

_FORMATS = {"text": "advice", "json": "json_format", "sarif": "sarif_format", "github": "github_format"}
_FILE = click.Path(path_type=Path, dir_okay=False)


@click.command("check")
@paths_argument
@config_option
@no_cache_option
@since_option
@click.option("--tracked", is_flag=True, help="Do without the files that git lacks, as a clone would.")
@click.option("--format", "output_format", type=click.Choice(list(_FORMATS)), default="text")
@click.option(
    "--fail-on",
    type=click.Choice(["error", "warning", "never"]),
    help="The lowest severity that exits 1; by default, error.",
)
@click.option("--select", multiple=True, metavar="RULE,...", help="Report only these rules.")
@click.option("--ignore", multiple=True, metavar="RULE,...", help="Do not report these rules.")
@click.option("--write-baseline", is_flag=True, help="Accept today's findings; later runs show new ones.")
@click.option("--prune-baseline", is_flag=True, help="Drop baseline entries whose fault is gone.")
@click.option("--baseline", type=_FILE, help="The baseline; by default, terhia-lint.baseline.json.")
@click.option("--no-baseline", is_flag=True, help="Report baselined findings too.")
@click.option("--fix", is_flag=True, help="Apply the safe fixes.")
@click.option("--unsafe-fixes", is_flag=True, help="Also rewrite stale values and wrong targets.")
@click.option("--diff", is_flag=True, help="Print the fixes as a patch, and write nothing.")
@click.option("--job-summary", type=_FILE, help="Also append a Markdown summary to this file.")
def command(
    *,
    paths: tuple[Path, ...],
    config_file: Path | None,
    since: str,
    tracked: bool,
    output_format: str,
    fail_on: str | None,
    select: tuple[str, ...],
    ignore: tuple[str, ...],
    write_baseline: bool,
    prune_baseline: bool,
    baseline: Path | None,
    no_baseline: bool,
    fix: bool,
    unsafe_fixes: bool,
    diff: bool,
    job_summary: Path | None,
) -> None:
    """Check the books' references and numbers."""
    updating = write_baseline or prune_baseline
    for wrong, message in (
        (unsafe_fixes and not (fix or diff), "--unsafe-fixes needs --fix or --diff"),
        (diff and output_format != "text", "--diff prints a patch, so it takes no --format"),
        (no_baseline and (baseline or updating), "--no-baseline goes with no other baseline option"),
        (updating and (fix or diff), "fix the books first, then update the baseline in a second run"),
    ):
        if wrong:
            raise click.UsageError(message)
    config = configuration(paths, config_file)
    if tracked:
        config = config._replace(untracked=untracked_in(repository_root(Path())))
        if config.file and config.untracked.holds(config.file):
            raise InputError(NOT_IN_GIT, config.file)
    files, profile = read_books(paths, config, since)
    earlier = read_earlier(since, files, profile, config)
    only_prints = not (updating or fix or diff or job_summary)
    key = (
        run_key(click.get_current_context().params, config, files, earlier)
        if only_prints and cache.current()
        else None
    )
    if key and (run := recall(key)):
        click.echo(run.output, nl=False)
        raise SystemExit(run.status)

    # Imported here because a repeated run needs none of the model or the rules.
    from terhia_lint.workflow.checking import check_rulebook
    from terhia_lint.workflow.selection import with_flags

    rulebook = parse_books(files, profile, earlier)
    config = with_flags(config, select, ignore)
    if baseline or no_baseline:
        config = config.with_run(baseline=str(baseline.absolute()) if baseline else False)
    if updating:
        from terhia_lint.workflow.accepting import update_baseline

        click.echo(update_baseline(rulebook, config, accept_new=write_baseline), err=output_format != "text")
    probes = run_probes(rulebook, config) if key else None
    result = check_rulebook(rulebook, config)
    if fix or diff:
        result = _fix(result, config, unsafe_fixes, diff)
    result = result._replace(earlier=earlier)
    output = (
        "" if diff else import_module(f"terhia_lint.output.{_FORMATS[output_format]}").render(result) + "\n"
    )
    run = Run(output, int(result.fails(fail_on or config.run.fail_on)))
    if key and probes:
        keep(key, run, probes)
    click.echo(run.output, nl=False)
    if job_summary:
        from terhia_lint.output.job_summary import append_summary

        append_summary(result, job_summary)
    raise SystemExit(run.status)


def _fix(result: "Result", config: Config, unsafe: bool, preview: bool) -> "Result":
    """The check of the books as they are on disk afterwards."""
    from terhia_lint.output import fix_diff
    from terhia_lint.workflow.fixing import changes, fix_rulebook, read_only, save

    locked = [] if preview else read_only(result.rulebook)
    fixed = fix_rulebook(result, config, unsafe=unsafe, leave=locked)
    if preview:
        click.echo(fix_diff.render(changes(result.rulebook, fixed.rulebook)), nl=False)
        click.echo(f"Would fix {len(fixed.fixed)}, leaving {len(fixed.diagnostics)}.", err=True)
        return result
    save(result.rulebook, fixed.rulebook)
    waiting = {d.fix.span.path for d in fixed.diagnostics if d.fix and (d.fix.safe or unsafe)}
    for path in filter(waiting.__contains__, locked):
        click.echo(f"{path} is read-only, so it was left alone.", err=True)
    return fixed
