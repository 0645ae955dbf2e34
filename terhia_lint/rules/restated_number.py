"""A passage repeats another nearly word for word, with a different number.

## Why it matters

It catches stale copies of values that the profile has no name for. The two passages must share their wording
around the number, and name no different ranks, classes or abilities. It is a warning, on the later or less
authoritative of the two.

## Example

    A torch lights the squares within 4 of its bearer for an hour.
    …
    Remember that a torch lights the squares within 6 of its bearer.
"""

from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules._numbers import disagreements


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    return disagreements(rulebook, lambda reading: reading.method == "restatement")
