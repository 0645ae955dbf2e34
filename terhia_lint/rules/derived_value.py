"""A number differs from what the profile's formula makes of its inputs.

## Why it matters

A changed input makes every figure worked from it wrong, though none of them is a copy. The finding shows
the working, and each printed input is a related place. A figure passes if it rounds from the result,
whether the inputs were rounded on the way or not.

## Example

    A Galley has Pull 70.

With 10 oars to a Galley and 8 Pull per oar, it should say 80.
"""

from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules._numbers import disagreements


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    return disagreements(rulebook, lambda reading: reading.method == "formula")
