"""A register row that another supersedes is not marked so.

## Why it matters

It still reads as an open proposal, and may be ratified after it has been replaced.

## Example

    | G4 | Six gear slots   | |
    | G9 | Seven gear slots | Supersedes G4 |

G4 should say "Superseded by G9". An unsafe fix adds the mark, in the column and the style of the
register's other marks. The row keeps its words; only a bare "open" or a dash gives way.
"""

from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic, Related
from terhia_lint.model.history.rows import Supersession
from terhia_lint.references.records import Target
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules._fixes_marks import marking


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    rows = rulebook.model.history.rows
    said: dict[Target, list[Supersession]] = {}
    for supersession in rows.supersessions:
        if supersession.whole:
            said.setdefault(supersession.older, []).append(supersession)
    for target, statements in said.items():
        if target.span is None or target.row is None or rows.is_marked(target.row):
            continue
        successors = [statement.newer for statement in statements if statement.newer]
        successor = min(successors, key=lambda row: row.book != target.book, default=None)
        mark = f"Superseded by {successor.key}" if successor else "Superseded"
        said_in = min((s.said_at.citation.text for s in statements), key=lambda text: text.row is None)
        yield Diagnostic(
            "warning",
            target.span,
            f'{target.key} is superseded, but its row does not say so; add "{mark}"',
            found=target.key,
            expected=mark,
            related=tuple(Related(s.said_at.citation.span, "said to be superseded here") for s in statements),
            fix=marking(rulebook, target.row, successor, said_in),
        )
