from pathlib import Path

import click

from terhia_lint.cli._options import config_option, load, no_cache_option, paths_argument


@click.command("graph")
@paths_argument
@config_option
@no_cache_option
@click.option("--format", "output_format", type=click.Choice(["json", "dot", "mermaid"]), default="json")
@click.option("--around", metavar="TARGET", help="Only the neighbourhood of a target, as impact names it.")
@click.option("--depth", type=click.IntRange(min=0), help="The neighbourhood's radius; by default, 1.")
def command(
    paths: tuple[Path, ...],
    config_file: Path | None,
    output_format: str,
    around: str | None,
    depth: int | None,
) -> None:
    """Export the graph of sections, rows, entries and facts."""
    # Imported here because --help loads every command, and networkx is slow to import.
    from terhia_lint.output.graph_formats import as_dot, as_json, as_mermaid
    from terhia_lint.workflow.graph import build_graph
    from terhia_lint.workflow.impact import neighbourhood
    from terhia_lint.workflow.lookup import look_up

    if depth is not None and around is None:
        raise click.UsageError("--depth needs --around")
    rulebook, _ = load(paths, config_file)
    graph = build_graph(rulebook)
    if around is not None:
        graph = neighbourhood(graph, look_up(around, rulebook, graph), 1 if depth is None else depth)
    click.echo({"json": as_json, "dot": as_dot, "mermaid": as_mermaid}[output_format](graph))
