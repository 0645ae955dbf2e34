"""A sum, product, quotient, dice average, percentage or running total does not come out as written.

## Why it matters

Someone changed a term and not the result. Sums inside version notes and hypotheticals are checked too.
A dice result that the dice could have rolled is a warning, since it may be a roll and not an average.

## Example

    The blow deals 2d6 + 3 = 17.

The average is 10, and the dice cannot reach 17, so this is an error.
"""

from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules._numbers import disagreements


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    return disagreements(rulebook, lambda reading: reading.method == "arithmetic")
