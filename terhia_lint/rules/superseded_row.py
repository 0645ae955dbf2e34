"""A register row that another supersedes is not marked so.

## Why it matters

It still reads as an open proposal, and may be ratified after it has been replaced.

## Example

    | G4 | Six gear slots   | |
    | G9 | Seven gear slots | Supersedes G4 |

G4 should say "Superseded by G9".
"""

import re
from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic, Related
from terhia_lint.references.records import Reference, Target
from terhia_lint.rulebook import Rulebook

_ACTIVE = re.compile(r"[Ss]upersed(?:es|ing) (?:[A-Z][\w']* ){0,3}(?:\w+(?:, |,? and |-))*$")
_PASSIVE = re.compile(
    r"(?: is| was| has been|(?:(?: and |-)\w+)? (?:are|were|have been)) (?:now )?superseded"
)
_MARK = re.compile(r"superseded|replaced by|withdrawn|retired|obsolete", re.IGNORECASE)


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    said: dict[Target, list[Reference]] = {}
    for reference in rulebook.references:
        if reference.target and reference.target.kind == "row" and _supersedes(reference):
            for target in (*reference.between, reference.target):
                said.setdefault(target, []).append(reference)
    row_of = {target.row: target for target in rulebook.targets.rows}
    for target, references in said.items():
        if target.span is None or any(_MARK.search(cell.plain) for cell in target.texts):
            continue
        successors = [row_of[r.citation.text.row] for r in references if r.citation.text.row in row_of]
        successor = min(successors, key=lambda row: row.book != target.book, default=None)
        mark = f"Superseded by {successor.key}" if successor else "Superseded"
        yield Diagnostic(
            "warning",
            target.span,
            f'{target.key} is superseded, but its row does not say so; add "{mark}"',
            found=target.key,
            expected=mark,
            related=tuple(Related(r.citation.span, "said to be superseded here") for r in references),
        )


def _supersedes(reference: Reference) -> bool:
    folded, start, end = reference.citation.text.folded, reference.citation.start, reference.citation.end
    return "upersed" in folded and bool(
        _ACTIVE.search(folded, max(0, start - 60), start) or _PASSIVE.match(folded, end)
    )
