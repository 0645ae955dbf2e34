"""A cell, a row or a statement that decides a value cannot be read, so what follows from it is not checked.

## Why it matters

A placeholder, a letter for a digit, a misspelt label or a second row of the same name is an edit that is
not finished. Guessing at it would raise a false finding at every copy. So the cause gets one warning, the
numbers that rest on it are held back as unread, and a placeholder is null in the rules pack.

## Example

    | Boat  | Seats |
    |:--|:--|
    | Skiff | 2     |
    | Barge | TBD   |
    | Ferry | 12    |

"A Barge has 6 seats" is neither passed nor failed until the cell has a number. A dash, or a word such as
"varies", says that the row has none, and is no finding.

The tables that a profile names are always read so. Any other cell or sentence is reported when the earlier
edition had a number in that place, and other numbers were checked against it.
"""

from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic, Related
from terhia_lint.rulebook import Rulebook

_UNCHECKED = "so what rests on it is unchecked"


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    for place, cause, expected, other in rulebook.model.tables.faults:
        yield Diagnostic(
            "warning",
            place.span,
            f"{cause}, {_UNCHECKED}",
            found=place.written,
            expected=expected,
            related=(Related(other.span(), f"{other.plain} here"),) if other else (),
        )
    if rulebook.earlier:
        yield from _blanked(rulebook, rulebook.earlier)


def _blanked(rulebook: Rulebook, earlier: Rulebook) -> Iterator[Diagnostic]:
    from terhia_lint.editions import alignment_of
    from terhia_lint.editions.blanks import blanks

    told = {fault.place.text for fault in rulebook.model.tables.faults}
    for place, was in blanks(earlier, alignment_of(rulebook)):
        if place.text not in told:
            cause = f'"{place.written}" is not a number' if place.written else "This cell is empty"
            yield Diagnostic(
                "warning",
                place.span,
                f"{cause}, {_UNCHECKED}",
                place.written,
                working=(f"it was {was.written}",),
            )
