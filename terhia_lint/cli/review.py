import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from terhia_lint.cli._options import (
    config_option,
    configuration,
    no_cache_option,
    paths_argument,
    since_option,
)
from terhia_lint.errors import InputError
from terhia_lint.loading import parse_books, read_books
from terhia_lint.loading.earlier import read_earlier

if TYPE_CHECKING:
    from terhia_lint.diagnostics import Diagnostic
    from terhia_lint.workflow.reviewing import Review

# y and n are what `git add -p` has taught the fingers.
_ANSWERS = {
    **dict.fromkeys(("r", "rewrite", "y", "yes"), "rewrite"),
    **dict.fromkeys(("l", "leave", "n", "no"), "leave"),
    **dict.fromkeys(("a", "accept"), "accept"),
    **dict.fromkeys(("q", "quit"), "quit"),
}
_HELP = """\
r - rewrite it as shown, and save the book
l - leave it for now; `check` will report it again
a - accept it for good: it goes into the baseline, and the book stays as it is
q - quit; every answer so far is saved
To word it yourself, save the book in your editor and press Enter."""


@click.command("review")
@paths_argument
@config_option
@no_cache_option
@since_option
def command(paths: tuple[Path, ...], config_file: Path | None, since: str) -> None:
    """Go through the findings one at a time: rewrite, leave or accept each."""
    from terhia_lint.output.summary import comparison_line, comparison_of
    from terhia_lint.output.text_format import printable
    from terhia_lint.workflow.reviewing import Review

    config = configuration(paths, config_file)
    files, profile = read_books(paths, config, since)
    earlier = read_earlier(since, files, profile, config)
    review = Review(parse_books(files, profile, earlier), config)
    click.echo(printable(comparison_line(comparison_of(review.result._replace(earlier=earlier)))))
    if not review.waiting():
        click.echo("Nothing to review.")
    else:
        try:
            _go_through(review)
        finally:
            counts = (f"{review.answers[answer]:,} {answer}" for answer in ("rewritten", "accepted", "left"))
            unseen = f", {len(review.waiting()):,} not reviewed" if review.waiting() else ""
            click.echo(f"\n{', '.join(counts)}{unseen}.")
            if review.answers["accepted"]:
                click.echo("Commit the baseline with the books.")
    raise SystemExit(int(review.result.fails(config.run.fail_on)))


def _go_through(review: "Review") -> None:
    from terhia_lint.output.text_format import one_finding

    while waiting := review.waiting():
        finding, done = waiting[0], review.answers.total()
        click.echo(f"\n({done + 1}/{done + len(waiting)}) {one_finding(review.result.rulebook, finding)}")
        if not _settle(review, finding):
            return


def _settle(review: "Review", finding: "Diagnostic") -> bool:
    """Ask until this finding has an answer, or the books have changed. False ends the review."""
    actions = {"rewrite": review.rewrite} if review.rewriting(finding) else {}
    question = ("[r]ewrite, " if actions else "") + "[l]eave, [a]ccept for good, [q]uit, [?] help: "
    actions |= {"leave": review.leave, "accept": review.accept}
    scripted = not (sys.stdin and sys.stdin.isatty())
    if scripted:  # its next line is meant for the next finding, so this one is not asked about twice
        actions.setdefault("rewrite", review.leave)
    while (answer := _ask(question)) != "quit":
        try:
            if review.catch_up():
                click.echo("The books have changed, so they were checked again.")
                return True
            if answer in actions:
                actions[answer](finding)
                return True
            click.echo("Only you can word this one: save the book and press Enter." if answer else _HELP)
        except InputError as error:
            click.echo(f"error: {error}", err=True)
            if scripted:
                raise SystemExit(2) from None
    return False


def _ask(question: str) -> str:
    click.secho(question, fg="blue", bold=True, nl=False)
    try:
        line = sys.stdin.readline() if sys.stdin else ""
    except UnicodeDecodeError:
        line = "?"
    typed = bool(sys.stdin) and sys.stdin.isatty()
    answer = _ANSWERS.get(line.strip().lower(), "") if line else "quit"
    if not (typed and line):
        click.echo(answer)
    if not (typed or line):
        click.echo(
            "Standard input has no more answers. Run `review` in a terminal, or pipe one a line.", err=True
        )
    return answer
