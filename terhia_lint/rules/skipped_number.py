"""Section numbers or register rows skip a number.

## Why it matters

A section or a row was deleted or misnumbered, and references to it may remain. A run may start at any number,
so an excerpt is left alone.

## Example

    ### 5.5 Routs
    ### 5.7 Movement

There is no §5.6, which is a warning on §5.7.
"""

from collections.abc import Iterator
from itertools import pairwise

from terhia_lint.diagnostics import Diagnostic, Related
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules._numbering import runs


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    for run in runs(rulebook):
        ordered = sorted(run, key=lambda entry: entry.number)
        # A number used twice leaves a gap that `duplicate-number` has already explained.
        duplicates = len(run) - len({entry.number for entry in run})
        gaps = [(before, after) for before, after in pairwise(ordered) if after.number > before.number + 1]
        # Headings such as "10 Tips" and "100 Names" are not a run at all.
        if run[0].target.kind == "section" and not run[0].prefix and 2 * len(gaps) > len(run) - 1:
            continue
        for before, after in gaps[duplicates:]:
            first, last = after.name(before.number + 1), after.name(after.number - 1)
            yield Diagnostic(
                "warning",
                after.span,
                f"{after.name()} follows {before.name()}: there is no {first}"
                + f" to {last}" * (first != last),
                found=after.target.key,
                expected=f"{after.prefix}{before.number + 1}",
                related=(Related(before.span, before.name()),),
            )
