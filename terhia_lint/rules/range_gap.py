"""A roll table or a run of ranges has a gap or an overlap, or does not cover its die.

## Why it matters

Some roll has no result, or two. The die is read from the header, from a first row under a blank header, or
from the sentence above the table; where that sentence and the header name different dice, the sentence is
reported. Columns side by side and a table printed in parts are one run, and a d66 goes from 16 to 21.

Without a die in the header a finding is a warning. A column of thresholds is left alone, and so is a run
with so many faults that it must be laid out in some other way.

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
