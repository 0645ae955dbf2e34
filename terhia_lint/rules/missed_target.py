"""A figure has left the target that the books set for it, or a verdict on it no longer holds.

## Why it matters

After a rebalance, every copy can be brought up to date while the design is broken: the calibration then
prints a figure far outside its own band, with a ✓ beside it. The target is read from the text, and the figure
is worked out from its sources, so the finding does not wait for the copies to be fixed.

A ✓ or a bound that is false, such as "under half", is an error. Any other miss is a warning, as is a grade
that does not fit its number. One edit gets one finding, which lists all that it broke. There is no fix:
change the number or the target, or say beside the target that the miss is accepted. An accepted miss is
reported again when an edit makes it worse. `terhia-lint what-if` tries a change before you make it.

## Example

    | Check                         | Result        | Verdict |
    |:--|:--|:--|
    | A siege should last 4–6 days  | 90 / 10 = 9   | ✓       |

Nine days is outside 4–6, so the ✓ is false.
"""

from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.rulebook import Rulebook


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    if rulebook.profile.game.targets:
        from terhia_lint.rules._targets import missed_targets, unread_targets

        yield from missed_targets(rulebook)
        yield from unread_targets(rulebook)
