"""A number given with a citation is not in what it cites.

## Why it matters

The citation lends the number an authority that it has lost. This is a warning, since a sentence may cite a
section for its reasoning and bring figures of its own. A link counts as a citation when it points the
reader somewhere ("see", "in", or a section's number), and not when it only marks a term.

## Example

    A volley keeps 80% of its damage at long range (§4.2).

Section 4.2 says 60%.
"""

from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules._numbers import disagreements


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    return disagreements(rulebook, lambda reading: reading.method == "citation")
