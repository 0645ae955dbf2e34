import click

from terhia_lint.output.rule_docs import rule_list, rule_page
from terhia_lint.rules import load_rule


@click.command("explain")
@click.argument("rule", required=False)
def command(rule: str | None) -> None:
    """Print a rule's documentation, or list the rules."""
    click.echo(rule_page(load_rule(rule)) if rule else rule_list())
