import os
from pathlib import Path

import click

from terhia_lint.cli._options import config_option, load, no_cache_option, text_or_json_option


@click.command("what-if")
@click.argument("arguments", nargs=-1, required=True, metavar="NAME=VALUE... [PATH]...")
@config_option
@no_cache_option
@text_or_json_option
@click.option("--apply", is_flag=True, help="Make the change, with its fixes.")
def command(arguments: tuple[str, ...], config_file: Path | None, output_format: str, apply: bool) -> None:
    """Show what a change of numbers would move, and which targets it would miss.

    NAME is a fact, as for `impact`: a quantity's name with the words of its scope. VALUE is a number or dice.
    NAME=LOW..HIGH gives the values that keep every target. Exits 1 if a target would be newly missed.
    """
    from terhia_lint.output.what_if import as_json, as_text
    from terhia_lint.workflow.trial import Trial, try_out
    from terhia_lint.workflow.trial_range import Sweep, sweep
    from terhia_lint.workflow.trial_values import read_settings

    changes = [each for each in arguments if "=" in each and not os.path.exists(each)]
    if not changes:
        raise click.UsageError("name a change, as NAME=VALUE or NAME=LOW..HIGH; quote a name that has spaces")
    if apply and any(".." in change.rpartition("=")[2] for change in changes):
        raise click.UsageError("--apply needs one value, not a range")
    rulebook, config = load([Path(each) for each in arguments if each not in changes], config_file)
    settings = read_settings(changes, rulebook)
    result: Trial | Sweep
    if any(setting.up_to for setting in settings):
        result = sweep(rulebook, settings)
        is_missed = not result.keeping
    else:
        result = try_out(rulebook, config, settings, apply=apply)
        is_missed = bool(result.missed)
    click.echo(as_json(result) if output_format == "json" else as_text(result))
    raise SystemExit(int(is_missed))
