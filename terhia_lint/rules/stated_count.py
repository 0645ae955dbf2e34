"""A stated count differs from what is there.

## Why it matters

Lists grow, and the number that counts them stays. A count right before its list is a warning. A count that
the profile works out with `listed`, `count`, `entries` or `citing` is checked wherever it stands.

## Example

    Three stances: high, low, open, closed.

The list has four.
"""

from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules._numbers import disagreements


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    return disagreements(rulebook, lambda reading: reading.method == "count")
