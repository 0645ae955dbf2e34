"""What `renumber` and `rename` share."""

from typing import TYPE_CHECKING, NoReturn

import click

if TYPE_CHECKING:
    from terhia_lint.workflow.restructuring import Restructuring

diff_option = click.option("--diff", is_flag=True, help="Print the edits as a patch, and write nothing.")


def finish(work: "Restructuring", *, preview: bool) -> NoReturn:
    from terhia_lint.output import fix_diff, restructured
    from terhia_lint.workflow.fixing import changes, save

    if preview:
        click.echo(fix_diff.render(changes(work.before, work.after)), nl=False)
    else:
        save(work.before, work.after)
    click.echo(restructured.render(work, preview=preview), err=preview)
    raise SystemExit(int(bool(work.unsettled)))
