"""A table that two books share differs in one cell.

## Why it matters

A table copied for the reader's convenience goes stale like any number. Two tables are shared when three or
more rows have the same labels, and a column is compared when nearly all its cells say the same. A cell may
shorten or annotate the original. The finding is on the book that comes later in the profile.

## Example

    | Land  | Hazard      |
    | Marsh | Fog walls   |
    | Moor  | Hidden pits |
    | Coast | Rip tides   |

An earlier book has the same table with "Fog banks", so "Fog walls" is a warning.
"""

from collections.abc import Iterator

from terhia_lint.claims.descriptions import where
from terhia_lint.diagnostics import Diagnostic, Fix, Related
from terhia_lint.document.book import Book
from terhia_lint.document.text import Text
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules._shared_tables import differing_cells


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    return (_finding(*found) for found in differing_cells(rulebook))


def _finding(source: Book, original: Text, cell: Text) -> Diagnostic:
    right = original.plain.rstrip(" †*")
    place = where([original], {source.path: source})
    return Diagnostic(
        "warning",
        cell.span(),
        f'This cell says "{cell.plain}", but the table in {place} says "{right}"',
        found=cell.plain,
        expected=right,
        related=(Related(original.span(), f"{source.name}'s cell"),),
        proposal=Fix(cell.span(), right, safe=False) if cell.raw == cell.plain and "|" not in right else None,
    )
