"""A number breaks a pattern that the rest of the book keeps.

## Why it matters

A stat block copies from look-up tables, and a slip in one block of hundreds is hard to see. No configuration
is needed: the book's own majority shows which table decides which field, and which modifier goes with which
score. A stated range is compared with the figures that it sums up. A finding is an error only where a stat
line names a table's row and at least eight others agree with that column.
[Coverage](coverage.md#patterns) lists the patterns, and the evidence that each needs.

## Example

    | Menace | Bounty |
    | 1      | 40     |
    | 2      | 90     |

    **Menace** 2 (Bounty 80)

The table gives a Bounty of 90.
"""

from collections.abc import Iterator

from terhia_lint.claims.patterns.fields import PATTERN
from terhia_lint.diagnostics import Diagnostic
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules._numbers import disagreements
from terhia_lint.rules._shared_tables import differing_cells


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    wrong = rulebook.claims.disagreements
    in_tables = any(reading.method == PATTERN and reading.figure.text.row for reading in wrong)
    # A table that two books share has a rule of its own.
    shared = {cell for _, _, cell in differing_cells(rulebook)} if in_tables else set()
    return disagreements(rulebook, lambda r: r.method == PATTERN and r.figure.text not in shared)
