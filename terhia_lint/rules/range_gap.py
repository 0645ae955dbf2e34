"""A roll table or a run of ranges has a gap or an overlap, or does not cover its die.

## Why it matters

Some roll has no result, or two. A column of thresholds is left alone: with no die in the header, at least
half of the entries must be ranges.

## Example

    | d6  | Weather |
    |:--  |:--      |
    | 1–2 | Rain    |
    | 4–6 | Sun     |

Nothing covers 3.
"""

from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules._numbers import disagreements


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    return disagreements(rulebook, lambda reading: reading.method == "range")
