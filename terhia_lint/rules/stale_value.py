"""A number differs from the place that decides it.

## Why it matters

When a value changes, its copies stay as they were, and the table plays by whichever it reads first.
The finding is on the copy, with the deciding place as its related place. It is a warning where the
sentence does not say which of several values it means. Version notes, hypotheticals and values that have
changed in play are left alone; `terhia-lint why FILE:LINE` shows how a number was read.

## Example

    | Season | Toll: Skiff / Barge / Galley |
    | Winter | 50 / 120 / 400               |

    In Winter a Barge pays a toll of 110.

The sentence should say 120.
"""

from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules._numbers import disagreements


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    return disagreements(rulebook, lambda reading: reading.method == "fact")
