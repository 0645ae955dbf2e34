from pathlib import Path

import click

from terhia_lint.cli._options import config_option, load, no_cache_option, paths_argument, text_or_json_option


@click.command("impact")
@click.argument("target")
@paths_argument
@config_option
@no_cache_option
@text_or_json_option
@click.option("--depth", type=click.IntRange(min=1), help="Follow at most this many steps; 1 is direct only.")
def command(
    target: str, paths: tuple[Path, ...], config_file: Path | None, output_format: str, depth: int | None
) -> None:
    """List what must be reread if TARGET changes.

    TARGET is a section ("BOOK §6.5"), a register row, an entry such as an ability, or a fact: a quantity's
    name with any words of its scope.
    """
    # Imported here because --help loads every command, and networkx is slow to import.
    from terhia_lint.output.impact_list import as_json, as_text
    from terhia_lint.workflow.graph import add_likely_copies, build_graph
    from terhia_lint.workflow.impact import impact_of
    from terhia_lint.workflow.lookup import look_up

    rulebook, _ = load(paths, config_file)
    graph = build_graph(rulebook)
    subjects = look_up(target, rulebook, graph)
    add_likely_copies(graph, rulebook, subjects)
    impact = impact_of(graph, subjects, depth)
    click.echo(as_json(impact) if output_format == "json" else as_text(impact))
