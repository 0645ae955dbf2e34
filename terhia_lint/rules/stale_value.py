"""A number differs from the place that decides it.

## Why it matters

When a value changes, its copies stay as they were, and the table plays by whichever it reads first.
The finding is on the copy, with the deciding place as its related place. It is a warning where the
sentence leaves its scope open.

## Example

    | Tier   | Vigor: Standard / Elite / Boss |
    | Master | 50 / 120 / 400                 |

    A Master Elite has 110 Vigor.

The sentence should say 120.
"""

from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules._numbers import disagreements


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    return disagreements(rulebook, lambda reading: reading.method == "fact")
