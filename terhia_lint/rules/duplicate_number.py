"""Two sections, numbered paragraphs or register rows have the same number.

## Why it matters

A reference to that number could mean either, and the tool follows the first.

## Example

    ### 5.6 Officers
    ### 5.6 Movement

The second heading is an error. Plain `1.`, `2.` headings may start afresh under each parent. A numbered
paragraph opens with its whole number, as `305.1a` or `2b1)`.
"""

from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic, Related
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules._numbering import Numbered, runs


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    for run in runs(rulebook):
        taken = {entry.number for entry in run}
        first: dict[int, Numbered] = {}
        for before, entry in zip([None, *run], run, strict=False):
            if first.setdefault(entry.number, entry) is not entry and before:
                free = before.number + 1 not in taken
                yield Diagnostic(
                    "error",
                    entry.span,
                    f"{entry.name()} is used twice" + f"; {entry.name(before.number + 1)} is free" * free,
                    found=entry.target.key,
                    expected=entry.key(before.number + 1) if free else None,
                    related=(Related(first[entry.number].span, f"the first {entry.name()}"),),
                )
